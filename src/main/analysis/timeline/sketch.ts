/**
 * What a session's screen needs of all of a thread: the chart, the conversation's outline, and the tools that started
 * subagents. Each finished page keeps a thinned sketch, so that a session of 2 GB is shown without reading its pages.
 */
import type { Drop } from '../../../shared/results/session.ts'
import { oneLine } from '../../text/excerpt.ts'
import { rowCodeOf } from './row-codes.ts'
import {
  callAt,
  isFullCompaction,
  type Call,
  type Item,
  type Page,
  type Timeline,
  type ToolItem,
} from './timeline.ts'

/** A thinned sketch has the lowest and the highest of every so many calls. */
export const SKETCH_STEP = 50

export type Mark = [item: number, call: number]

/** An item at which a chapter can begin or end. */
export type Landmark = Pick<Item, 'n' | 'call' | 'turn'> &
  ({ kind: 'commit' | 'compaction' } | { kind: 'prompt'; record: string; title: string })

const TITLE_CHARS = 100

export interface Sketch {
  /** The calls are in order. */
  calls: Call[]
  /** The time of every call, also of those that were thinned out. */
  times: number[]
  drops: Drop[]
  prompts: Mark[]
  failures: Mark[]
  agentTools: ToolItem[]
  /** One letter for each item. */
  rowCodes: string
  landmarks: Landmark[]
  /** The compactions and rewinds. */
  cuts: Item[]
  /** How many items and calls each of the joined sketches has. */
  pageItems: number[]
  pageCalls: number[]
}

/** Returns the first call that sent an item. A reply, and a tool with no result yet, belong to the call that wrote them. */
export function shownAt(item: Item): number {
  const written = item.kind === 'reply' || item.kind === 'thinking' || (item.kind === 'tool' && !item.result)
  return Math.max(0, item.call - Number(written))
}

function landmarkOf(item: Item): Landmark | undefined {
  const { n, call, turn, record } = item
  if (item.kind === 'prompt')
    return { kind: 'prompt', n, call, turn, record, title: oneLine(item.text, TITLE_CHARS) }
  if (item.kind === 'tool' && item.result?.committed) return { kind: 'commit', n, call, turn }
  return isFullCompaction(item) ? { kind: 'compaction', n, call, turn } : undefined
}

/** Sketches a part of a timeline, with all its calls. */
export function sketchOf({ calls, items }: Omit<Page, 'n'>, timeline: Pick<Timeline, 'calls'>): Sketch {
  const times = calls.map(({ time }) => time)
  const sketch: Sketch = {
    calls,
    times,
    drops: [],
    prompts: [],
    failures: [],
    agentTools: [],
    rowCodes: items.map(rowCodeOf).join(''),
    landmarks: [],
    cuts: [],
    pageItems: [items.length],
    pageCalls: [calls.length],
  }
  for (const item of items) {
    const landmark = landmarkOf(item)
    if (landmark) sketch.landmarks.push(landmark)
    if (item.kind === 'compaction' || item.kind === 'rewind') sketch.cuts.push(item)
    if (item.kind === 'prompt') sketch.prompts.push([item.n, shownAt(item)])
    if (item.kind === 'tool' && item.result?.failure) sketch.failures.push([item.n, shownAt(item)])
    if (item.kind === 'tool' && item.group === 'agent') sketch.agentTools.push(item)
    if (item.kind !== 'compaction') continue
    const { call, time, trigger, before } = item
    const after = callAt(timeline, call)?.context ?? null
    sketch.drops.push({ call, time, item: item.n, cause: trigger, before, after })
  }
  for (const { n, time, drop, context } of calls) {
    if (!drop || drop === 'compaction') continue
    const before = callAt(timeline, n - 1)?.context ?? 0
    sketch.drops.push({ call: n, time, item: null, cause: drop, before, after: context })
  }
  return sketch
}

/** The first and the last call, and the lowest and the highest of each group. So no peak or fall is lost. */
export function extremesOf(calls: Call[], groupOf: (call: Call) => unknown): Call[] {
  const groups = [...Map.groupBy(calls, groupOf).values()]
  const kept = new Set([
    ...calls.slice(0, 1),
    ...groups.map((group) => group.reduce((low, call) => (call.context < low.context ? call : low))),
    ...groups.map((group) => group.reduce((high, call) => (call.context > high.context ? call : high))),
    ...calls.slice(-1),
  ])
  return [...kept].sort((a, b) => a.n - b.n)
}

/** Each model keeps its own extremes, because its window is judged by its largest context. */
export const thinned = (sketch: Sketch): Sketch => ({
  ...sketch,
  calls: extremesOf(sketch.calls, ({ n, model }) => `${Math.floor(n / SKETCH_STEP)} ${model}`),
})

export function joinSketches(sketches: Sketch[]): Sketch {
  const all = <Part extends Exclude<keyof Sketch, 'rowCodes'>>(part: Part): Sketch[Part] =>
    ([] as unknown[]).concat(...sketches.map((sketch) => sketch[part])) as Sketch[Part]
  return {
    calls: all('calls'),
    times: all('times'),
    drops: all('drops'),
    prompts: all('prompts'),
    failures: all('failures'),
    agentTools: all('agentTools'),
    rowCodes: sketches.map(({ rowCodes }) => rowCodes).join(''),
    landmarks: all('landmarks'),
    cuts: all('cuts'),
    pageItems: all('pageItems'),
    pageCalls: all('pageCalls'),
  }
}
