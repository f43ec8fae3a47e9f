/**
 * Chooses the few moves that save most together, in one stretch of a session.
 *
 * Moves overlap, so they cannot be judged one by one. Suppose that a clear at call 40 sheds 60k tokens, and a
 * compaction at call 90 sheds 110k. If both are made, the second frees only 50k more, and it still pays for a
 * whole restart. What a move adds depends only on the move before it. So the best plan that ends in each move
 * is found from the best plans that end in the earlier ones.
 */
import type { Finding, Move } from '../../../shared/findings.ts'
import { attentionOf, LIKELY_NEW_TASK, type Bar } from '../../analysis/findings/bars.ts'
import { isMoment, SIGNS } from '../../detectors/list.ts'
import { LEAST_SCORE } from '../../prompts/thresholds.ts'
import { planningPrices, restartCost, type SessionCall } from './prices.ts'

/** A second move this soon after the first would be the same advice. */
const LEAST_CALLS_APART = 8
/** A summary of a small context frees too little, whatever the reason for it. */
const LEAST_CONTEXT = { clear: 0, compact: 80_000 }
/** A stretch that never grew this large needed no summary. */
const LEAST_PEAK = 100_000
/** After an earlier point, a summary must free this much more. Otherwise the plan would ask for one at every turn. */
const LEAST_FREED_AGAIN = 25_000
/** The wrong attempts must be this share of what a clear sheds, if Claude got past them with nobody's help. */
const LEAST_WRONG_SHARE = 0.2
/** A restart costs this much more attention before a prompt that cannot be understood alone. */
const LEANING = 0.5
/**
 * Context that a new task does not need also misleads the model. Each token of it counts as if it were read this
 * many more times, so that a restart falls where the task changes, and not just where it saves a little more.
 */
const DISTRACTION_CALLS = 100
/** This limit keeps the search fast in a stretch with thousands of moments. */
const MOST_MOVES_BACK = 300

export type Candidate = Finding & { move: Move }

/** A move as a part of a plan. */
export interface Step {
  finding: Candidate
  /** The position of the first call that the move makes smaller, within the stretch. */
  at: number
  /** The size of the context just before the move, if no earlier move is made. */
  context: number
  /** The tokens that each later call does not send, including those that earlier steps shed. */
  shed: number
}

/** A moment is named for its plainest evidence, such as a commit. If a new task may follow, the lower bar applies. */
const barOf = ({ kind, move }: Candidate): Bar =>
  isMoment(kind) && move.newTask >= LEAST_SCORE.turnsAway ? LIKELY_NEW_TASK : SIGNS[kind].bar!

/** A restart loses less before a likely new task, and more before a "yes" that leans on Claude's last words. */
const attentionAt = (bar: Bar, { newTask, request }: Move, context: number): number =>
  bar.attention > 0
    ? attentionOf(bar, context) * (1 - newTask) * (1 + LEANING * (1 - request))
    : bar.attention

/** One setting makes all the compactions of a long run, so a second one is a part of the same point. */
export const repeatsSetting = (step: Step, earlier: Step | undefined): boolean =>
  step.finding.kind === 'long-run' && earlier?.finding.kind === 'long-run'

function isAllowed(step: Step, earlier: Step | undefined): boolean {
  const { finding, at, context } = step
  const least = Math.max(barOf(finding).context, LEAST_CONTEXT[finding.move.kind])
  const shed = earlier?.shed ?? 0
  if (earlier && at - earlier.at < LEAST_CALLS_APART) return false
  if (earlier && finding.move.kind === 'compact' && step.shed - shed < LEAST_FREED_AGAIN) return false
  // Auto-compaction cannot wait for a better moment. It starts as soon as the context reaches its limit.
  if (finding.kind === 'long-run' && finding.facts.earlier - shed >= least) return false
  return Math.max(0, context - shed) >= least
}

/** A short struggle in a long run is no reason to interrupt it, and to throw all its other work away. */
function isPassingTrouble({ finding, shed }: Step, calls: SessionCall[]): boolean {
  if (finding.kind !== 'failure-loop' || finding.outcome !== 'ended' || !finding.move.midTurn) return false
  const contextAt = (n: number): number => (calls[Math.max(0, n - calls[0]!.n)] ?? calls.at(-1)!).context
  return contextAt(finding.lastCall) - contextAt(finding.call) < shed * LEAST_WRONG_SHARE
}

function stepsOf(calls: SessionCall[], candidates: Candidate[]): Step[] {
  // A move can shed only what stayed until the end. A rewind or the client may have removed the rest.
  const stays = new Float64Array(calls.length + 1).fill(Infinity)
  for (let at = calls.length - 1; at >= 0; at--) stays[at] = Math.min(stays[at + 1]!, calls[at]!.context)
  const grewLarge = calls.some(({ context }) => context >= LEAST_PEAK)
  return candidates
    .filter(({ move }) => move.kind === 'clear' || grewLarge)
    .map((finding): Step => {
      const at = finding.move.call - calls[0]!.n
      const context = calls[at]?.before ?? calls.at(-1)!.context
      return { finding, at, context, shed: Math.max(0, Math.min(context, stays[at]!) - finding.move.restart) }
    })
    .filter((step) => (calls[step.at] ?? calls.at(-1)!).own && !isPassingTrouble(step, calls))
    .sort((a, b) => a.at - b.at)
}

/** `calls` is one stretch. A candidate may lie just after its last call, at the end of a running session. */
export function bestPlan(calls: SessionCall[], candidates: Candidate[], startup: number): Step[] {
  if (!candidates.length) return []
  const prices = calls.map((call) => planningPrices(call, startup))
  /** The price of sending one old token on every call from a position to the end. */
  const toEnd = new Float64Array(calls.length + 1)
  for (let at = calls.length - 1; at >= 0; at--) toEnd[at] = toEnd[at + 1]! + prices[at]!.old

  function gain(step: Step, earlier: Step | undefined): number {
    if (!isAllowed(step, earlier)) return -Infinity
    const { move } = step.finding
    const shed = earlier?.shed ?? 0
    const here = prices[step.at] ?? prices.at(-1)!
    const attention = repeatsSetting(step, earlier)
      ? 0
      : attentionAt(barOf(step.finding), move, step.context - shed)
    const distraction = move.newTask >= LEAST_SCORE.turnsAway ? move.newTask * DISTRACTION_CALLS : 0
    return (
      (step.shed - shed) * (toEnd[step.at]! + Math.min(distraction, calls.length - step.at) * here.read) -
      restartCost(move.kind, move.restart, step.context - shed, here) -
      attention * here.read
    )
  }

  interface Plan {
    last?: Step
    before?: Plan
    gain: number
  }
  const nothing: Plan = { gain: 0 }
  const plans: Plan[] = []
  let best = nothing
  for (const step of stepsOf(calls, candidates)) {
    const plan: Plan = { last: step, gain: -Infinity }
    for (const before of [nothing, best, ...plans.slice(-MOST_MOVES_BACK)]) {
      const total = before.gain + gain(step, before.last)
      if (total > plan.gain) Object.assign(plan, { before, gain: total })
    }
    plans.push(plan)
    if (plan.gain > best.gain) best = plan
  }

  const steps: Step[] = []
  for (let plan = best; plan.last; plan = plan.before!) steps.push(plan.last)
  // Tokens that an earlier step removed stay removed for all later steps.
  let shed = 0
  return steps.reverse().map((step) => ({ ...step, shed: (shed = Math.max(shed, step.shed)) }))
}
