import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { Health, Recovery } from '../../shared/results/health.ts'
import { fromJson } from '../store/codec.ts'
import { IS_TRANSCRIPT } from '../store/archive/folders.ts'
import { foldersBeside } from '../store/archive/moved-folders.ts'
import { dataFile } from '../store/data-files.ts'
import { forgottenProjects } from '../store/forget/forgotten.ts'
import type { Store } from '../store/store.ts'
import { projectsOf } from '../tail/sweep.ts'
import { countLines } from './counts.ts'
import type { Scope } from './scope.ts'

const MOST_LISTED = 50
const CHOSEN = 'folder IN (SELECT value FROM json_each(?))'

function folderHealth(
  store: Store,
  { id, path, movedTo }: Scope['folders'][number],
): Health['folders'][number] {
  const counts = store.get<{ files: number; purgedFiles: number }>(
    `SELECT count(*) AS files, total(s.path IS NULL) AS purgedFiles
     FROM files LEFT JOIN file_stamps s USING (folder, path) WHERE folder = ? AND ${IS_TRANSCRIPT}`,
    id,
  )!
  return { path, exists: existsSync(projectsOf(path)), ...counts, movedTo: movedTo?.path }
}

const skippedLines = (store: Store, chosen: string): Health['skipped'] =>
  store
    .all<Health['skipped'][number] & { claudeDir: string }>(
      `SELECT d.path AS claudeDir, f.path, line, fault
       FROM skipped_lines CROSS JOIN files f ON f.id = file JOIN folders d ON d.id = folder
       WHERE ${CHOSEN} ORDER BY modified DESC, f.path, offset LIMIT ${MOST_LISTED}`,
      chosen,
    )
    .map(({ claudeDir, path, line, fault }) => ({ path: join(projectsOf(claudeDir), path), line, fault }))

const unknownTypes = (store: Store, chosen: string): Health['unknownTypes'] =>
  store.all(
    `SELECT each.value ->> 0 AS type, sum(each.value ->> 1) AS count
     FROM line_counts CROSS JOIN files f ON f.id = file, json_each(unknown) each
     WHERE unknown IS NOT NULL AND ${CHOSEN} GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${MOST_LISTED}`,
    chosen,
  )

const unknownModels = (store: Store): Health['unknownModels'] =>
  store.value('SELECT 1 FROM rates WHERE input IS NULL')
    ? store.all(
        `SELECT model, sum(unpriced) AS tokens FROM shown_usage WHERE unpriced
         GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${MOST_LISTED}`,
      )
    : []

/** A recovery is reported until the user deletes the damaged database that it set aside. */
function recoveries(store: Store): Recovery[] {
  const all = store.column<string>(`SELECT value FROM meta WHERE key = 'recovery'`)
  return all
    .map((json) => fromJson<Recovery>(json))
    .filter(({ setAside }) => !setAside || existsSync(setAside))
}

/** This reads no archived text, so it is quick on any history. `checkDatabase` does the thorough check. */
export function healthOf(scope: Scope): Health {
  const { store } = scope
  const chosen = JSON.stringify(scope.folders.map(({ id }) => id))
  const backup = statSync(dataFile(store.dataDir, 'backup'), { throwIfNoEntry: false })
  return {
    folders: scope.folders.map((folder) => folderHealth(store, folder)),
    otherFolders: foldersBeside(store, scope.folders).map(({ id, path }) => ({
      path,
      sessions: store.value<number>('SELECT count(DISTINCT session) FROM files WHERE folder = ?', id)!,
    })),
    skippedLines: countLines(scope).skippedLines,
    skipped: skippedLines(store, chosen),
    unknownTypes: unknownTypes(store, chosen),
    unknownModels: unknownModels(store),
    archivedAt: store.meta<number>('archivedAt') ?? 0,
    database: {
      path: dataFile(store.dataDir, 'database'),
      bytes: store.value<number>('PRAGMA page_count')! * store.value<number>('PRAGMA page_size')!,
      sourceBytes: store.value<number>('SELECT total(size) FROM files')!,
      format: store.value<number>('PRAGMA user_version')!,
    },
    backup: backup ? { bytes: backup.size, at: Math.floor(backup.mtimeMs) } : null,
    recoveries: recoveries(store),
    forgottenProjects: forgottenProjects(store),
  }
}
