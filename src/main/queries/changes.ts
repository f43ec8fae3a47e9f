/** Usage by branch and by pull request. The rule is in `analysis/usage/milestones.ts`. */
import { NO_PULL_REQUEST, UNKNOWN_KEY, type ChangeGrouping } from '../../shared/results/usage.ts'
import type { SessionFilter } from '../../shared/results/sessions.ts'
import {
  branchFinder,
  legFinder,
  type Milestone,
  type SessionMilestones,
} from '../analysis/usage/milestones.ts'
import { projectsOfSessions } from './projects.ts'
import { remembered } from './remembered.ts'
import type { Scope } from './scope.ts'
import { sliceOf, usageIn, type Slice } from './slice.ts'

/** Loads the projects that were worked on in a slice. A pull request can have been opened by any session of those. */
function loadMilestones(scope: Scope, slice: Slice): Map<string, SessionMilestones> {
  const { where, values } = usageIn(slice)
  const worked = `SELECT project FROM shown_sessions WHERE id IN (SELECT session FROM usage WHERE ${where})`
  const projects = projectsOfSessions(scope)
  const sessions = new Map<string, SessionMilestones>()
  for (const [id, time, kind, name] of scope.store.tuples<[string, number, Milestone['kind'], string]>(
    `SELECT session, time, kind, name FROM milestones
     ${values.length ? `WHERE session IN (SELECT id FROM shown_sessions WHERE project IN (${worked}))` : ''}
     ORDER BY session, time, kind, name`,
    ...values,
  )) {
    const [session, project] = [sessions.get(id), projects.get(id)]
    if (session) session.milestones.push({ time, kind, name })
    else if (project !== undefined) sessions.set(id, { project, milestones: [{ time, kind, name }] })
  }
  return sessions
}

const milestonesIn = (scope: Scope, slice: Slice): Map<string, SessionMilestones> =>
  remembered(scope, ['milestones', slice], () => loadMilestones(scope, slice))

/** Returns a function that names the branch or pull request of a row of `usage`. Git allows no colon in a branch's name. */
export function changeKeys(
  scope: Scope,
  by: ChangeGrouping,
  slice: Slice,
): (session: string, leg: number) => string {
  if (by === 'pull-request') {
    const find = legFinder(milestonesIn(scope, slice))
    return (session, time) => find(session, time)?.pullRequest || NO_PULL_REQUEST
  }
  const find = branchFinder(milestonesIn(scope, slice))
  return (session, time) => {
    const leg = find(session, time)
    return leg?.branch ? `${leg.project}:${leg.branch}` : UNKNOWN_KEY
  }
}

/** `nameOf` shortens a project's path. A pull request has one only when its link named no repository. */
export function changeLabels(
  by: ChangeGrouping,
  nameOf: (project: string) => string,
): (key: string) => string {
  return (key) => {
    const at = key.lastIndexOf(by === 'branch' ? ':' : '#')
    return at < 0
      ? key
      : nameOf(key.slice(0, at)) + (by === 'branch' ? ` · ${key.slice(at + 1)}` : key.slice(at))
  }
}

/** A pull request is given as its address, as `owner/name#12`, or as a bare number. This is how its key ends. */
export function pullRequestEnding(given: string): string {
  const named = given.replace(/^https?:\/\/[^/]+\/(.+)\/pull\/(\d+).*$/, '$1#$2')
  return named.includes('#') ? named : `#${named}`
}

/** Returns what each session spent on the branch or pull request that a filter names. */
export function changeParts(scope: Scope, filter: SessionFilter): Map<string, number> | undefined {
  const { branch, pullRequest } = filter
  if (!branch && !pullRequest) return undefined
  const slice = sliceOf(scope, filter)
  const { where, values } = usageIn(slice)
  const find = legFinder(milestonesIn(scope, slice))
  const ending = pullRequest && pullRequestEnding(pullRequest)
  const isNamed = (key: string): boolean =>
    !ending || (ending.startsWith('#') ? key.endsWith(ending) : `/${key}`.endsWith(`/${ending}`))
  const parts = new Map<string, number>()
  // A session can be on a branch only if one of its milestones names it.
  const onBranch = branch ? 'AND session IN (SELECT session FROM milestones WHERE name = ?)' : ''
  for (const [session, time, cost] of scope.store.tuples<[string, number, number]>(
    `SELECT session, leg, total(cost) FROM shown_usage WHERE ${where} ${onBranch} GROUP BY session, leg`,
    ...values,
    ...(branch ? [branch] : []),
  )) {
    const leg = find(session, time)
    if (leg && (!branch || leg.branch === branch) && isNamed(leg.pullRequest))
      parts.set(session, (parts.get(session) ?? 0) + cost)
  }
  return parts
}
