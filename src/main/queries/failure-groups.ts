import type { FailureGroup, Ranking } from '../../shared/results/failures.ts'
import { preventionOf } from '../advice/claude-md/choose.ts'
import { checkerBehind, oneLinePerChecker } from '../advice/claude-md/same-checker.ts'
import { failureCounts, latestCases } from './failures.ts'
import { periodOf } from './observed.ts'
import { projectNames } from './projects.ts'
import type { Scope } from './scope.ts'
import type { Slice } from './slice.ts'

/** Gives the first `limit` of the counted failures their headings and their lines. */
export function failureGroups(
  scope: Scope,
  slice: Slice,
  limit = Infinity,
  counts = failureCounts(scope, slice),
): Ranking<FailureGroup> {
  const nameOf = projectNames(scope)
  const once = oneLinePerChecker()
  const groups = counts.slice(0, limit).map((count) => {
    const { cases, heading } = latestCases(scope, count)
    const prevention = once(count.project, checkerBehind(cases), preventionOf(cases))
    return { ...count, projectName: nameOf(count.project), heading, prevention }
  })
  return {
    groups,
    more: counts.length - groups.length,
    period: periodOf(scope, slice),
  }
}
