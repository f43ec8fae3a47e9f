/** All the text of an item. The conversation shows these texts and find looks through them, so the two agree. */
import { stripVTControlCharacters } from 'node:util'
import type { Match, Slice } from '../../../shared/results/conversation.ts'
import type { Item } from '../../analysis/timeline/timeline.ts'
import type { Part, ToolUse } from '../../transcript/entry.ts'
import type { Entries } from '../entries.ts'
import { isShellOutput } from '../../analysis/timeline/row-codes.ts'

const SLICE_CHARS = 30_000
/** A slice runs on to the end of its last line, if that is within this many characters. */
const LINE_REACH = 1000
const MOST_FIELDS = 100
const MOST_EDITS = 200

/** The keys are `label`, `target`, `before N`, `after N`, `todos`, `field NAME` and `body`, in reading order. */
export type ItemTexts = Map<string, string>

export const FIELD = 'field '

/** Returns the part that an item shows as its body. For a tool, that is the result. */
export const bodyPart = (entries: Entries, file: number, item: Item): Part | undefined =>
  item.kind !== 'tool'
    ? entries.part(file, item.source)
    : item.result && entries.part(file, item.result.source)

export function toolUseOf(entries: Entries, file: number, item: Item): ToolUse | undefined {
  const part = item.kind === 'tool' ? entries.part(file, item.source) : undefined
  return part?.kind === 'tool-use' ? part : undefined
}

/** Writes a nested value as indented lines, without the quotes and escapes of JSON. */
function outlined(value: unknown, indent = ''): string {
  if (typeof value !== 'object' || value === null) return String(value)
  const lines = Array.isArray(value)
    ? value.map((each) => `- ${outlined(each, `${indent}  `)}`)
    : Object.entries(value).map(([name, each]) => {
        const gap = typeof each === 'object' && each !== null ? `\n${indent}  ` : ' '
        return `${name}:${gap}${outlined(each, `${indent}  `)}`
      })
  return lines.join(`\n${indent}`)
}

function inputTexts({ group, target, edits, todos, input }: ToolUse): [string, string][] {
  const hasOwnView = group === 'edit' || group === 'shell' || group === 'plan' || todos.length > 0
  return [
    ['target', target],
    ...edits.slice(0, MOST_EDITS).flatMap(({ before, after }, index): [string, string][] => [
      [`before ${index}`, before],
      [`after ${index}`, after],
    ]),
    ['todos', todos.map(({ text }) => text).join('\n')],
    ...Object.entries(hasOwnView ? {} : input)
      .filter(([, value]) => value !== target)
      .slice(0, MOST_FIELDS)
      .map(([name, value]): [string, string] => [FIELD + name, outlined(value)]),
  ]
}

function labelOf(item: Item): string {
  if (item.kind === 'note') return `${item.origin} ${item.text}`.trim()
  return 'name' in item ? item.name : ''
}

export function textsOf(
  entries: Entries,
  file: number,
  item: Item,
  use = toolUseOf(entries, file, item),
): ItemTexts {
  if (item.kind === 'compaction' || item.kind === 'rewind') return new Map()
  const body = bodyPart(entries, file, item)
  const text = body && 'text' in body ? stripVTControlCharacters(body.text) : ''
  return new Map([
    ['label', labelOf(item)],
    ...(use ? inputTexts(use) : []),
    ['body', isShellOutput(item) ? text.replace(/<\/?bash-std(?:out|err)>/g, '\n').trim() : text],
  ])
}

function sliceStart(text: string, slice: number): number {
  const from = slice * SLICE_CHARS
  return from && from + text.slice(from, from + LINE_REACH).indexOf('\n') + 1
}

export function sliceOf(text: string, slice: number): Slice {
  const most = Math.max(1, Math.ceil(text.length / SLICE_CHARS))
  return {
    text: text.slice(sliceStart(text, slice), sliceStart(text, slice + 1)),
    count: most > 1 && sliceStart(text, most - 1) >= text.length ? most - 1 : most,
  }
}

export function matchIn(texts: ItemTexts, patterns: RegExp[]): Match | undefined {
  for (const pattern of patterns) {
    for (const [of, text] of texts) {
      const [found] = text.matchAll(pattern)
      if (!found) continue
      const slice = Math.floor(found.index / SLICE_CHARS)
      const end = found.index + found[0].length
      return { of, end, slice: found.index < sliceStart(text, slice) ? slice - 1 : slice }
    }
  }
  return undefined
}
