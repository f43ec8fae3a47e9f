import { residencyOf } from './residency.ts'
import type { Timeline } from './timeline.ts'

/** One weak entry serves all of a timeline's results, because such entries are slow to make and to collect. */
const shared = new WeakMap<Timeline, Map<unknown, unknown>>()

/** Shares a piece of work between the detectors that are given the same timeline. */
export function once<Result>(work: (timeline: Timeline) => Result): (timeline: Timeline) => Result {
  return (timeline) => {
    let results = shared.get(timeline)
    if (!results) shared.set(timeline, (results = new Map()))
    if (!results.has(work)) results.set(work, work(timeline))
    return results.get(work) as Result
  }
}

export const residency = once(residencyOf)
