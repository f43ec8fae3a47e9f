import { isFullCompaction, nextCall, type CompactionItem, type Item, type Timeline } from './timeline.ts'

export interface Residency {
  /** Returns the first call that no longer sent the item. So `leftAt(item) - item.call` calls sent it. */
  leftAt(item: Item): number
  /** Tells whether the user rewound past the item. */
  isAbandoned(item: Item): boolean
}

/** Returns the tool calls whose results these compactions emptied. */
export function emptiedBy(compactions: CompactionItem[], items: Item[]): Item[] {
  const emptied = new Set(compactions.flatMap(({ clearedTools }) => clearedTools))
  return items.filter((item) => item.kind === 'tool' && emptied.has(item.id))
}

/** Works out how long each item stayed in the context: until a compaction, a rewind, or the end. */
export function residencyOf(
  timeline: Pick<Timeline, 'calls' | 'items'>,
  callCount = nextCall(timeline),
): Residency {
  const { items } = timeline
  const first = items[0]?.n ?? 0
  const left = new Int32Array(items.length)
  const abandoned = new Uint8Array(items.length)
  const emptiedAt = new Map<string, number>()
  let end = callCount
  const rewinds: { from: number; call: number }[] = []

  for (let index = items.length - 1; index >= 0; index--) {
    const item = items[index]!
    while (rewinds.length && rewinds.at(-1)!.from > item.n) rewinds.pop()
    const rewound = rewinds.at(-1)
    const emptied = item.kind === 'tool' ? emptiedAt.get(item.id) : undefined
    left[index] = Math.max(item.call, Math.min(end, rewound?.call ?? end, emptied ?? end))
    if (rewound) abandoned[index] = 1

    if (item.kind === 'rewind') rewinds.push(item)
    // If the user rewound past a compaction, the items before it are still in the context.
    else if (isFullCompaction(item) && !rewound) end = item.call
    else if (item.kind === 'compaction') for (const id of item.clearedTools) emptiedAt.set(id, item.call)
  }
  return {
    leftAt: (item) => left[item.n - first]!,
    isAbandoned: (item) => abandoned[item.n - first] === 1,
  }
}
