import type { ItemBrief, ThreadAddress } from '../../../shared/results/session.ts'
import { oneLine } from '../../text/excerpt.ts'
import { shownAt } from '../../analysis/timeline/sketch.ts'
import type { Item } from '../../analysis/timeline/timeline.ts'
import type { ThreadTimeline } from '../held-thread.ts'
import type { Scope } from '../scope.ts'
import { findSession } from '../sessions.ts'
import { loadTimeline } from '../timeline.ts'

export const openThread = (scope: Scope, { id, agent }: ThreadAddress): ThreadTimeline =>
  loadTimeline(scope.store, findSession(scope, id), agent)

/** Returns the call that an item is shown at, which is the last one if the next has not been made yet. */
export const callOf = ({ callCount }: ThreadTimeline, item: Item): number =>
  Math.max(0, Math.min(shownAt(item), callCount - 1))

export const briefOf = (item: Item): ItemBrief => ({
  item: item.n,
  call: item.call,
  turn: item.turn,
  kind: item.kind,
  content: item.content,
  name: item.kind === 'note' ? item.origin : 'name' in item ? item.name : '',
  text: oneLine(item.text, 200),
  tokens: item.tokens,
})
