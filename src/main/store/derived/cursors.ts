import { IS_TRANSCRIPT } from '../archive/folders.ts'
import { fromJson } from '../codec.ts'
import type { Store } from '../store.ts'

/** The `usage` stage reads only what tokens and costs need, which is a third of the bytes. `analysis` does the rest. */
export type Stage = 'usage' | 'analysis'

export const positionOf = (store: Store, file: number, stage: Stage): number =>
  store.value<number>('SELECT position FROM cursors WHERE file = ? AND stage = ?', file, stage) ?? 0

export function readCheckpoint<State>(store: Store, file: number, stage: Stage): State | undefined {
  const state = store.value<string>('SELECT state FROM checkpoints WHERE file = ? AND stage = ?', file, stage)
  return state === undefined ? undefined : fromJson<State>(state)
}

export function saveCursor(
  store: Store,
  file: number,
  stage: Stage,
  position: number,
  seen: number,
  state: unknown,
): void {
  store.run('INSERT OR REPLACE INTO cursors VALUES (?, ?, ?, ?)', file, stage, position, seen)
  if (state)
    store.run('INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?)', file, stage, JSON.stringify(state))
}

export interface Unread {
  file: number
  bytes: number
  modified: number
  folder: number
  path: string
}

/**
 * Lists the archived files that a stage has not finished. They are left by a kill, a rebuild, or a run for usage
 * alone.
 */
export const unreadFiles = (store: Store, stage: Stage, folders: number[]): Unread[] =>
  store.all<Unread>(
    `SELECT id AS file, size - coalesce(position, 0) AS bytes, modified, folder, path
     FROM files LEFT JOIN cursors ON file = id AND stage = ?
     WHERE seen IS NOT size AND ${IS_TRANSCRIPT} AND folder IN (SELECT value FROM json_each(?))`,
    stage,
    JSON.stringify(folders),
  )
