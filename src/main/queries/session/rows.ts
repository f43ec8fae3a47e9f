import type { Clipped, ConversationRow, Slice } from '../../../shared/results/conversation.ts'
import type { ThreadAddress } from '../../../shared/results/session.ts'
import { UserError } from '../../../shared/user-error.ts'
import { itemAt, type Item } from '../../analysis/timeline/timeline.ts'
import { Entries } from '../entries.ts'
import type { Scope } from '../scope.ts'
import type { ThreadTimeline } from '../held-thread.ts'
import { bodyPart, FIELD, sliceOf, textsOf, toolUseOf } from './item-texts.ts'
import { callOf } from './open.ts'
import { ofItems, openPart } from './part.ts'

/** A row brings this many characters of each text. The rest comes in slices, when it is asked for. */
const ROW_CHARS = { body: 8000, input: 8000 }
/** A browser draws these without running anything. SVG is left out on purpose. */
const IMAGE_TYPES = /^image\/(?:png|jpeg|gif|webp)$/

export function rowOf(
  entries: Entries,
  timeline: ThreadTimeline,
  item: Item,
  mostChars = ROW_CHARS,
): ConversationRow {
  const { n, record, kind, turn, time, content, tokens } = item
  const use = toolUseOf(entries, timeline.file, item)
  const texts = textsOf(entries, timeline.file, item, use)
  const clip = (of: string): Clipped => {
    const text = texts.get(of) ?? ''
    return { of, text: text.slice(0, of === 'body' ? mostChars.body : mostChars.input), length: text.length }
  }
  const keys = (prefix: string): string[] => [...texts.keys()].filter((key) => key.startsWith(prefix))

  const row: ConversationRow = {
    item: n,
    record,
    kind,
    call: callOf(timeline, item),
    turn,
    time,
    content,
    tokens,
    abandoned: timeline.residency.isAbandoned(item),
    body: clip('body'),
    label: texts.get('label') ?? '',
    images: item.kind === 'tool' ? (item.result?.images ?? 0) : Number(kind === 'image'),
  }
  if (item.kind === 'prompt') row.route = item.route
  if (item.kind === 'compaction') row.trigger = item.trigger
  if (item.kind === 'tool') {
    row.tool = {
      name: item.name,
      group: item.group,
      target: clip('target'),
      path: item.path ?? '',
      fields: keys(FIELD).map((key) => [key.slice(FIELD.length), clip(key)]),
      edits: keys('before ').map((key, index) => ({ before: clip(key), after: clip(`after ${index}`) })),
      todos: use?.todos ?? [],
      finished: item.result !== undefined,
      failure: item.result?.failure?.line ?? null,
      halt: item.result?.halt ?? null,
    }
  }
  return row
}

export function conversationRows(scope: Scope, address: ThreadAddress, wanted: number[]): ConversationRow[] {
  const timeline = openPart(scope, address, ofItems(wanted))
  const entries = new Entries(scope.store)
  return wanted.flatMap((n) => itemAt(timeline, n) ?? []).map((item) => rowOf(entries, timeline, item))
}

function openItem(scope: Scope, address: ThreadAddress, n: number): [Entries, file: number, Item] {
  const timeline = openPart(scope, address, ofItems([n]))
  const item = itemAt(timeline, n)
  if (item) return [new Entries(scope.store), timeline.file, item]
  throw new UserError('missing', {
    en: 'The conversation has no such item.',
    ko: '대화에 해당 항목이 없습니다.',
  })
}

export const textSlice = (
  scope: Scope,
  address: ThreadAddress,
  n: number,
  of: string,
  slice: number,
): Slice => sliceOf(textsOf(...openItem(scope, address, n)).get(of) ?? '', slice)

/** Returns each image as a data address, or null where the attachment is not a picture. */
export function imagesOf(scope: Scope, address: ThreadAddress, n: number): (string | null)[] {
  const part = bodyPart(...openItem(scope, address, n))
  const images = part?.kind === 'image' ? [part] : part?.kind === 'tool-result' ? part.images : []
  return images.map(({ mediaType, base64 }) =>
    IMAGE_TYPES.test(mediaType) && base64 ? `data:${mediaType};base64,${base64}` : null,
  )
}
