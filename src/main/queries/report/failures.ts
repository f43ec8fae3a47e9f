import type { Span } from '../../../shared/calendar.ts'
import type { ReportFailure, WeekReport } from '../../../shared/results/report.ts'
import { failureCounts, failureDetail, latestCases, type FailureCount } from '../failures.ts'
import { IN_SLICE, sliceValues } from '../observed.ts'
import type { Scope } from '../scope.ts'
import type { Slice } from '../slice.ts'

/** A report without details has no error text, so it shows only one failure of each kind. */
const SHOWN_OF_EACH = 3

/**
 * Sorts failures into those that are new this week, those that were known before, and those that have gone since last
 * week.
 */
export function weekFailures(
  scope: Scope,
  slice: Slice,
  before: Span,
  worked: boolean,
  details: boolean,
): Pick<WeekReport, 'failures' | 'failureCounts'> {
  const real = (of: Slice, leastTimes: number): FailureCount[] =>
    failureCounts(scope, of, leastTimes).filter(({ routine }) => !routine)
  const earlier = sliceValues({ ...slice, span: { from: 1, to: slice.span.from } })
  const wasKnown = ({ signature, project }: FailureCount): boolean =>
    scope.store.value(
      `SELECT 1 FROM shown_observations WHERE type = 'failure' AND key = +@signature AND ${IN_SLICE}`,
      { ...earlier, signature, project },
    ) === 1

  const now = real(slice, 1)
  const keyOf = ({ project, signature }: FailureCount): string => `${project}\n${signature}`
  const present = new Set(now.map(keyOf))
  const { recurring = [], fresh = [] } = Object.groupBy(now, (group) =>
    wasKnown(group) ? 'recurring' : 'fresh',
  )
  const last = { ...slice, span: before }
  const groups = {
    recurring,
    // A failure that happened once is not listed as new. In a week without work, no failure is listed as gone.
    new: fresh.filter(({ times }) => times > 1),
    gone: worked ? real(last, 2).filter((group) => !present.has(keyOf(group))) : [],
  }
  const failures = (['recurring', 'new', 'gone'] as const).flatMap((state) =>
    groups[state].slice(0, details ? SHOWN_OF_EACH : 1).map((group): ReportFailure => {
      const { signature, project, times, sessionCount } = group
      const seenIn = { ...(state === 'gone' ? last : slice), project }
      const { tool, command } = failureDetail(scope, signature, seenIn, 0)
      return {
        state,
        tool,
        times,
        sessions: sessionCount,
        ...(details && { line: latestCases(scope, group, 1).heading, command }),
      }
    }),
  )
  return {
    failures,
    failureCounts: { recurring: groups.recurring.length, new: groups.new.length, gone: groups.gone.length },
  }
}
