import { crc32 } from 'node:zlib'
import type { LoadCost } from '../../analysis/overhead/cost.ts'
import type { Load, LoadList, PageLoads } from '../../analysis/overhead/loads.ts'
import type { Use } from '../../transcript/loaded.ts'
import { fromJson } from '../codec.ts'
import type { Store } from '../store.ts'

function listId(store: Store, list: LoadList): number {
  const data = JSON.stringify(list)
  const checksum = crc32(data)
  return (
    store.value<number>('SELECT id FROM load_lists WHERE checksum = ? AND data = ?', checksum, data) ??
    Number(store.run('INSERT INTO load_lists (checksum, data) VALUES (?, ?)', checksum, data).lastInsertRowid)
  )
}

export function saveLoads(store: Store, session: number, page: number, found: PageLoads): void {
  const loads = found.loads.map((load) => ({ ...load, list: listId(store, load.list) }))
  const data = JSON.stringify({ ...found, loads })
  store.run('INSERT OR REPLACE INTO loads VALUES (?, ?, ?)', session, page, data)
}

export function loadsOfSession(store: Store, session: number): PageLoads<number> {
  const pages = store
    .column<string>('SELECT data FROM loads WHERE session = +? ORDER BY page', session)
    .map((data) => fromJson<PageLoads<number>>(data))
  return {
    loads: pages.flatMap(({ loads }): Load<number>[] => loads),
    compactions: pages.flatMap(({ compactions }) => compactions),
    start: pages[0]?.start,
  }
}

export function saveUses(store: Store, session: number, uses: Iterable<Use>): void {
  for (const { kind, name } of uses)
    store.run('INSERT OR IGNORE INTO load_uses VALUES (?, ?, ?)', session, kind, name)
}

/** Replaces the costs of the stretches that start at call `from` or later. */
export function saveLoadCosts(store: Store, session: number, from: number, costs: LoadCost[]): void {
  store.run('DELETE FROM load_costs WHERE session = ? AND stretch >= ?', session, from)
  for (const { stretch, list, tokens, time, usd } of costs)
    store.run('INSERT INTO load_costs VALUES (?, ?, ?, ?, ?, ?)', session, list, stretch, tokens, time, usd)
}

export function saveStart(store: Store, session: number, tokens: number | undefined): void {
  store.run('UPDATE sessions SET start_tokens = ? WHERE key = ?', tokens ?? null, session)
}

/** Lists the sessions whose overhead depends on prices. */
export const sessionsWithLoads = (store: Store): number[] =>
  store.column<number>('SELECT DISTINCT session FROM load_costs')

/** A list holds paths and commands, so it must not outlive the last session that loaded it. */
export function dropUnusedLists(store: Store): void {
  store.run(
    `DELETE FROM load_lists WHERE id NOT IN (SELECT each.value ->> 'list' FROM loads, json_each(data, '$.loads') each)`,
  )
}
