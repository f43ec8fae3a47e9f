import type { FailureObservation } from '../../shared/loops.ts'
import type { FailureDetail, FailureGroup } from '../../shared/results/failures.ts'
import { UserError } from '../../shared/user-error.ts'
import { IN_SLICE, occurrencesOf, observationsOf, sliceValues, type Seen } from './observed.ts'
import { remembered } from './remembered.ts'
import type { Scope } from './scope.ts'
import { isBounded, type Slice } from './slice.ts'

/** A line for CLAUDE.md comes from this many of a failure's latest cases. Older cases may no longer fit the project. */
const LATEST_CASES = 40

export type FailureCount = Omit<FailureGroup, 'projectName' | 'heading' | 'prevention'>

/**
 * Counts each failure in each project. The costliest come first, and routine slips last. A slip is not routine when
 * its cause is known in most cases, or in two sessions.
 */
export const failureCounts = (scope: Scope, slice: Slice, leastTimes = 2): FailureCount[] =>
  remembered(scope, ['failures', slice, leastTimes], () => countFailures(scope, slice, leastTimes))

function countFailures({ store }: Scope, slice: Slice, leastTimes: number): FailureCount[] {
  // All of history is grouped sooner in the order of its keys, so the `+` keeps SQLite from the index by time.
  const inSlice = isBounded(slice.span) ? IN_SLICE : IN_SLICE.replaceAll('time', '+time')
  return store
    .all<Omit<FailureCount, 'routine'> & { routine: number }>(
      `SELECT key AS signature, project, count(*) AS times, count(DISTINCT session) AS sessionCount, min(time) AS first,
         max(time) AS last, total(cost) AS costUsd,
         total(routine) >= count(*) / 2.0 AND count(DISTINCT iif(routine, NULL, session)) < 2 AS routine
       FROM shown_observations WHERE type = 'failure' AND ${inSlice} GROUP BY key, project HAVING times >= @leastTimes
       ORDER BY routine, costUsd DESC, times DESC, last DESC, key, project`,
      { ...sliceValues(slice), leastTimes },
    )
    .map((group) => ({ ...group, routine: group.routine === 1 }))
}

/** Returns a failure's latest cases, and the heading that the latest one gives it. */
export function latestCases(
  scope: Scope,
  { signature, project, first, last }: FailureCount,
  most = LATEST_CASES,
): { cases: Seen<FailureObservation>[]; heading: string } {
  const own = { span: { from: first, to: last + 1 }, project }
  const cases = observationsOf<FailureObservation>(scope, 'failure', [signature], own, most)
  const { message, checker } = cases[0]!.what
  return { cases, heading: checker || !message ? signature : message }
}

const cureIn = ({ lesson }: FailureObservation): string =>
  lesson?.kind === 'first' || lesson?.kind === 'instead' ? lesson.command : ''

export function failureDetail(
  scope: Scope,
  signature: string,
  slice: Slice,
  mostOccurrences = Infinity,
): FailureDetail {
  const seen = observationsOf<FailureObservation>(scope, 'failure', [signature], slice)
  if (!seen[0])
    throw new UserError('missing', {
      en: 'That failure is not in the history shown.',
      ko: '표시된 기록에 없는 실패입니다.',
    })
  const { line, tool, command } = seen[0].what
  const fixed = seen.filter(({ what }) => cureIn(what) || what.files.length)
  const [latest, earliest] = [fixed[0], fixed.at(-1)]
  return {
    signature,
    line,
    tool,
    command,
    fix: latest
      ? {
          command: cureIn(latest.what),
          files: latest.what.files,
          time: latest.time,
          sessionId: latest.sessionId,
          record: latest.what.record,
        }
      : null,
    cameBack: seen.some(
      ({ time, sessionId }) => earliest && time > earliest.time && sessionId !== earliest.sessionId,
    ),
    ...occurrencesOf(scope, seen, mostOccurrences),
  }
}
