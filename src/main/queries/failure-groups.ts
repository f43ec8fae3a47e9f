import type { FailureObservation } from '../../shared/loops.ts'
import type { FailureGroup, Ranking } from '../../shared/results/failures.ts'
import { linesOfProject } from '../advice/claude-md/once.ts'
import type { Work } from '../advice/claude-md/stale.ts'
import { failureCounts, latestCases } from './failures.ts'
import { periodOf, type Seen } from './observed.ts'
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
  const checkerCases = (project: string): Seen<FailureObservation>[] =>
    counts
      .filter((count) => count.project === project && !count.routine && count.signature.endsWith(' failed'))
      .flatMap((count) => latestCases(scope, count).cases)
      .filter(({ what }) => what.checker)
  // The failures after the slice are not counted, so neither is the work.
  const sessionsIn = (project: string): Work[] =>
    scope.store.all<Work>(
      'SELECT id, ended, calls FROM shown_sessions WHERE project = ? AND ended < ?',
      project,
      slice.span.to,
    )
  const lines = new Map<string, ReturnType<typeof linesOfProject>>()
  const groups = counts.slice(0, limit).map((count) => {
    const { project } = count
    const { cases, heading } = latestCases(scope, count)
    if (!lines.has(project))
      lines.set(
        project,
        linesOfProject(
          () => checkerCases(project),
          () => sessionsIn(project),
        ),
      )
    const prevention = lines.get(project)!(cases)
    return { ...count, projectName: nameOf(count.project), heading, prevention }
  })
  return {
    groups,
    more: counts.length - groups.length,
    period: periodOf(scope, slice),
  }
}
