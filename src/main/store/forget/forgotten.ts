import type { Store } from '../store.ts'

/**
 * An `edge` is the first or last record of a forgotten session. By it, the status line recognises a fork without the
 * database.
 */
export type ForgottenKind = 'session' | 'project' | 'edge'

/** Says whether the user had this erased, so that it must not be imported again. */
export const isForgotten = (store: Store, kind: ForgottenKind, key: string): boolean =>
  store.value('SELECT 1 FROM forgotten WHERE kind = ? AND key = ?', kind, key) === 1

export const forgottenProjects = (store: Store): string[] =>
  store.column<string>(`SELECT key FROM forgotten WHERE kind = 'project' ORDER BY key`)

export const forgottenSessions = (store: Store): string[] =>
  store.column<string>(`SELECT key FROM forgotten WHERE kind = 'session'`)

/** Changes whenever something is forgotten, or a project is let in again. */
export const forgottenStamp = (store: Store): string =>
  [store.value<number>('SELECT count(*) FROM forgotten'), ...forgottenProjects(store)].join()

export const hasForgottenSessions = (store: Store): boolean =>
  store.value(`SELECT 1 FROM forgotten WHERE kind = 'session'`) === 1

/** Takes the id of a record or of a session. */
export const isForgottenId = (store: Store, id: string): boolean =>
  store.value('SELECT 1 FROM forgotten_records WHERE record = ?', id) === 1 ||
  isForgotten(store, 'session', id)

/** Such a session already shared text with one that was forgotten. The user was told of it and kept it, so it stays whole. */
export const isSparedFork = (store: Store, session: string): boolean =>
  store.value('SELECT 1 FROM spared_forks WHERE session = ?', session) === 1

export function saveForgottenRecords(store: Store, records: Iterable<string>, sparedForks: string[]): void {
  for (const record of records) store.run('INSERT OR IGNORE INTO forgotten_records VALUES (?)', record)
  for (const session of sparedForks) store.run('INSERT OR IGNORE INTO spared_forks VALUES (?)', session)
}
