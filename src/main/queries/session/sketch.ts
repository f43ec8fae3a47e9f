import { MAIN } from '../../analysis/timeline/routing.ts'
import { joinSketches, SKETCH_STEP, sketchOf, type Sketch } from '../../analysis/timeline/sketch.ts'
import { joinPages, type ThreadInfo } from '../../analysis/timeline/timeline.ts'
import type { SessionRef } from '../../store/derived/sessions.ts'
import { readSketches } from '../../store/derived/threads.ts'
import type { Store } from '../../store/store.ts'
import { readPages } from '../pages.ts'
import { loadLocalTimeline, threadsByAgent } from '../timeline.ts'

/** A chart has this many stretches of calls, and two points for each. That is one point for every two pixels of a wide one. */
export const CHART_STRETCHES = 350

export type ThreadSketch = Sketch & Pick<ThreadInfo, 'version' | 'startup'>

/** Sketches a thread with all its calls. */
export function fullSketch(store: Store, session: SessionRef, agent = MAIN): ThreadSketch {
  const timeline = loadLocalTimeline(store, session, agent)
  return { ...sketchOf(timeline, timeline), version: timeline.version, startup: timeline.startup }
}

/** Sketches the main thread, thinned if a chart of all of it could show no more. */
export function mainSketch(store: Store, session: SessionRef): ThreadSketch {
  const thread = threadsByAgent(store, session).get(MAIN)
  if (!thread || thread.calls < CHART_STRETCHES * SKETCH_STEP) return fullSketch(store, session)
  const { info } = thread
  const last = readPages(store, thread, thread.lastPage - 1)
  return {
    ...joinSketches([...readSketches(store, thread.id), sketchOf(last.at(-1)!, joinPages(last, info))]),
    version: info.version,
    startup: info.startup,
  }
}
