import { scheduleUpkeep } from '../upkeep.ts'
import type { Store } from '../store.ts'

/** A file as a sweep found it. It is read again only when its size or time differs from the last stamp. */
export interface FileStamp {
  folder: number
  /** The path is relative to `projects/` and has forward slashes. */
  path: string
  size: number
  modified: number
}

type StampRow = [path: string, size: number, modified: number]

const IN_FOLDER = 'SELECT path, size, modified FROM file_stamps WHERE folder = @folder'
/** "0" is the character after the slash. */
const IN_PLACE = `${IN_FOLDER} AND path > @place || '/' AND path < @place || '0'
  UNION ALL ${IN_FOLDER} AND path IN (@place, @place || '.jsonl')`

/** Returns the stamps of some places in a Claude folder, by path. */
export function stampsIn(store: Store, folder: number, places: string[]): Map<string, StampRow> {
  const stamps = new Map<string, StampRow>()
  for (const place of places)
    for (const row of store.tuples<StampRow>(IN_PLACE, { folder, place })) stamps.set(row[0], row)
  return stamps
}

export const countStamps = (store: Store, folder: number): number =>
  store.value<number>('SELECT count(*) FROM file_stamps WHERE folder = ?', folder)!

/** Returns the paths of the files that changed last, the newest first. */
export const newestPaths = (store: Store, folder: number, most: number): string[] =>
  store.column<string>(
    'SELECT path FROM file_stamps WHERE folder = ? ORDER BY modified DESC LIMIT ?',
    folder,
    most,
  )

export const stampedPaths = (store: Store, folder: number): string[] =>
  store.column<string>('SELECT path FROM file_stamps WHERE folder = ?', folder)

/** Changes whenever a file that agreed with its stamp has to be read again, although it has not changed. */
export const stampsEpoch = (store: Store): string =>
  `${store.identity} ${store.meta<number>('reconsidered') ?? 0}`

function reconsider(store: Store, condition: string, ...values: unknown[]): void {
  if (store.run(`DELETE FROM file_stamps WHERE ${condition}`, ...values).changes)
    store.setMeta('reconsidered', (store.meta<number>('reconsidered') ?? 0) + 1)
}

export const isUnchanged = (store: Store, { folder, path, size, modified }: FileStamp): boolean =>
  store.value(
    'SELECT 1 FROM file_stamps WHERE folder = ? AND path = ? AND size = ? AND modified = ?',
    folder,
    path,
    size,
    modified,
  ) === 1

/** `file` is null for a file that is deliberately not archived. */
export function saveStamp(
  store: Store,
  { folder, path, size, modified }: FileStamp,
  file: number | null,
): void {
  store.run(
    'INSERT OR REPLACE INTO file_stamps VALUES (?, ?, ?, ?, ?, NULL)',
    folder,
    path,
    size,
    modified,
    file,
  )
}

export function dropStamps(store: Store, folder: number, paths: string[]): void {
  store.write(() => {
    for (const path of paths) store.run('DELETE FROM file_stamps WHERE folder = ? AND path = ?', folder, path)
    scheduleUpkeep(store, 'backup')
  })
}

/** Makes the next sweep look again at files that were not archived, or were erased. */
export function reconsiderPassedOver(store: Store): void {
  reconsider(store, 'file IS NULL')
}

/** A session that passed the retention limit and is then resumed needs its other files too. */
export function reconsiderErased(store: Store, session: string): void {
  reconsider(store, 'erased = ?', session)
}
