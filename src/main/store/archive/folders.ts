/** The Claude folders that the archive knows, and which of their files count as transcripts. */
import { TOOL_RESULTS } from '../../tail/layout.ts'
import type { Store } from '../store.ts'

export function folderId(store: Store, path: string): number {
  const find = (): number | undefined => store.value<number>('SELECT id FROM folders WHERE path = ?', path)
  return (
    find() ??
    store.write(
      () => find() ?? Number(store.run('INSERT INTO folders (path) VALUES (?)', path).lastInsertRowid),
    )
  )
}

export const allFolderIds = (store: Store): number[] => store.column<number>('SELECT id FROM folders')

export const folderPath = (store: Store, id: number): string =>
  store.value<string>('SELECT path FROM folders WHERE id = ?', id)!

export const hasArchivedFiles = (store: Store, folder: number): boolean =>
  store.value('SELECT 1 FROM files WHERE folder = ?', folder) === 1

/** An SQL condition on `files` that leaves out tool results. */
export const IS_TRANSCRIPT = `name NOT GLOB '${TOOL_RESULTS}/*'`
