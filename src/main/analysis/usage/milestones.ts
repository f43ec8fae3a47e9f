/**
 * Gives each call to one branch and to at most one pull request.
 *
 * A session's milestones are its changes of branch and the pull requests that it links. They cut the session
 * into legs, and usage is added up by leg. For example:
 *
 *     main: 38 calls │ fix/cart: 4 calls │ opens #2 │ fix/cart: 18 calls │ main: 5 calls
 *
 * The branch `main` gets 43 calls and `fix/cart` 22. Pull request #2 gets the first 60, because work often
 * starts on the default branch and moves just before the commit. The last 5 belong to no pull request.
 */
import { DAY } from '../../../shared/calendar.ts'

export interface Milestone {
  time: number
  /** A subagent's branch has no time. It is used only when the main thread's transcript is missing. */
  kind: 'branch' | 'pull-request' | 'subagent-branch'
  name: string
}

/** A leg lasts from `start` to the start of the next. The first also holds the calls before it. */
interface Leg {
  project: string
  start: number
  branch: string
  pullRequest: string
}

export interface SessionMilestones {
  project: string
  /** They are in order of time, with a branch before a pull request of the same time. */
  milestones: Milestone[]
}

/** Many changes pass through these branches, so the name says nothing about which change a call is for. */
const SHARED_BRANCH = /^(?:|HEAD|main|master|trunk|dev|develop|development|staging)$/
/** Names of branches are used again, so another session's pull request counts only within this time. */
const SAME_CHANGE_MS = 14 * DAY

/** Here a leg's `pullRequest` is the one that was linked at its start. */
function cut({ project, milestones }: SessionMilestones): Leg[] {
  const first =
    milestones.find(({ kind }) => kind === 'branch') ??
    milestones.find(({ kind }) => kind === 'subagent-branch')
  let branch = first?.name ?? ''
  const legs: Leg[] = [{ project, start: 0, branch, pullRequest: '' }]
  let linked: Set<string> | undefined
  for (const { time, kind, name } of milestones) {
    if (kind === 'branch' && name !== branch)
      legs.push({ project, start: time, branch: (branch = name), pullRequest: '' })
    if (kind !== 'pull-request' || linked?.has(name)) continue
    linked = (linked ?? new Set<string>()).add(name)
    legs.push({ project, start: time, branch, pullRequest: name.startsWith('#') ? project + name : name })
  }
  return legs
}

/** Returns the first link after a leg's start, or else the last one before it. `links` are in order of time. */
const linkFor = (start: number, links: Leg[] = []): Leg | undefined =>
  links.find((link) => link.start > start) ?? links.at(-1)

function assign(legs: Leg[], began: number, othersOn: (branch: string) => Leg[] | undefined): Leg[] {
  const links = legs.filter((leg) => leg.pullRequest)
  const own = links.length ? Map.groupBy(links, (leg) => leg.branch) : undefined
  const assigned: Leg[] = []
  for (let at = legs.length - 1; at >= 0; at--) {
    const [leg, next] = [legs[at]!, legs[at + 1]]
    let pullRequest: string | undefined
    if (SHARED_BRANCH.test(leg.branch)) {
      pullRequest = next?.pullRequest || leg.pullRequest || assigned[at + 1]?.pullRequest
    } else {
      const start = leg.start || began
      const isNear = (link: Leg): boolean => Math.abs(link.start - start) < SAME_CHANGE_MS
      const link =
        linkFor(leg.start, own?.get(leg.branch)) ?? linkFor(start, othersOn(leg.branch)?.filter(isNear))
      pullRequest = link?.pullRequest
    }
    assigned[at] = { ...leg, pullRequest: pullRequest ?? '' }
  }
  return assigned
}

/** Finds the leg of a session in which a time lies. */
export type FindLeg<Found = Leg> = (session: string, time: number) => Found | undefined

function finder(
  sessions: Map<string, SessionMilestones>,
  legsOf: (session: SessionMilestones) => Leg[],
): FindLeg {
  // Questions come session by session. Keeping the legs of all of them would only make work for the garbage collector.
  let latest: string | undefined
  let legs: Leg[] = []
  return (id, time) => {
    if (id !== latest) {
      const session = sessions.get((latest = id))
      legs = session ? legsOf(session) : []
    }
    return legs.findLast(({ start }) => start <= time)
  }
}

/** This is quicker than `legFinder`, because it leaves pull requests out. */
export const branchFinder = (sessions: Map<string, SessionMilestones>): FindLeg<Omit<Leg, 'pullRequest'>> =>
  finder(sessions, cut)

export function legFinder(sessions: Map<string, SessionMilestones>): FindLeg {
  const links = Map.groupBy(
    [...sessions.values()]
      .filter(({ milestones }) => milestones.some(({ kind }) => kind === 'pull-request'))
      .flatMap((session) => cut(session).filter((leg) => leg.pullRequest))
      .sort((a, b) => a.start - b.start),
    ({ project, branch }) => `${project}:${branch}`,
  )
  return finder(sessions, (session) => {
    const began = session.milestones.find((milestone) => milestone.time)?.time ?? 0
    return assign(cut(session), began, (branch) => links.get(`${session.project}:${branch}`))
  })
}
