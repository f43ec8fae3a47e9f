import { MAIN } from '../../analysis/timeline/routing.ts'
import { joinSketches, SKETCH_STEP, sketchOf, type Sketch } from '../../analysis/timeline/sketch.ts'
import type { ThreadInfo } from '../../analysis/timeline/timeline.ts'
import type { SessionRef } from '../../store/derived/sessions.ts'
import type { Store } from '../../store/store.ts'
import { HeldThread, type ThreadTimeline } from '../held-thread.ts'
import { loadLocalTimeline, threadsByAgent } from '../timeline.ts'

/** A chart has this many stretches of calls, and two points for each. That is one point for every two pixels of a wide one. */
export const CHART_STRETCHES = 350

export type ThreadSketch = Sketch & Pick<ThreadInfo, 'version' | 'startup'>

const sketched = new WeakMap<ThreadTimeline, ThreadSketch>()

/** Returns the main thread if it is so long that a chart of all of it shows no more than a thinned sketch has. */
export function hugeThread(store: Store, session: SessionRef): HeldThread | undefined {
  const thread = threadsByAgent(store, session).get(MAIN)
  return thread && thread.calls >= CHART_STRETCHES * SKETCH_STEP ? HeldThread.of(store, thread) : undefined
}

/** Sketches a thread. That of a huge one is thinned. */
export function threadSketch(store: Store, session: SessionRef, agent = MAIN): ThreadSketch {
  const huge = agent === MAIN ? hugeThread(store, session) : undefined
  if (!huge) {
    const timeline = loadLocalTimeline(store, session, agent)
    const { version, startup } = timeline
    if (!sketched.has(timeline)) sketched.set(timeline, { ...sketchOf(timeline, timeline), version, startup })
    return sketched.get(timeline)!
  }
  const { lastPage } = huge
  const end = huge.part(lastPage - 1, lastPage, [])
  const last = sketchOf(huge.pages(lastPage, lastPage)[0]!, end)
  return { ...joinSketches([...huge.sketches(), last]), version: end.version, startup: end.startup }
}
