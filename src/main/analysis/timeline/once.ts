import { residencyOf } from './residency.ts'
import type { Timeline } from './timeline.ts'

const RESULTS = Symbol('results')
type WithResults = Timeline & { [RESULTS]?: Map<unknown, unknown> }

/**
 * Shares a piece of work between the detectors that are given the same timeline. The results lie on the timeline, in a
 * property that a copy does not inherit. In a `WeakMap` they would keep its items alive until a full garbage collection.
 */
export function once<Result>(work: (timeline: Timeline) => Result): (timeline: Timeline) => Result {
  return (timeline: WithResults) => {
    if (!timeline[RESULTS]) Object.defineProperty(timeline, RESULTS, { value: new Map() })
    const results = timeline[RESULTS]!
    if (!results.has(work)) results.set(work, work(timeline))
    return results.get(work) as Result
  }
}

export const residency = once(residencyOf)
