import { latestVersions, type Finding, type Unchecked, type Waste } from '../../../shared/findings.ts'
import type { PageLoads } from '../../analysis/overhead/loads.ts'
import type { BilledCall } from '../../analysis/timeline/bill.ts'
import type { Sketch } from '../../analysis/timeline/sketch.ts'
import { fromJson } from '../codec.ts'
import { pack } from '../compression.ts'
import { saveBill } from './bills.ts'
import { saveLoads } from './overhead.ts'
import { standardTariff, type Rates } from './rates.ts'
import type { Store } from '../store.ts'

export interface Observation {
  type: 'finding' | 'moment' | 'failure' | 'instruction' | 'compaction' | 'commit'
  /**
   * Observations are grouped by this key. It is a finding's kind, a failure's signature, a compaction's trigger, or
   * the key of a moment or an instruction.
   */
  key: string
  time: number
  /** The call that decides which session it belongs to, and at what price. */
  messageId: string
  model: string
  waste?: Waste
  routine?: boolean
  data: unknown
}

/** All that was seen on one page of a main thread. */
export interface PageObservations {
  page: number
  observations: Observation[]
  unchecked: Unchecked[]
  /** Records that end a turn. */
  leaves: string[]
  bill: BilledCall[]
  loads: PageLoads
  /** The last page of a thread has no sketch, because it can still grow. */
  sketch?: Sketch
}

function uncheckedListId(store: Store, unchecked: Unchecked[]): number {
  const list = JSON.stringify(unchecked)
  return (
    store.value<number>('SELECT id FROM unchecked_lists WHERE list = ?', list) ??
    Number(store.run('INSERT INTO unchecked_lists (list) VALUES (?)', list).lastInsertRowid)
  )
}

export function saveObservations(
  store: Store,
  rates: Rates,
  session: number,
  thread: number,
  { page, observations, unchecked, leaves, bill, loads, sketch }: PageObservations,
): void {
  store.run('DELETE FROM observations WHERE session = ? AND page = ?', session, page)
  for (const observation of observations) {
    store.run(
      'INSERT INTO observations VALUES (?, ?, ?, ?, ?, ?, 0, ?, ?, ?, ?, ?, ?)',
      session,
      page,
      observation.type,
      observation.key,
      observation.time,
      observation.messageId,
      observation.model ? rates.idOf(standardTariff(observation.model)) : null,
      observation.waste?.read ?? 0,
      observation.waste?.write ?? 0,
      observation.waste?.output ?? 0,
      +(observation.routine ?? false),
      JSON.stringify(observation.data),
    )
  }
  store.run(
    'UPDATE pages SET unchecked = ?, sketch = ? WHERE thread = ? AND n = ?',
    uncheckedListId(store, unchecked),
    sketch ? pack(sketch) : null,
    thread,
    page,
  )
  saveBill(store, session, page, bill)
  saveLoads(store, session, page, loads)
  store.run('DELETE FROM leaves WHERE session = ? AND page = ?', session, page)
  leaves.forEach((record, n) => store.run('INSERT INTO leaves VALUES (?, ?, ?, ?)', session, page, n, record))
}

/** Flags what a fork or a resumed copy inherited, so that it counts only in the session that made it. */
export function flagCopiedObservations(store: Store, key: number): boolean {
  const hasCopies =
    store.value('SELECT 1 FROM call_copies WHERE session = ? AND owner IS NOT NULL', key) === 1
  if (!hasCopies) store.run('UPDATE observations SET copied = 0 WHERE session = ? AND copied', key)
  else
    store.run(
      `UPDATE observations SET copied = NOT copied WHERE session = @key AND copied != (message_id IN
         (SELECT message_id FROM call_copies WHERE session = @key AND owner IS NOT NULL))`,
      { key },
    )
  return hasCopies
}

/** Returns the findings and the moments that the session made itself, from one page on. */
export const findingsAndMoments = (store: Store, key: number, fromPage: number): Finding[] =>
  latestVersions(
    store
      .column<string>(
        `SELECT data FROM observations WHERE session = +? AND page >= ? AND +type IN ('finding', 'moment') AND NOT copied
       ORDER BY page, rowid`,
        key,
        fromPage,
      )
      .map((data) => fromJson<Finding>(data)),
  )

/** Lists the sessions whose books depend on prices. */
export const sessionsWithFindings = (store: Store): number[] =>
  store.column<number>(`SELECT DISTINCT session FROM observations WHERE type IN ('finding', 'moment')`)
