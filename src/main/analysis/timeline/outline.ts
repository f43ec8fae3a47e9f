import { isFullCompaction, type Page } from './timeline.ts'

const SPARK_POINTS = 48

/** A page, or a whole thread, in a few numbers. */
export interface Outline {
  calls: number
  prompts: number
  peak: number
  compactions: number
  started: number
  ended: number
  spark: number[]
}

/** Reduces a list to at most `most` values. Each is the largest of the values that it replaces, so no peak is lost. */
function thin(values: number[], most: number): number[] {
  if (values.length <= most) return values
  const thinned = new Array<number>(most).fill(0)
  values.forEach((value, index) => {
    const at = Math.floor((index * most) / values.length)
    thinned[at] = Math.max(thinned[at]!, value)
  })
  return thinned
}

export function outlinePage({ calls, items }: Page): Outline {
  const contexts = calls.map((call) => call.context)
  const compactions = items.filter(isFullCompaction)
  let [started, ended] = [Infinity, 0]
  const see = (time: number, until = 0): void => {
    if (!time) return
    started = Math.min(started, time)
    ended = Math.max(ended, time, until)
  }
  for (const item of items) see(item.time, item.kind === 'tool' ? item.result?.time : 0)
  for (const call of calls) see(call.time)
  return {
    calls: calls.length,
    prompts: items.filter((item) => item.kind === 'prompt').length,
    // The response that sets off a compaction can be written with no usage.
    peak: Math.max(0, ...contexts, ...compactions.map((item) => item.before)),
    compactions: compactions.length,
    started: ended && started,
    ended,
    spark: thin(contexts, SPARK_POINTS),
  }
}

export function joinOutlines(outlines: Outline[]): Outline {
  const all: Outline = { calls: 0, prompts: 0, peak: 0, compactions: 0, started: 0, ended: 0, spark: [] }
  for (const outline of outlines) {
    all.calls += outline.calls
    all.prompts += outline.prompts
    all.compactions += outline.compactions
    all.peak = Math.max(all.peak, outline.peak)
    all.started = Math.min(all.started || outline.started, outline.started || all.started)
    all.ended = Math.max(all.ended, outline.ended)
  }
  // Each page gets points in proportion to its calls.
  const points = (outline: Outline): number => Math.ceil((outline.calls * SPARK_POINTS) / (all.calls || 1))
  all.spark = thin(
    outlines.flatMap((outline) => thin(outline.spark, points(outline))),
    SPARK_POINTS,
  )
  return all
}
