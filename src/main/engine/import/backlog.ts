import { unreadFiles, type Stage } from '../../store/derived/cursors.ts'
import { countStamps, dropStamps, stampedPaths, stampsIn } from '../../store/archive/file-stamps.ts'
import type { Store } from '../../store/store.ts'
import { projectFolderOf } from '../../tail/layout.ts'
import { Sweep, type Found, type Unreadable, type Witness } from '../../tail/sweep.ts'
import type { DiskFile } from './disk-session.ts'

export interface Folder {
  id: number
  path: string
}

/** A file that has to be read. `source` is a file on disk, or the id of a file that is only in the archive. */
export interface Task {
  source: DiskFile | number
  bytes: number
  modified: number
}

export interface Backlog {
  tasks: Task[]
  unreadable: Unreadable[]
  /** The paths that were on disk at the last sweep and no longer are, by folder id. */
  gone: Map<number, string[]>
}

export const taskFor = (folder: Folder, found: Found, archivedBytes = 0): Task => ({
  source: { claudeDir: folder.path, folder: folder.id, path: found.path },
  bytes: found.size >= archivedBytes ? found.size - archivedBytes : found.size,
  modified: found.modified,
})

interface Search {
  /** For some Claude folders, the only places that can have changed. */
  places?: Map<string, string[]>
  witnessOf?: (claudeDir: string) => Witness
}

/** Takes one project at a time, because holding all the files and stamps at once keeps the garbage collector busy. */
function* compare(
  store: Store,
  folder: Folder,
  sweep: Sweep,
  places: string[] | undefined,
): Generator<void, { changed: [path: string, Task][]; gone: string[] }> {
  const changed: [string, Task][] = []
  const gone: string[] = []
  if (places?.length === 0) return { changed, gone }
  const projects = new Set(sweep.projects())
  let stamped = 0
  for (const [project, own] of Map.groupBy(places ?? projects, projectFolderOf)) {
    const some = own.includes(project) ? undefined : own
    const stamps = stampsIn(store, folder.id, some ?? [project])
    stamped += stamps.size
    for (const file of projects.has(project) ? sweep.files(project, [], some && new Set(some)) : []) {
      const stamp = stamps.get(file.path)
      if (stamp?.[1] !== file.size || stamp[2] !== file.modified)
        changed.push([file.path, taskFor(folder, file, stamp?.[1])])
      stamps.delete(file.path)
    }
    for (const path of stamps.keys()) gone.push(path)
    yield
  }
  if (!places && stamped !== countStamps(store, folder.id))
    for (const path of stampedPaths(store, folder.id))
      if (!projects.has(projectFolderOf(path))) gone.push(path)
  return { changed, gone }
}

/** Compares the disk with the store, and writes nothing. It yields after each project, so that a server can answer in between. */
export function* findBacklog(
  store: Store,
  folders: Folder[],
  depth: Stage,
  search: Search = {},
): Generator<void, Backlog> {
  const backlog: Backlog = { tasks: [], unreadable: [], gone: new Map() }
  const changed = new Map<string, Task>()
  for (const folder of folders) {
    const sweep = new Sweep(folder.path, search.witnessOf?.(folder.path))
    const found = yield* compare(store, folder, sweep, search.places?.get(folder.path))
    for (const [path, task] of found.changed) changed.set(`${folder.id} ${path}`, task)
    if (found.gone.length && !sweep.unreadable.length) backlog.gone.set(folder.id, found.gone)
    backlog.unreadable.push(...sweep.unreadable)
  }
  backlog.tasks = [...changed.values()]
  for (const { file, folder, path, bytes, modified } of unreadFiles(
    store,
    depth,
    folders.map(({ id }) => id),
  )) {
    backlog.tasks.push({
      source: file,
      bytes,
      modified: changed.get(`${folder} ${path}`)?.modified ?? modified,
    })
  }
  backlog.tasks.sort((a, b) => b.modified - a.modified)
  return backlog
}

export function noteGone(store: Store, gone: Backlog['gone']): void {
  for (const [folder, paths] of gone) dropStamps(store, folder, paths)
}

export function backlogNow(store: Store, folders: Folder[], depth: Stage, places: Search['places']): Backlog {
  const search = findBacklog(store, folders, depth, { places })
  // Without one transaction around them, the queries of each project would take and release a lock.
  return store.read(() => {
    for (;;) {
      const step = search.next()
      if (step.done) return step.value
    }
  })
}
