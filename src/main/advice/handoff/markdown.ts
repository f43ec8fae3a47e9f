/**
 * Sets transcript text into Markdown so that it cannot end its own quotation. Secrets are masked before a text is
 * cut, because the plan is saved in the project and may be committed.
 */
import { ticksAround } from '../../../shared/markdown.ts'
import { excerpt } from '../../text/excerpt.ts'
import { maskSecrets } from '../../text/secrets.ts'
import { plain, plainExcerpt } from '../../text/terminal.ts'
import { bytesOf, endsOf, firstWords } from './cuts.ts'

/** Masking needs to see a secret whole, so this much more than will be shown is read. */
const MARGIN = 4000
/** All of a long path but its last folder and its file. */
const LEADING_FOLDERS = /(?<![^\s"'=])[^\s"'=]{30,}(?=(?:[\\/][^\s\\/]+){2})/g

export const safe = (text: string, most: number): string =>
  maskSecrets(plain(excerpt(text, most + MARGIN, most + MARGIN)))

const flat = (text: string, most: number): string => plainExcerpt(safe(text, most), most + MARGIN)

const clipped = (text: string, most: number): string => firstWords(text, bytesOf(text.slice(0, most)))

/** Returns a text as one line of about `most` characters. */
export const line = (text: string, most: number): string => clipped(flat(text, most), most)

/** A long command or path loses its leading folders first, since a file's name says the most. */
export function code(text: string, most: number): string {
  const whole = flat(text, most)
  const shown = clipped(whole.length > most ? whole.replace(LEADING_FOLDERS, '…') : whole, most)
  const ticks = ticksAround(shown, 1)
  return shown && (ticks.length > 1 ? `${ticks} ${shown} ${ticks}` : `\`${shown}\``)
}

/** Returns the start and the end of a passage. When it is cut its fences go, since one of a pair might be cut out. */
export function passage(text: string, bytes: number): string {
  const whole = safe(text, bytes)
    .trim()
    .replace(/\n\s*\n/g, '\n')
  return endsOf(whole, bytes) === whole ? whole : endsOf(whole.replace(/^[ \t]*`{3,}\w*$\n?/gm, ''), bytes)
}

export const quoted = (text: string): string => text && text.replace(/…(?:\n…)+$/gm, '…').replace(/^/gm, '> ')

export const bullets = (lines: string[]): string =>
  [...new Set(lines)]
    .filter(Boolean)
    .map((each) => `- ${each}`)
    .join('\n')
