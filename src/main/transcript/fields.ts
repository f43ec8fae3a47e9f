/** These functions read fields that may be missing or of the wrong type. In that case they return an empty value. */

export type Raw = Record<string, unknown>

const NOTHING: Raw = Object.freeze({})
const MOST_TOKENS = 1e10
const EARLIEST = Date.UTC(2020, 0, 1)
const LATEST = Date.UTC(2100, 0, 1)

export const isObject = (value: unknown): value is Raw =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

export const object = (value: unknown): Raw => (isObject(value) ? value : NOTHING)
export const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])
export const text = (value: unknown): string => (typeof value === 'string' ? value : '')
export const texts = (value: unknown): string[] => list(value).map(text).filter(Boolean)

/** Reads an id or a name. The result is short and valid Unicode, so that SQLite returns it unchanged. */
export const name = (value: unknown): string => text(value).slice(0, 4096).toWellFormed()

export const count = (value: unknown): number =>
  typeof value === 'number' && value > 0 && value < MOST_TOKENS ? Math.floor(value) : 0

export function instant(value: unknown): number {
  const time = typeof value === 'string' ? Date.parse(value) : NaN
  return time >= EARLIEST && time < LATEST ? time : 0
}

/** Returns the blocks of a `content` field. Read each with `object`. */
export const blocksOf = (content: unknown): unknown[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : list(content)

/** Returns the text of a `content` field, which is a string or a list of blocks. */
export function contentText(content: unknown): string {
  if (typeof content === 'string') return content
  return list(content)
    .map((block) => text(block) || text(object(block).text))
    .filter(Boolean)
    .join('\n')
}

/** Returns the text between `<tag>` and `</tag>`. */
export function tagged(source: string, tag: string): string {
  const start = source.indexOf(`<${tag}>`)
  if (start < 0) return ''
  const end = source.indexOf(`</${tag}>`, start)
  return source.slice(start + tag.length + 2, end < 0 ? undefined : end).trim()
}

/** Estimates the length of a value's JSON without the cost of writing it. */
export function jsonLength(value: unknown, depth = 0): number {
  if (typeof value === 'string') return value.length + 2
  if (typeof value !== 'object' || value === null || depth > 12) return 4
  let length = 2
  if (Array.isArray(value)) for (const each of value) length += 1 + jsonLength(each, depth + 1)
  else
    for (const key of Object.keys(value))
      length += key.length + 4 + jsonLength((value as Raw)[key], depth + 1)
  return length
}
