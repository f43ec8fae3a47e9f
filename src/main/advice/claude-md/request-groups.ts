/**
 * Finds the requests that are one request in other words. Two rewordings often share only two terms:
 *
 *     check the comments from the bot          bot check comment
 *     the bot left comments, please fix them   bot comment fix left
 *
 * So each pair of terms that occurs in several sessions proposes a group. The terms that many of its requests use are
 * the group's core, and a request belongs to the group when it is mostly about that core.
 */

/** All the requests that have the same terms. */
interface Request {
  terms: string[]
  sessions: string[]
}

interface RequestGroup<Member> {
  /** The closest to the core come first. */
  members: Member[]
  core: string[]
  sessionCount: number
}

const LEAST_SESSIONS = 3
/** A request from this many sessions counts even when no wording of it is typical. */
const MANY_SESSIONS = 6
/** Two terms, such as "fix" and "test", do not say what is asked for. */
const LEAST_CORE = 3
/** A term is in the core when this share of the requests has it. */
const CORE_SHARE = 0.4
/** The least cosine between the core and the terms of a member, and those of a typical member. */
const LIKENESS = { member: 0.55, typical: 0.8 }
/** This bounds the pairs of one request. One with more terms can join a group, but does not propose any. */
const MOST_TERMS = 12

const sessionsOf = (requests: Request[]): number => new Set(requests.flatMap(({ sessions }) => sessions)).size
const weightOf = (requests: Request[]): number =>
  requests.reduce((sum, { sessions }) => sum + sessions.length, 0)

function indexBy<Member>(members: Member[], keysOf: (member: Member) => string[]): Map<string, Member[]> {
  const index = new Map<string, Member[]>()
  for (const member of members)
    for (const key of keysOf(member)) (index.get(key) ?? index.set(key, []).get(key)!).push(member)
  return index
}

function coreOf(requests: Request[]): string[] {
  const least = Math.max(2, CORE_SHARE * weightOf(requests))
  return [...indexBy(requests, ({ terms }) => terms)]
    .filter(([, users]) => weightOf(users) >= least)
    .map(([term]) => term)
}

function likeness({ terms }: Request, core: string[]): number {
  let shared = 0
  for (const term of terms) if (core.includes(term)) shared++
  return shared < 2 ? 0 : shared / Math.sqrt(terms.length * core.length)
}

export function requestGroups<Member extends Request>(requests: Member[]): RequestGroup<Member>[] {
  const byTerm = indexBy(requests, ({ terms }) => terms)
  const shared = new Set(
    [...byTerm].filter(([, users]) => weightOf(users) >= LEAST_SESSIONS).map(([term]) => term),
  )
  const byPair = indexBy(requests, ({ terms }) => {
    const common = terms.length > MOST_TERMS ? [] : terms.filter((term) => shared.has(term))
    return common.flatMap((one, at) => common.slice(at + 1).map((other) => `${one} ${other}`))
  })
  // Each request is also a group of its own, so that a long one that is repeated word for word is found.
  const proposals = [...byPair.values(), ...requests.map((request) => [request])]
    .map((members) => ({ members, weight: weightOf(members) }))
    .filter(({ weight }) => weight >= LEAST_SESSIONS)
    .sort((a, b) => b.weight - a.weight)

  const taken = new Set<Member>()
  const closeTo = (core: string[], candidates: Member[], least: number): Member[] =>
    candidates.filter((request) => !taken.has(request) && likeness(request, core) >= least)
  const groups: RequestGroup<Member>[] = []
  for (const proposal of proposals) {
    const free = proposal.members.filter((request) => !taken.has(request))
    if (weightOf(free) < LEAST_SESSIONS) continue
    const core = coreOf(closeTo(coreOf(free), free, LIKENESS.member))
    if (core.length < LEAST_CORE) continue
    const own = closeTo(core, free, LIKENESS.member)
    const isClose = sessionsOf(closeTo(core, own, LIKENESS.typical)) >= LEAST_SESSIONS
    const isFrequent = sessionsOf(own) >= MANY_SESSIONS && own.length >= free.length / 2
    // Requests that share two words but are mostly about other things have a subject in common, and no more.
    if (!isClose && !isFrequent) continue
    // A member has at least two terms of the core, so the list of the commonest term need not be searched.
    const [, ...rarer] = core.map((term) => byTerm.get(term)!).sort((a, b) => b.length - a.length)
    const members = closeTo(core, [...new Set(([] as Member[]).concat(...rarer))], LIKENESS.member).sort(
      (a, b) => likeness(b, core) - likeness(a, core) || b.sessions.length - a.sessions.length,
    )
    for (const member of members) taken.add(member)
    groups.push({ members, core, sessionCount: sessionsOf(members) })
  }
  return groups
}
