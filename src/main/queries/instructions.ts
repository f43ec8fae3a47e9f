import type { InstructionObservation } from '../../shared/loops.ts'
import type { InstructionGroup, Ranking } from '../../shared/results/failures.ts'
import { requestGroups } from '../advice/claude-md/request-groups.ts'
import { ruleGroups } from '../advice/claude-md/rule-groups.ts'
import { bestWording, ruleIn, slashCommand } from '../advice/claude-md/slash-command.ts'
import { maskSecrets } from '../text/secrets.ts'
import { IN_SLICE, occurrencesOf, periodOf, observationsOf, sliceValues, type Seen } from './observed.ts'
import type { Scope } from './scope.ts'
import type { Slice } from './slice.ts'

/** Only this many different rules, and as many requests, are compared: those from the most sessions, then the latest. */
const MOST_WORDINGS = 4000
/** A group's wording is chosen from this many of the most typical. */
const MOST_WEIGHED = 30
const OTHER_WORDINGS = 3

const REQUEST = 'ask:'

/** A repeated instruction whose words have not been read yet. They are read only for those that are shown. */
interface Candidate {
  sessionCount: number
  /** The keys of its observations, the most typical first. */
  keys: string[]
  /** The terms that a request is about. A rule has none. */
  core?: string[]
}

interface Wording {
  key: string
  sessions: string[]
}

const keysOf = (some: Wording[]): string[] => some.map(({ key }) => key)

const wordingsIn = ({ store }: Scope, slice: Slice, kind: 'rule' | 'request'): Wording[] =>
  store
    .tuples<[string, string]>(
      `SELECT key, group_concat(DISTINCT session) FROM shown_observations
       WHERE type = 'instruction' AND key ${kind === 'rule' ? 'NOT' : ''} GLOB '${REQUEST}*' AND ${IN_SLICE}
       GROUP BY key ORDER BY count(DISTINCT session) DESC, max(time) DESC, key LIMIT ${MOST_WORDINGS}`,
      sliceValues(slice),
    )
    .map(([key, sessions]) => ({ key, sessions: sessions.split(',') }))

const repeatedRules = (scope: Scope, slice: Slice): Candidate[] =>
  ruleGroups(wordingsIn(scope, slice, 'rule'))
    .map((members) => ({
      sessionCount: new Set(members.flatMap(({ sessions }) => sessions)).size,
      keys: keysOf(members),
    }))
    .filter(({ sessionCount }) => sessionCount > 1)

function repeatedRequests(scope: Scope, slice: Slice): Candidate[] {
  const wordings = wordingsIn(scope, slice, 'request').map((each) => ({
    ...each,
    terms: each.key.slice(REQUEST.length).split(' '),
  }))
  return requestGroups(wordings).map(({ members, core, sessionCount }) => ({
    sessionCount,
    keys: keysOf(members),
    core,
  }))
}

function groupOf(
  scope: Scope,
  { keys, core }: Candidate,
  seen: Seen<InstructionObservation>[],
  mostOccurrences: number,
): InstructionGroup {
  const wordingsOf = (some: typeof seen): string[] => [...new Set(some.map(({ what }) => what.said))]
  const byKey = Map.groupBy(seen, ({ what }) => what.key)
  const best = bestWording(wordingsOf(keys.flatMap((key) => byKey.get(key)!)).slice(0, MOST_WEIGHED), core)
  const said = maskSecrets(core ? best : ruleIn(best))
  const { sessionCount, occurrences } = occurrencesOf(scope, seen, mostOccurrences)
  const inSeveralProjects = seen.some(({ project }) => project !== seen[0]!.project)
  return {
    key: core?.toSorted().join(' ') ?? keys[0]!,
    said,
    alsoSaid: wordingsOf(seen)
      .filter((other) => other !== best)
      .slice(0, OTHER_WORDINGS)
      .map((other) => maskSecrets(other)),
    slashCommand: core ? slashCommand(said, core, inSeveralProjects) : null,
    times: seen.length,
    sessionCount,
    first: seen.at(-1)!.time,
    last: seen[0]!.time,
    occurrences,
  }
}

/** Lists the rules and requests that the user typed in several sessions. Those from the most sessions come first. */
export function instructionGroups(
  scope: Scope,
  slice: Slice,
  limit = Infinity,
  mostOccurrences = Infinity,
): Ranking<InstructionGroup> {
  const all = [...repeatedRules(scope, slice), ...repeatedRequests(scope, slice)].sort(
    (a, b) => b.sessionCount - a.sessionCount,
  )
  const groups = all
    .slice(0, limit)
    .map((each) =>
      groupOf(scope, each, observationsOf(scope, 'instruction', each.keys, slice), mostOccurrences),
    )
  return { groups, more: all.length - groups.length, period: periodOf(scope, slice) }
}
