/** Removes sessions from every table. Their bytes stay in free pages and in the search index until `scrub` runs. */
import { leaveBundles } from '../archive/bundles.ts'
import type { Changes } from '../derived/changes.ts'
import { scheduleUpkeep } from '../upkeep.ts'
import { removeLiveFiles } from '../live-files.ts'
import type { SessionRef } from '../derived/sessions.ts'
import type { Store } from '../store.ts'
import { deleteUserRows } from '../user-tables.ts'
import { dropUnusedLists } from '../derived/overhead.ts'

const IDS = '(SELECT value FROM json_each(@ids))'
const FILES = `(SELECT id FROM files WHERE session IN ${IDS})`
const KEYS = `(SELECT key FROM sessions WHERE id IN ${IDS})`

/** The order matters, because the rows of earlier tables are found through those of later ones. */
const ROWS: [table: string, where: string][] = [
  ['words', `rowid IN (SELECT id FROM passages WHERE file IN ${FILES})`],
  ['pages', `thread IN (SELECT id FROM threads WHERE file IN ${FILES})`],
  ...[
    'passages',
    'threads',
    'leaf_titles',
    'skipped_lines',
    'line_counts',
    'file_cwds',
    'checkpoints',
    'cursors',
    'archive',
  ].map((table): [string, string] => [table, `file IN ${FILES}`]),
  ...['observations', 'bills', 'books', 'loads', 'load_costs', 'load_uses', 'leaves', 'rate_limits'].map(
    (table): [string, string] => [table, `session IN ${KEYS}`],
  ),
  ['unchecked_lists', 'id NOT IN (SELECT unchecked FROM pages WHERE unchecked IS NOT NULL)'],
  ['worktrees', `cwd NOT IN (SELECT cwd FROM file_cwds) AND cwd IN (SELECT value FROM json_each(@cwds))`],
  ['files', `session IN ${IDS}`],
  ['sessions', `id IN ${IDS}`],
]

/** Returns the other sessions that have one of the same replies or titles. */
export const sessionsSharingText = (store: Store, ids: string[]): string[] =>
  store.column<string>(
    `SELECT s.id FROM call_copies own JOIN call_copies other USING (checksum, message_id)
       JOIN sessions s ON s.key = other.session WHERE own.session IN ${KEYS} AND s.id NOT IN ${IDS}
     UNION SELECT f.session FROM leaves JOIN leaf_titles USING (record) JOIN files f ON f.id = file
       WHERE leaves.session IN ${KEYS} AND f.session NOT IN ${IDS}`,
    { ids: JSON.stringify(ids) },
  )

export function eraseSessions({ store, calls, sessions }: Changes, sessionIds: string[]): void {
  const ids = JSON.stringify(sessionIds)
  const cwds = store.value<string>(`SELECT json_group_array(cwd) FROM file_cwds WHERE file IN ${FILES}`, {
    ids,
  })
  const titled = `SELECT session FROM leaves JOIN leaf_titles USING (record) WHERE file IN ${FILES}`
  for (const key of store.column<number>(titled, { ids })) sessions.add(key)
  for (const session of store.all<SessionRef>(`SELECT key, id, folder FROM sessions WHERE id IN ${IDS}`, {
    ids,
  }))
    calls.remove(session)
  store.run(
    `UPDATE file_stamps SET file = NULL, erased = (SELECT session FROM files WHERE id = file) WHERE file IN ${FILES}`,
    { ids },
  )
  leaveBundles(store, store.column<number>(`SELECT * FROM ${FILES}`, { ids }))
  for (const [table, where] of ROWS) store.run(`DELETE FROM ${table} WHERE ${where}`, { ids, cwds })
  deleteUserRows(store, { sessions: sessionIds })
  dropUnusedLists(store)
  // This removes a parent that was known only from an erased fork.
  store.run(
    `DELETE FROM sessions WHERE (id, folder) NOT IN (SELECT session, folder FROM files)
       AND id NOT IN (SELECT made_in FROM call_copies)`,
  )
  store.run('DELETE FROM milestones WHERE session NOT IN (SELECT id FROM sessions)')
  removeLiveFiles(store.dataDir, ({ session }) => sessionIds.includes(session))
  scheduleUpkeep(store, 'scrub')
}
