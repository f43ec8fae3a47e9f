import { styleText } from 'node:util'
import { CONTROLS, plain } from '../../analysis/plain.ts'

export { plain, plainLine } from '../../analysis/plain.ts'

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
