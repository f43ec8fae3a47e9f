import { findingKey } from '../../../shared/findings.ts'
import { HABIT_OF, type HabitKind } from '../../../shared/habits.ts'
import type { Change, Habit, HabitWeek, SessionTitle, TrendWeek } from '../../../shared/results/report.ts'
import { sumOver } from '../../../shared/sum.ts'
import type { FindingCost } from '../savings.ts'
import type { Scope } from '../scope.ts'
import { storedFindings } from '../stored-findings.ts'
import type { ActiveSession } from './health.ts'

const MOST_CHANGES = 3
const MOST_HABITS = 6
/** A habit that costs less than this, in dollars or as a share of the total cost, is not worth a change. */
const LEAST = { usd: 0.1, share: 0.01 }
/** A habit is called better or worse only with this many sessions on each side of the comparison. */
const LEAST_SESSIONS = 10
/** A difference of this many standard errors arises by chance about one time in twenty. */
const CLEAR_DIFFERENCE = 1.96
const CLEAR_FACTOR = 1.5

const usdOf = (costs: FindingCost[]): number => sumOver(costs, ({ usd }) => usd)
const countOf = (costs: FindingCost[], name: (cost: FindingCost) => string): number =>
  new Set(costs.map(name)).size

const ofHabit = (costs: FindingCost[], habit: HabitKind): FindingCost[] =>
  costs.filter(({ kind }) => HABIT_OF[kind] === habit)

/** Lists the habits that cost enough to matter, costliest first. */
const costlyHabits = (costs: FindingCost[], totalUsd: number): HabitKind[] =>
  [...new Set(costs.flatMap(({ kind }) => HABIT_OF[kind] ?? []))]
    .map((habit) => ({ habit, usd: usdOf(ofHabit(costs, habit)) }))
    .filter(({ usd }) => usd >= Math.max(LEAST.usd, totalUsd * LEAST.share))
    .sort((a, b) => b.usd - a.usd)
    .map(({ habit }) => habit)

/** Returns what the report may call a session and its project. */
export type SessionNames = (session: ActiveSession) => SessionTitle & { project: string }

function figuresOf(scope: Scope, session: ActiveSession, key: string): Record<string, number> | null {
  const found = storedFindings(scope, session.key, [key]).find((finding) => findingKey(finding) === key)
  if (!found) return null
  return Object.fromEntries(
    Object.entries(found.facts)
      .map(([name, fact]): [string, unknown] => [name, Array.isArray(fact) ? fact.length : fact])
      .filter((entry): entry is [string, number] => typeof entry[1] === 'number'),
  )
}

function costliestCase(
  scope: Scope,
  costs: FindingCost[],
  sessions: ActiveSession[],
  namesOf: SessionNames,
): Change['costliest'] {
  const [worst] = [
    ...Map.groupBy(costs, ({ sessionId, finding }) => `${sessionId} ${finding}`).values(),
  ].sort((a, b) => usdOf(b) - usdOf(a))
  const { sessionId, finding, kind } = worst![0]!
  const session = sessions.find(({ id }) => id === sessionId)!
  const point = session.verdict.points.find((each) => each.finding === finding) ?? null
  return {
    sessionId,
    ...namesOf(session),
    finding,
    kind,
    costUsd: usdOf(worst!),
    point,
    figures: point ? null : figuresOf(scope, session, finding),
  }
}

/** Returns the changes that would have saved most in the week. Each dollar is in one of them at most. */
export function changesOf(
  scope: Scope,
  sessions: ActiveSession[],
  totalUsd: number,
  namesOf: SessionNames,
): Change[] {
  const all = sessions.flatMap(({ costs }) => costs)
  return costlyHabits(all, totalUsd)
    .slice(0, MOST_CHANGES)
    .map((habit) => {
      const costs = ofHabit(all, habit)
      return {
        habit,
        savedUsd: usdOf(costs),
        plannedUsd: usdOf(costs.filter(({ planned }) => planned)),
        times: countOf(costs, ({ sessionId, finding }) => `${sessionId} ${finding}`),
        sessions: countOf(costs, ({ sessionId }) => sessionId),
        costliest: costliestCase(scope, costs, sessions, namesOf),
      }
    })
}

/**
 * Compares the share of sessions with the habit in recent weeks and in the earlier ones. It takes as few recent weeks
 * as hold enough sessions.
 */
function directionOf(habit: HabitWeek[], weeks: TrendWeek[]): Habit['direction'] {
  const split = weeks.findLastIndex(
    (_, at) => sumOver(weeks.slice(at), (week) => week.sessions) >= LEAST_SESSIONS,
  )
  const side = (from: number, to?: number): { all: number; share: number; costShare: number } => {
    const sum = (of: HabitWeek[], field: keyof HabitWeek): number =>
      sumOver(of.slice(from, to), (week) => week[field])
    const all = sum(weeks, 'sessions')
    return {
      all,
      share: sum(habit, 'sessions') / all,
      costShare: sum(habit, 'costUsd') / sum(weeks, 'costUsd'),
    }
  }
  const [earlier, recent] = [side(0, Math.max(0, split)), side(split)]
  if (earlier.all < LEAST_SESSIONS) return 'too-few'
  const pooled = side(0).share
  const error = Math.sqrt(pooled * (1 - pooled) * (1 / earlier.all + 1 / recent.all))
  const change = recent.share - earlier.share
  // The report's own week must show the change too, in the habit's share of the cost.
  const [now, then] = [side(-1).costShare, earlier.costShare]
  const costAgrees = change < 0 ? now * CLEAR_FACTOR <= then : now >= then * CLEAR_FACTOR
  if (Math.abs(change) <= CLEAR_DIFFERENCE * error || !costAgrees) return 'unclear'
  return change < 0 ? 'better' : 'worse'
}

/** Returns each habit week by week. `costs` has one list for each of `weeks`. This week's changes come first. */
export function habitsOf(costs: FindingCost[][], weeks: TrendWeek[], changes: Change[]): Habit[] {
  const overall = costlyHabits(
    costs.flat(),
    sumOver(weeks, ({ costUsd }) => costUsd),
  )
  return [...new Set([...changes.map(({ habit }) => habit), ...overall])]
    .slice(0, MOST_HABITS)
    .map((habit) => {
      const byWeek = costs
        .map((all) => ofHabit(all, habit))
        .map((own) => ({ costUsd: usdOf(own), sessions: countOf(own, ({ sessionId }) => sessionId) }))
      return { habit, weeks: byWeek, direction: directionOf(byWeek, weeks) }
    })
}
