import { estimated } from '../../../shared/content.ts'
import { shedAt } from '../../../shared/findings.ts'
import type { ChartPoint, LaneMark, ThreadAddress, ThreadChart } from '../../../shared/results/session.ts'
import { limitsOf } from '../../analysis/context-window.ts'
import { extremesOf, SKETCH_STEP, type Mark } from '../../analysis/timeline/sketch.ts'
import type { Call } from '../../analysis/timeline/timeline.ts'
import { lastReview } from '../../store/derived/books.ts'
import type { Scope } from '../scope.ts'
import { findSession } from '../sessions.ts'
import { ofCalls, openPart } from './part.ts'
import { CHART_STRETCHES, threadSketch } from './sketch.ts'

const MOST_MARKS = 400

/** `calls` are those that are known of the `count` from call `from` on. */
function thin(calls: Call[], from: number, count: number): Call[] {
  if (count <= 2 * CHART_STRETCHES) return calls
  const least = Math.ceil(count / CHART_STRETCHES)
  // A long stretch is made of whole steps of a thinned sketch, so its extremes are in that sketch.
  const step = least < SKETCH_STEP ? least : Math.ceil(least / SKETCH_STEP) * SKETCH_STEP
  return extremesOf(calls, ({ n }) => Math.floor((n - from) / step))
}

export function threadChart(scope: Scope, address: ThreadAddress, from = 0, to = Infinity): ThreadChart {
  const session = findSession(scope, address.id)
  const sketch = threadSketch(scope.store, session, address.agent)
  const { times } = sketch
  // A thinned sketch has too few calls for a part of the chart.
  const { calls } = from === 0 && to === Infinity ? sketch : openPart(scope, address, ofCalls([from, to]))
  const count = Math.max(0, Math.min(to + 1, times.length) - from)
  const limitsAt = limitsOf(sketch, scope.settings.windows)
  const moves = address.agent ? [] : lastReview(scope.store, session.key).points

  const pointOf = (call: Call): ChartPoint => {
    const { window, compactAt } = limitsAt(call)
    const shed = shedAt(moves, call.n)
    const least = Math.min(sketch.startup, call.context)
    const ifMoved = shed === undefined ? null : estimated(Math.max(least, call.context - shed))
    return {
      call: call.n,
      time: call.time,
      turn: call.turn,
      context: call.context,
      stack: call.stack,
      window,
      compactAt,
      ifMoved,
    }
  }
  const lane = (all: Mark[]): LaneMark[] => {
    const marks = new Map<number, LaneMark>()
    for (const [item, at] of all) {
      const call = Math.min(at, times.length - 1)
      const cell = Math.floor(((call - from) * MOST_MARKS) / count)
      if (call >= from && call <= to && !marks.has(cell)) marks.set(cell, { call, time: times[call]!, item })
    }
    return [...marks.values()]
  }

  return {
    calls: times.length,
    points: thin(
      calls.filter(({ n }) => n >= from && n <= to),
      from,
      count,
    ).map(pointOf),
    drops: sketch.drops.filter(({ call }) => call >= from && call <= to + 1).sort((a, b) => a.call - b.call),
    prompts: lane(sketch.prompts),
    failures: lane(sketch.failures),
    limits: times.length ? limitsAt(sketch.calls.at(-1)!) : null,
  }
}
