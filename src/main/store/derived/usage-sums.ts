/** Keeps the roll-ups of calls, `usage`, `daily_usage` and `leg_usage`, in step. */
import { SLOTS_PER_DAY } from '../../../shared/calendar.ts'
import type { CallCopy, CallKind } from '../../analysis/usage/usage-reader.ts'
import type { Store } from '../store.ts'
import { saveFolderSet } from './folder-sets.ts'

export type UsageKey = [
  session: string,
  leg: number,
  slot: number,
  rate: number,
  kind: CallKind,
  folders: string,
]

const TOKENS = ['input', 'output', 'write5m', 'write1h', 'read']
const SUMS = ['calls', ...TOKENS, 'lines', 'floors', 'active_ms', 'web_searches']
const DAY_KEY = ['slot', 'rate', 'kind', 'folders']
const LEG_KEY = ['session', 'leg', 'rate', 'kind', 'folders']

const marks = (columns: string[]): string => columns.map(() => '?').join()

/** Returns the statements that write to a roll-up. */
function tableOf(name: string, key: string[], sums: string[]): Record<'add' | 'dropEmpty' | 'row', string> {
  const row = `${name} WHERE (${key.join()}) = (${marks(key)})`
  return {
    add: `INSERT INTO ${name} (${key.join()}, ${sums.join()}) VALUES (${marks(key)}, ${marks(sums)})
      ON CONFLICT DO UPDATE SET ${sums.map((sum) => `${sum} = ${sum} + excluded.${sum}`).join()}`,
    dropEmpty: `DELETE FROM ${row} AND calls = 0`,
    row: `SELECT calls, ${TOKENS.join(' + ')} FROM ${row}`,
  }
}

const USAGE = tableOf('usage', ['session', 'leg', ...DAY_KEY], SUMS)
const DAILY_USAGE = tableOf('daily_usage', DAY_KEY, [...SUMS, 'without_usage'])
const LEG_USAGE = tableOf('leg_usage', LEG_KEY, [...SUMS, 'without_usage'])

const SAME_LEG = LEG_KEY.map((column) => `${column} = leg_usage.${column}`).join(' AND ')
const edgeOfLeg = (order: string): string =>
  `(SELECT slot FROM usage WHERE ${SAME_LEG} ORDER BY slot ${order} LIMIT 1)`
/** A call can also be taken out, so a leg's first and last quarter hour are looked up and not carried forward. */
const DATE_LEG = `UPDATE leg_usage SET first_slot = ${edgeOfLeg('ASC')}, last_slot = ${edgeOfLeg('DESC')}
  WHERE (${LEG_KEY.join()}) = (${marks(LEG_KEY)})`

interface Change<Key> {
  key: Key
  sums: number[]
}

function gather<Key extends unknown[]>(
  changes: Map<string, Change<Key>>,
  key: Key,
  amounts: number[],
  sign = 1,
): void {
  const name = key.join(' ')
  let change = changes.get(name)
  if (!change) changes.set(name, (change = { key, sums: [] }))
  const { sums } = change
  amounts.forEach((amount, index) => (sums[index] = (sums[index] ?? 0) + sign * amount))
}

function write(store: Store, table: typeof USAGE, { key, sums }: Change<unknown[]>): void {
  store.run(table.add, ...key, ...sums)
  if (sums[0]! <= 0) store.run(table.dropEmpty, ...key)
}

/** Returns how many more calls lie in a row without tokens, once a change has been written. */
function moreWithoutUsage(store: Store, { key, sums }: Change<UsageKey>): number {
  const [calls, tokens] = store.tuples<[number, number]>(USAGE.row, ...key)[0] ?? [0, 0]
  const tokensBefore = sums.slice(1, 1 + TOKENS.length).reduce((left, added) => left - added, tokens)
  return (tokens ? 0 : calls) - (tokensBefore ? 0 : calls - sums[0]!)
}

export class UsageSums {
  readonly #changes = new Map<string, Change<UsageKey>>()
  readonly #sessions = new Set<string>()

  /** Adds a call, or takes it out. */
  add(key: UsageKey, { lines, outputIsFloor, activeMs, usage }: CallCopy, sign: 1 | -1): void {
    const { input, output, write5m, write1h, read, webSearches } = usage
    const amounts = [1, input, output, write5m, write1h, read, lines, +outputIsFloor, activeMs, webSearches]
    gather(this.#changes, key, amounts, sign)
    this.#sessions.add(key[0])
  }

  hasUnwritten(session: string): boolean {
    return this.#sessions.has(session)
  }

  flush(store: Store): void {
    const days = new Map<string, Change<unknown[]>>()
    const legs = new Map<string, Change<unknown[]>>()
    const sets = new Set<string>()
    for (const change of this.#changes.values()) {
      write(store, USAGE, change)
      const [session, leg, slot, rate, kind, folders] = change.key
      const sums = [...change.sums, moreWithoutUsage(store, change)]
      gather(days, [slot - (slot % SLOTS_PER_DAY), rate, kind, folders], sums)
      gather(legs, [session, leg, rate, kind, folders], sums)
      sets.add(folders)
    }
    for (const change of days.values()) write(store, DAILY_USAGE, change)
    for (const change of legs.values()) {
      write(store, LEG_USAGE, change)
      store.run(DATE_LEG, ...change.key)
    }
    for (const folders of sets) saveFolderSet(store, folders)
    this.#changes.clear()
    this.#sessions.clear()
  }
}
