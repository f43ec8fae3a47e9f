import { stripVTControlCharacters, styleText } from 'node:util'

// eslint-disable-next-line no-control-regex -- these are what it removes
const CONTROLS = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g

/** Transcript text with nothing left in it that a terminal would act on. */
export const plain = (text: string): string => stripVTControlCharacters(text).replace(CONTROLS, '')

export const plainLine = (text: string): string => plain(text).replace(/\s+/g, ' ').trim()

/** Colours only a terminal, and honours NO_COLOR. */
export const style = (format: Parameters<typeof styleText>[0], text: string): string =>
  styleText(format, text, { stream: process.stdout })

export function print(text: string): void {
  process.stdout.write(`${text}\n`)
}

/** JSON escapes the C0 controls itself, but not the others that terminals obey. */
export function printJson(value: unknown): void {
  print(
    JSON.stringify(value).replace(
      CONTROLS,
      (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
    ),
  )
}

export function warn(text: string): void {
  process.stderr.write(`tidemark: ${plain(text)}\n`)
}
