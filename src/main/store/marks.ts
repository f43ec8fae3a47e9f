import type { Unchecked, Waste } from '../../shared/findings.ts'
import { standardTariff, type Rates } from './rates.ts'
import type { Store } from './store.ts'

export interface Mark {
  type: 'finding' | 'failure' | 'instruction' | 'compaction'
  /** What marks are grouped by: a finding's kind, a failure's signature, an instruction's key, a trigger. */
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
export interface PageMarks {
  page: number
  marks: Mark[]
  unchecked: Unchecked[]
  /** Records that end a turn. */
  leaves: string[]
}

export function saveMarks(
  store: Store,
  rates: Rates,
  session: number,
  thread: number,
  { page, marks, unchecked, leaves }: PageMarks,
): void {
  store.run('DELETE FROM marks WHERE session = ? AND page = ?', session, page)
  for (const mark of marks) {
    store.run(
      'INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?, 0, ?, ?, ?, ?, ?, ?)',
      session,
      page,
      mark.type,
      mark.key,
      mark.time,
      mark.messageId,
      mark.model ? rates.idOf(standardTariff(mark.model)) : null,
      mark.waste?.read ?? 0,
      mark.waste?.write ?? 0,
      mark.waste?.output ?? 0,
      +(mark.routine ?? false),
      JSON.stringify(mark.data),
    )
  }
  store.run(
    'UPDATE pages SET unchecked = ? WHERE thread = ? AND n = ?',
    JSON.stringify(unchecked),
    thread,
    page,
  )
  store.run('DELETE FROM leaves WHERE session = ? AND page = ?', session, page)
  leaves.forEach((record, n) => store.run('INSERT INTO leaves VALUES (?, ?, ?, ?)', session, page, n, record))
}
