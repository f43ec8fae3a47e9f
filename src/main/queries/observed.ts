/** What the queries about repeated failures and repeated instructions have in common. */
import type { Occurrence, Ranking } from '../../shared/results/failures.ts'
import { fromJson } from '../store/codec.ts'
import { projectNames } from './projects.ts'
import { edgeOfHistory } from './report/figures.ts'
import type { Scope } from './scope.ts'
import type { Slice } from './slice.ts'
import { titlesOf } from './usage.ts'

/** A condition on `shown_observations`, and its values. */
export const IN_SLICE = 'time >= +@from AND time < +@to AND coalesce(project = @project, true)'
export const sliceValues = ({ span, project }: Slice): object => ({ ...span, project: project ?? null })

export interface Seen<What> {
  what: What
  time: number
  sessionId: string
  project: string
  /** The folder in which its session started. */
  started: string
}

/** Returns the observations with one of `keys`, the latest first. */
export function observationsOf<What>(
  { store }: Scope,
  type: string,
  keys: string[],
  slice: Slice,
  limit = -1,
): Seen<What>[] {
  const which = keys.length === 1 ? 'key = +@keys' : 'key IN (SELECT value FROM json_each(@keys))'
  return store
    .tuples<[string, number, string, string, string]>(
      `SELECT data, time, session_id, project, (SELECT cwd FROM sessions WHERE key = session)
       FROM shown_observations
       WHERE type = +@type AND ${which} AND ${IN_SLICE} ORDER BY time DESC, session_id LIMIT +@limit`,
      { ...sliceValues(slice), type, keys: keys.length === 1 ? keys[0] : JSON.stringify(keys), limit },
    )
    .map(([data, time, sessionId, project, started]) => ({
      what: fromJson<What>(data),
      time,
      sessionId,
      project,
      started,
    }))
}

/** Counts the sessions, and returns one occurrence for each of the `most` latest. */
export function occurrencesOf(
  scope: Scope,
  seen: Seen<{ record: string }>[],
  most: number,
): { sessionCount: number; occurrences: Occurrence[] } {
  const bySession = Map.groupBy(seen, ({ sessionId }) => sessionId)
  const ids = [...bySession.keys()].slice(0, most)
  const [titleOf, nameOf] = [titlesOf(scope, ids), projectNames(scope)]
  const occurrences = ids.map((sessionId) => {
    const own = bySession.get(sessionId)!
    const { project, what, time } = own.at(-1)!
    return {
      sessionId,
      title: titleOf(sessionId),
      projectName: nameOf(project),
      record: what.record,
      time,
      times: own.length,
    }
  })
  return { sessionCount: bySession.size, occurrences }
}

/** Returns the days of the slice for which there is history. */
export function periodOf(scope: Scope, { span }: Slice): Ranking<unknown>['period'] {
  const [first, last] = [edgeOfHistory(scope, 'first'), edgeOfHistory(scope, 'last')]
  if (!first || !last || first >= span.to || last < span.from) return null
  const { calendar } = scope
  return {
    since: calendar.dayOf(Math.max(first, span.from)),
    until: calendar.dayOf(Math.min(last, span.to - 1)),
  }
}
