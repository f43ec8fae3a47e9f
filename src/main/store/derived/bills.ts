/**
 * Stores what each call of a main thread was billed for, one row for each page.
 *
 * The verdict needs the figures of many calls, and reading whole pages for them would be slow. Each row also notes
 * whether the books cover it yet. So when a session grows, only its last stretches are worked out again.
 */
import type { Span } from '../../../shared/calendar.ts'
import type { Tariff } from '../../../shared/models.ts'
import type { BilledCall } from '../../analysis/timeline/bill.ts'
import { fromJson } from '../codec.ts'
import type { Store } from '../store.ts'

/** A changed page can change findings on its neighbours, and their moves lie up to one page further. */
export const PAGES_OF_INFLUENCE = 3

type Row = [
  n: number,
  time: number,
  context: number,
  before: number,
  cacheRead: number,
  cacheWrite: number,
  output: number,
  tariff: number,
  hourlyCache: number,
  opens: number,
  checksum: number,
]

const isSame = (a: Tariff, b: Tariff): boolean =>
  a.model === b.model && a.fast === b.fast && a.us === b.us && a.long === b.long

function encode(calls: BilledCall[]): string {
  const tariffs: Tariff[] = []
  const rows = calls.map((call): Row => {
    const { n, time, context, before, cacheRead, cacheWrite, output, hourlyCache, opens, checksum } = call
    let index = tariffs.findIndex((tariff) => isSame(tariff, call.tariff))
    if (index < 0) index = tariffs.push(call.tariff) - 1
    return [n, time, context, before, cacheRead, cacheWrite, output, index, +hourlyCache, +opens, checksum]
  })
  return JSON.stringify([tariffs, rows])
}

function decode(data: string): BilledCall[] {
  const [tariffs, rows] = fromJson<[Tariff[], Row[]]>(data)
  return rows.map(
    ([n, time, context, before, cacheRead, cacheWrite, output, tariff, hourly, opens, checksum]) => ({
      n,
      time,
      context,
      before,
      cacheRead,
      cacheWrite,
      output,
      tariff: tariffs[tariff]!,
      hourlyCache: hourly === 1,
      opens: opens === 1,
      checksum,
    }),
  )
}

/** Saves a page's bill, and notes that the books do not cover it yet. */
export function saveBill(store: Store, session: number, page: number, calls: BilledCall[]): void {
  const times = calls.map(({ time }) => time)
  store.run(
    'INSERT OR REPLACE INTO bills VALUES (?, ?, 0, ?, ?, ?, ?, ?)',
    session,
    page,
    calls.find(({ opens }) => opens)?.n ?? null,
    calls.length && Math.min(...times),
    Math.max(0, ...times),
    Math.max(0, ...calls.map(({ context }) => context)),
    encode(calls),
  )
}

/** A place from which the books can be made again: the first call of a stretch, and its page. */
export interface Opening {
  page: number
  call: number
}

export const SESSION_START: Opening = { page: 0, call: 0 }

export const firstUnbookedPage = (store: Store, session: number): number | undefined =>
  store.value<number | null>('SELECT min(page) FROM bills WHERE session = +? AND NOT booked', session) ??
  undefined

/** Returns the latest opening before all that has changed. It is undefined when the books are up to date. */
export function unbookedFrom(store: Store, session: number): Opening | undefined {
  const changed = firstUnbookedPage(store, session)
  if (changed === undefined) return undefined
  const opening = store.get<Opening>(
    'SELECT page, opens AS call FROM bills WHERE session = +? AND page <= ? AND opens IS NOT NULL ORDER BY page DESC',
    session,
    changed - PAGES_OF_INFLUENCE,
  )
  return opening ?? SESSION_START
}

export const billedCalls = (store: Store, session: number, from: Opening): BilledCall[] =>
  store
    .column<string>(
      'SELECT data FROM bills WHERE session = +? AND page >= ? ORDER BY page',
      session,
      from.page,
    )
    .flatMap(decode)
    .filter(({ n }) => n >= from.call)

export function setBooked(store: Store, session: number, booked: boolean): void {
  store.run('UPDATE bills SET booked = ? WHERE session = ? AND booked != ?', +booked, session, +booked)
}

/** Returns the checksums of the calls that the session holds, but that another session made. */
export const copiedCalls = (store: Store, session: number): Set<number> =>
  new Set(
    store.column<number>('SELECT checksum FROM call_copies WHERE session = ? AND owner IS NOT NULL', session),
  )

/** Returns the main thread's calls within a span of time. */
export const billedWithin = (store: Store, session: number, { from, to }: Span): BilledCall[] =>
  store
    .column<string>(
      'SELECT data FROM bills WHERE session = ? AND ended >= ? AND started < ?',
      session,
      from,
      to,
    )
    .flatMap(decode)
    .filter(({ time }) => time >= from && time < to)

/** Returns the largest context of the main thread within a span of time. */
export function peakWithin(store: Store, session: number, { from, to }: Span): number {
  const pages = store.tuples<[peak: number, data: string | null]>(
    `SELECT peak, iif(started >= @from AND ended < @to, NULL, data) FROM bills
     WHERE session = @session AND ended >= @from AND started < @to`,
    { session, from, to },
  )
  const inSpan = (data: string): number[] =>
    decode(data).map(({ time, context }) => (time >= from && time < to ? context : 0))
  return pages.reduce((most, [peak, data]) => Math.max(most, ...(data ? inSpan(data) : [peak])), 0)
}
