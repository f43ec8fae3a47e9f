import { IS_TRANSCRIPT } from '../store/archive/folders.ts'
import type { Scope } from './scope.ts'

interface LineCounts {
  lines: number
  skippedLines: number
}

export interface HistoryCounts extends LineCounts {
  files: number
  sessions: number
}

const CHOSEN = 'folder IN (SELECT value FROM json_each(?))'
const idsOf = ({ folders }: Scope): string => JSON.stringify(folders.map(({ id }) => id))

/** Most files are in the chosen folders, so it is quicker to leave the others out than to look each one up. */
export const countLines = (scope: Scope): LineCounts =>
  scope.store.get<LineCounts>(
    `SELECT total(lines) AS lines, total(skipped) AS skippedLines FROM line_counts
     WHERE file NOT IN (SELECT id FROM files WHERE NOT ${CHOSEN})`,
    idsOf(scope),
  )!

export const countHistory = (scope: Scope): HistoryCounts => ({
  files: scope.store.value<number>(
    `SELECT count(*) FROM files WHERE ${IS_TRANSCRIPT} AND ${CHOSEN}`,
    idsOf(scope),
  )!,
  sessions: scope.store.value<number>('SELECT count(*) FROM shown_sessions')!,
  ...countLines(scope),
})
