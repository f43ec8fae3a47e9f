import type { Calendar } from '../../shared/calendar.ts'
import { WEB_SEARCH_USD } from '../../shared/models.ts'
import type { Settings } from '../../shared/settings.ts'
import type { ClaudeFolder } from '../store/archive/moved-folders.ts'
import { foldProject } from '../analysis/project.ts'
import { setsThatApply } from '../store/derived/folder-sets.ts'
import type { Store } from '../store/store.ts'

/**
 * The history that questions are asked of. Queries read views, which apply the choices once: `shown_sessions` (the
 * longest copy of each), and `shown_usage`, `shown_daily_usage`, `shown_leg_usage` and `shown_observations` (each with
 * `cost`). Ask `shown_daily_usage` only for sums over whole UTC days. While projects are excluded it is the same as
 * `shown_usage`, because the daily sums do not know projects.
 */
export interface Scope {
  store: Store
  settings: Settings
  folders: ClaudeFolder[]
  /** This is empty for the system's time zone. */
  timeZone: string
  calendar: Calendar
  demo: boolean
}

const EXCLUDED = `(SELECT fold_project(each.value) FROM settings, json_each(settings.value) each
  WHERE settings.key = 'excludedProjects')`

const TOKENS = 'usage.input + usage.output + usage.write5m + usage.write1h + usage.read'
/** The columns that price a row named `usage` with its rate, `r`. */
export const PRICED = `model, ${TOKENS} AS tokens, iif(r.input IS NULL, ${TOKENS}, 0) AS unpriced,
  web_searches * ${WEB_SEARCH_USD} + coalesce(usage.input * r.input + usage.output * r.output +
    usage.write5m * r.write5m + usage.write1h * r.write1h + usage.read * r.read, 0) / 1e6 AS cost`

export function createViews(store: Store, folders: number[], excluding: boolean): void {
  const chosen = `(${folders.join()})`
  const longest = `AND (NOT has_twin OR NOT EXISTS (
    SELECT 1 FROM sessions other
    WHERE other.id = s.id AND other.folder IN ${chosen} AND (other.bytes, other.folder) > (s.bytes, s.folder)))`
  const priced = (table: string, columns: string): string => `SELECT ${columns}, ${PRICED}
    FROM ${table} usage CROSS JOIN rates r ON r.id = rate WHERE +folders IN (${setsThatApply(chosen)})`
  const notExcluded = excluding
    ? `AND session NOT IN (SELECT id FROM sessions WHERE folded_project IN ${EXCLUDED})`
    : ''
  if (excluding) store.db.function('fold_project', { deterministic: true }, foldProject)
  store.db.exec(`
    DROP VIEW IF EXISTS temp.shown_sessions;
    DROP VIEW IF EXISTS temp.shown_usage;
    DROP VIEW IF EXISTS temp.shown_daily_usage;
    DROP VIEW IF EXISTS temp.shown_leg_usage;
    DROP VIEW IF EXISTS temp.shown_observations;
    CREATE TEMP VIEW shown_sessions AS
      SELECT * FROM sessions s WHERE folder IN ${chosen}
      ${folders.length > 1 ? longest : ''} ${excluding ? `AND folded_project NOT IN ${EXCLUDED}` : ''};
    CREATE TEMP VIEW shown_usage AS
      ${priced('usage', `usage.*, iif(${TOKENS}, 0, calls) AS without_usage`)} ${notExcluded};
    CREATE TEMP VIEW shown_leg_usage AS ${priced('leg_usage', 'usage.*')} ${notExcluded};
    CREATE TEMP VIEW shown_daily_usage AS ${excluding ? 'SELECT * FROM shown_usage' : priced('daily_usage', 'usage.*')};
    CREATE TEMP VIEW shown_observations AS
      SELECT m.rowid AS row, m.*, s.id AS session_id, s.project,
        coalesce(m.read * r.read + m.write * r.write5m + m.output * r.output, 0) / 1e6 AS cost
      FROM observations m CROSS JOIN shown_sessions s ON s.key = m.session LEFT JOIN rates r ON r.id = m.rate
      WHERE NOT copied`)
}
