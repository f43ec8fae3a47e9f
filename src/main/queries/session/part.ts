/** Opens just the pages that a question is about, because reading all of a session of 2 GB takes seconds. */
import type { ThreadAddress } from '../../../shared/results/session.ts'
import type { Sketch } from '../../analysis/timeline/sketch.ts'
import { isFullCompaction } from '../../analysis/timeline/timeline.ts'
import type { HeldThread, ThreadTimeline } from '../held-thread.ts'
import type { Scope } from '../scope.ts'
import { findSession } from '../sessions.ts'
import { loadLocalTimeline } from '../timeline.ts'
import { hugeThread, threadSketch } from './sketch.ts'

/** Names the pages at the ends of a part. */
export type Reach = (sketch: Sketch, thread: HeldThread) => number[]

const pageAt = (sizes: number[], n: number): number => {
  let end = 0
  const page = sizes.findIndex((size) => n < (end += size))
  return page < 0 ? sizes.length - 1 : page
}

export const ofItems =
  (items: number[]): Reach =>
  ({ pageItems }) =>
    items.map((n) => pageAt(pageItems, n))

export const ofCalls =
  (calls: number[]): Reach =>
  ({ pageCalls }) =>
    calls.map((n) => pageAt(pageCalls, n))

/** The sketch knows where the prompts are, and only the other records have to be looked for. */
export const ofRecords =
  (records: string[]): Reach =>
  ({ landmarks, pageItems }, thread) => {
    const others = new Set(records)
    const prompts = landmarks.filter((mark) => mark.kind === 'prompt' && others.delete(mark.record))
    const pages = prompts.map(({ n }) => pageAt(pageItems, n))
    return [...pages, ...thread.pagesWith([...others], pages[0])]
  }

/** Reaches all that a call can have sent: back to the last compaction that the user did not rewind past. */
export const ofWindow =
  (call: number): Reach =>
  ({ cuts, pageItems, pageCalls }) => {
    const rewinds = cuts.filter((cut) => cut.kind === 'rewind')
    const opening = cuts.findLast(
      (cut) =>
        isFullCompaction(cut) &&
        cut.call <= call &&
        !rewinds.some(({ from, n }) => from <= cut.n && cut.n < n),
    )
    return [pageAt(pageItems, opening?.n ?? 0), pageAt(pageCalls, call)]
  }

/**
 * Returns a part of a huge thread with one more page at each end, and the whole of any other thread. Read it with
 * `callAt` and `itemAt`. Its prompts have Tidemark's own scores.
 */
export function openPart(scope: Scope, { id, agent }: ThreadAddress, reach: Reach): ThreadTimeline {
  const session = findSession(scope, id)
  const thread = agent ? undefined : hugeThread(scope.store, session)
  if (!thread) return loadLocalTimeline(scope.store, session, agent)
  const sketch = threadSketch(scope.store, session)
  const pages = reach(sketch, thread)
  return thread.part(Math.min(...pages) - 1, Math.max(...pages) + 1, sketch.cuts)
}
