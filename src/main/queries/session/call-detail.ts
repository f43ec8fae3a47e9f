import { CONTENT_KINDS, estimated } from '../../../shared/content.ts'
import type { ItemBrief, CallDetail, ThreadAddress } from '../../../shared/results/session.ts'
import { limitsOf } from '../../analysis/context-window.ts'
import { callAt, tokensOf, type Call, type Item } from '../../analysis/timeline/timeline.ts'
import type { Scope } from '../scope.ts'
import { findSession } from '../sessions.ts'
import { briefOf } from './open.ts'
import { ofWindow, openPart } from './part.ts'
import { threadSketch } from './sketch.ts'

const MOST_LISTED = 50
/** An item is named as the cause of a call's growth only if it explains this share of it. */
const LEAST_CAUSE_SHARE = 0.1
/** Every call grows by a few tokens that no record shows. Less than this is not worth naming. */
const LEAST_UNRECORDED = 1000

/**
 * The context can shrink with no record of what left it. The items of each kind are then scaled down to
 * fit their band of the chart. Those that arrived from call `since` on keep their sizes if they can.
 */
function largestIn({ stack }: Call, present: Item[], since: number): ItemBrief[] {
  const sized = [...Map.groupBy(present, ({ content }) => content)].flatMap(([kind, items]) => {
    let room = stack[CONTENT_KINDS.indexOf(kind)]!
    return [items.filter(({ call }) => call >= since), items.filter(({ call }) => call < since)].flatMap(
      (group) => {
        const scale = Math.min(1, room / (tokensOf(group) || 1))
        room = Math.max(0, room - tokensOf(group))
        return group.map((item) => ({ item, tokens: estimated(Math.floor(item.tokens * scale)) }))
      },
    )
  })
  return sized
    .filter(({ tokens }) => tokens > 0)
    .sort((a, b) => b.tokens - a.tokens)
    .slice(0, MOST_LISTED)
    .map(({ item, tokens }) => ({ ...briefOf(item), tokens }))
}

function causeOf(call: Call, previous: Call | undefined, arrived: Item[]): CallDetail['cause'] {
  const growth = call.context - (previous?.context ?? 0)
  if (!previous || growth <= 0) return null
  const [largest] = arrived.toSorted((a, b) => b.tokens - a.tokens)
  const unrecorded = growth - tokensOf(arrived)
  if (unrecorded >= LEAST_UNRECORDED && unrecorded > (largest?.tokens ?? 0))
    return {
      reason: call.model === previous.model ? 'unrecorded' : 'model-switch',
      tokens: estimated(unrecorded),
    }
  return largest && largest.tokens >= growth * LEAST_CAUSE_SHARE ? briefOf(largest) : null
}

/** Returns what was in the window at a call, by default the latest. It is null for a thread with no call. */
export function callDetailOf(scope: Scope, address: ThreadAddress, n = Infinity): CallDetail | null {
  const sketch = threadSketch(scope.store, findSession(scope, address.id), address.agent)
  const wanted = Math.min(n, sketch.times.length - 1)
  const timeline = openPart(scope, address, ofWindow(wanted))
  const { calls, items, residency } = timeline
  const call = callAt(timeline, wanted)
  if (!call) return null
  const previous = callAt(timeline, call.n - 1)
  const present = items.filter((item) => item.call <= call.n && call.n < residency.leftAt(item))
  const fall = calls.findLast(
    ({ n: at, drop }) => at <= call.n && (drop === 'unexplained' || drop === 'model-switch'),
  )
  const shrankAt = fall && present.some((item) => item.call < fall.n) ? fall.n : null
  return {
    call: call.n,
    time: call.time,
    turn: call.turn,
    model: call.model,
    context: call.context,
    growth: call.context - (previous?.context ?? 0),
    stack: call.stack,
    limits: limitsOf(sketch, scope.settings.windows)(call),
    cause: causeOf(
      call,
      previous,
      present.filter((item) => item.call === call.n),
    ),
    largest: largestIn(call, present, shrankAt ?? call.n),
    shrankAt,
  }
}
