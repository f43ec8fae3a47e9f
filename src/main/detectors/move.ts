import { estimated } from '../../shared/content.ts'
import type { Move } from '../../shared/findings.ts'
import { callAt, isFullCompaction, nextCall, type Item, type Timeline } from '../analysis/timeline.ts'

/** What starting afresh just before `item` would have changed. */
export function moveAt(timeline: Timeline, item: Item, kind: Move['kind']): Move {
  const before = callAt(timeline, item.call - 1)
  const compaction = timeline.items.find((later) => later.n > item.n && isFullCompaction(later))
  return {
    kind,
    record: item.record,
    turn: item.turn,
    time: item.time,
    call: item.call,
    until: compaction?.call ?? nextCall(timeline),
    shed: estimated(Math.max(0, (before?.context ?? 0) - timeline.startup)),
    restart: estimated(timeline.startup),
    model: before?.model ?? '',
  }
}
