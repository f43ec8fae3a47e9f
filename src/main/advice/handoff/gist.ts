/**
 * Shortens one of Claude's replies. Its opening and its closing are not enough: the options, the recommendation and
 * what is still open are usually in the middle. So the lines that carry those are kept between the two ends.
 */
import { line, passage, safe } from './markdown.ts'

const SHARE = { opening: 0.2, closing: 0.35, lastLine: 0.55 }
const MIDDLE_LINE_CHARS = { chosen: 320, other: 170 }
/** With less room than this, the two ends alone say more. */
export const LEAST_GIST_CHARS = 400

/** A rule, a banner's frame, or the line under a table's head. */
const DECORATION = /^[\s|:=*_\u2500-\u259f-]*$/
const NUMBERED = /^(?:#+ |\| ?)?\**(?:option |方案|案)?([\dA-D]\d?)\**(?:[.):：]| ?\|| [—–-])/i
const HEADING = /^(?:#+ |\*\*[^*]+\*\*)/
const LEAVES_OPEN =
  /\b(?:recommend\w*|I['’]d|I (?:would|suggest|propose)|propos\w+|root cause|the fix|not yet|remain(?:s|ing)|still (?:needs?|fails?|open|to)|next (?:step|up)s?|caveat|(?:could|did)(?: not|n['’]t)|blocked|untested)\b|추천|권장|제안|남은|おすすめ|推奨|提案|未対応|残り|建[议議]|推[荐薦]|尚未/i

/** A line break in the middle of a sentence, from a reply that was wrapped at a fixed width. */
const WRAP = /(?<=^(?![#|]).{70,130}[\p{L},])\n(?=\p{Ll}+[ ,.])/gmu

/** A lesson for the user that one of Claude Code's output styles adds to a reply. */
const INSIGHT = /^`?★ Insight[^]{0,3000}?^`?─{5,}`?$/gm
/** The address of a link whose text already names an issue, a pull request or a file. */
const NEEDLESS_LINK = /\[([^\]\n]{0,80}(?:#\d+|\.\w{1,4}\b)[^\]\n]{0,20})\]\([^)\s]+\)/g
const SENTENCE_ENDS = /(?<!\b\d|\be\.g|\bi\.e)[.!?]\**(?= )|[。！？]/g

export const undecorated = (text: string): string[] =>
  text
    .split(/(```[^]*?```)/)
    .map((part, at) => (at % 2 ? part : part.replace(WRAP, ' ').replace(INSIGHT, '')))
    .join('')
    .split('\n')
    .filter((each) => !DECORATION.test(each))

const linesOf = (reply: string, most: number): string[] =>
  undecorated(safe(reply, most).replace(NEEDLESS_LINK, '$1'))

/** Shortens a line to whole sentences, unless that would waste most of the room. */
function sentencesOf(text: string, most: number): string {
  if (text.length <= most) return text
  const last = [...text.slice(0, most).matchAll(SENTENCE_ENDS)].at(-1)
  return last && last.index > most / 3 ? `${text.slice(0, last.index + last[0].length)} …` : line(text, most)
}

/** Returns how a reply begins, on one line. Claude mostly puts the outcome first. */
export const openingOf = (reply: string, most: number): string =>
  sentencesOf(
    linesOf(reply, most)
      .filter((each) => !/^\s*(?:```|\|)/.test(each))
      .map((each) =>
        each
          .replace(/^#+ (.*?)[.:!]?$/, '$1:')
          .replaceAll('**', '')
          .trim(),
      )
      .join(' '),
    most,
  )

const isBareHeading = (text: string): boolean => text.length <= 40 && /^#+ |^\*\*[^*]+\*\*:?$/.test(text)

/** `answer` is what the user said to the reply. The options that it names by number come before all else. */
export function gistOf(reply: string, most: number, answer = ''): string {
  const lines = linesOf(reply, most)
  const whole = lines.join('\n')
  if (whole.length <= most || most < LEAST_GIST_CHARS) return passage(whole, most, 0.5)

  const kept = new Map<number, string>()
  let room = most
  const keep = (at: number, text: string): void => {
    if (kept.has(at) || text.length + 3 > room) return
    kept.set(at, text)
    room -= text.length + 3
  }
  const keepWhileRoom = (order: number[], chars: number): void => {
    const least = room - chars
    for (const at of order) {
      if (!kept.has(at) && room - lines[at]!.length - 3 < least) return
      keep(at, lines[at]!)
    }
  }
  const forward = lines.map((_, at) => at)
  const backward = forward.toReversed()
  keep(backward[0]!, passage(lines.at(-1)!, Math.ceil(most * SHARE.lastLine), 0.4))
  keepWhileRoom(backward, most * SHARE.closing - (most - room))
  keep(0, sentencesOf(lines[0]!, Math.ceil(most * SHARE.opening)))
  keepWhileRoom(forward, most * SHARE.opening - lines[0]!.length)

  let inCode = false
  const prose = forward.filter((at) => (/^\s*```/.test(lines[at]!) ? ((inCode = !inCode), false) : !inCode))
  const chosen = new Set(answer.match(/\b(?:\d\d?|[A-D])\b/g))
  const keepMatching = (wanted: (text: string) => boolean, chars: number): void => {
    for (const at of prose.filter((each) => wanted(lines[each]!))) keep(at, sentencesOf(lines[at]!, chars))
  }
  keepMatching((text) => chosen.has(NUMBERED.exec(text)?.[1] ?? ''), MIDDLE_LINE_CHARS.chosen)
  keepMatching((text) => LEAVES_OPEN.test(text) && !text.startsWith('#'), MIDDLE_LINE_CHARS.chosen)
  keepMatching((text) => NUMBERED.test(text), MIDDLE_LINE_CHARS.other)
  // A bare heading says nothing without the line below it.
  keepMatching((text) => HEADING.test(text) && text.length > 40, MIDDLE_LINE_CHARS.other)
  keepWhileRoom(forward, room / 2)
  keepWhileRoom(backward, room)
  return [...kept]
    .filter(([at, text]) => !at || kept.has(at + 1) || at === lines.length - 1 || !isBareHeading(text))
    .sort(([a], [b]) => a - b)
    .flatMap(([at, text]) => (at && !kept.has(at - 1) ? ['…', text] : text))
    .join('\n')
}
