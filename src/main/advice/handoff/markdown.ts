/**
 * Sets transcript text into Markdown so that it cannot end its own quotation. Secrets are masked before a text is
 * cut, because the plan is saved in the project and may be committed.
 */
import { ticksAround } from '../../../shared/markdown.ts'
import { excerpt } from '../../text/excerpt.ts'
import { maskSecrets } from '../../text/secrets.ts'
import { plain, plainExcerpt } from '../../text/terminal.ts'

/** Masking needs to see a secret whole, so this much more than will be shown is read. */
const MARGIN = 4000

export const safe = (text: string, most: number): string =>
  maskSecrets(plain(excerpt(text, most + MARGIN, most + MARGIN)))

export const line = (text: string, most: number): string => plainExcerpt(safe(text, most), most)

export function code(text: string, most: number): string {
  const shown = line(text, most)
  const ticks = ticksAround(shown, 1)
  return shown && (ticks.length > 1 ? `${ticks} ${shown} ${ticks}` : `\`${shown}\``)
}

/** Returns the start and the end of a passage, cut between lines or sentences where it can be. */
export function passage(text: string, most: number, shareOfStart = 0.75): string {
  const whole = safe(text, most)
    .trim()
    .replace(/\n\s*\n/g, '\n')
  if (whole.length <= most) return whole
  const start = whole.slice(0, Math.ceil(most * shareOfStart))
  const end = whole.slice(start.length - most - 1)
  const breaks = (part: string): number[] =>
    Array.from(part.matchAll(/\n|(?<!\d)[.!?] |[。！？]/g), ({ index }) => index + 1)
  const startCut = breaks(start).findLast((at) => at > start.length / 2) ?? start.search(/\s\S{0,30}$|$/)
  const endCut = breaks(end).find((at) => at < end.length / 2) ?? /^\S{0,30}\s/.exec(end)?.[0].length
  return [start.slice(0, startCut).trim(), '…', end.slice(endCut).trim()].join('\n').toWellFormed()
}

export const quoted = (text: string): string => text && text.replace(/…(?:\n…)+$/gm, '…').replace(/^/gm, '> ')

export const bullets = (lines: string[]): string =>
  [...new Set(lines)]
    .filter(Boolean)
    .map((each) => `- ${each}`)
    .join('\n')
