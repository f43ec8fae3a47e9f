import type { Place } from '../../../shared/results/conversation.ts'
import type { ThreadAddress } from '../../../shared/results/session.ts'
import { patternsOf, type Sought } from '../../../shared/sought.ts'
import { callAt, itemAt, recordsOf, type Item } from '../../analysis/timeline/timeline.ts'
import { Entries } from '../entries.ts'
import type { Scope } from '../scope.ts'
import type { ThreadTimeline } from '../held-thread.ts'
import { matchIn, textsOf } from './item-texts.ts'
import { callOf } from './open.ts'
import { ofCalls, ofItems, ofRecords, openPart } from './part.ts'

export interface Pointer {
  record?: string
  item?: number
  call?: number
}

const placeOf = (timeline: ThreadTimeline, item: Item): Place => ({
  item: item.n,
  call: callOf(timeline, item),
  turn: item.turn,
})

/** One line can make several items. A link to the line leads to the user's words, if it has any. */
function byRecord(items: Item[]): Map<string, Item> {
  const found = new Map<string, Item>()
  for (const item of items)
    for (const record of recordsOf(item))
      if (item.kind === 'prompt' || !found.has(record)) found.set(record, item)
  return found
}

/**
 * A finding in the middle of a run can point at a hook's output or a reminder. The link then leads to the nearest
 * work.
 */
function pastBookkeeping(items: Item[], item: Item): Item {
  if (item.kind !== 'note' || item.content !== 'hooks') return item
  const isWork = ({ kind }: Item): boolean => kind === 'prompt' || kind === 'tool'
  return items.findLast((other) => other.call === item.call && isWork(other)) ?? item
}

/** A call leads to what made it grow. */
function placeOfCall(timeline: ThreadTimeline, call: number): Place | null {
  const { items } = timeline
  const [previous, own] = [callAt(timeline, call - 1), callAt(timeline, call)]
  const arrived = items.filter((item) => item.call === call).sort((a, b) => b.tokens - a.tokens)
  const switched = previous && previous.model !== own?.model
  const command = arrived.find((item) => switched && item.kind === 'command' && item.name === '/model')
  const item = command ?? arrived[0] ?? items.find((later) => later.call > call)
  return item && own ? { item: item.n, call, turn: own.turn } : null
}

/** Finds a record, an item or a call. */
export function locate(
  scope: Scope,
  address: ThreadAddress,
  { record, item: n, call }: Pointer,
  sought?: Sought,
): Place | null {
  if (call !== undefined && n === undefined && record === undefined)
    return placeOfCall(openPart(scope, address, ofCalls([call])), call)
  const timeline = openPart(scope, address, record === undefined ? ofItems([n ?? 0]) : ofRecords([record]))
  const { items } = timeline
  const named =
    record === undefined
      ? itemAt(timeline, n ?? -1)
      : byRecord(items.filter((each) => recordsOf(each).includes(record))).get(record)
  if (!named) return null
  const item = record === undefined ? named : pastBookkeeping(items, named)
  const match = sought && matchIn(textsOf(new Entries(scope.store), timeline.file, item), patternsOf(sought))
  return { ...placeOf(timeline, item), match }
}

/** Returns the places of the records that are a finding's evidence. */
export function locateAll(scope: Scope, address: ThreadAddress, records: string[]): Place[] {
  const timeline = openPart(scope, address, ofRecords(records))
  const wanted = new Set(records)
  const found = byRecord(
    timeline.items.filter((item) => recordsOf(item).some((record) => wanted.has(record))),
  )
  return records.flatMap((record) =>
    found.has(record) ? [placeOf(timeline, pastBookkeeping(timeline.items, found.get(record)!))] : [],
  )
}
