/**
 * Shortens a reply, a prompt or a plan. Each line has a weight, and all lines shrink together in proportion to it. So
 * the entries of a numbered list get shorter side by side, and none of them goes while plain prose stays.
 */
import { passage, safe } from './markdown.ts'

const IN_MESSAGE = {
  closing: 8,
  chosen: 8,
  opening: 5,
  numberedHeading: 4,
  numbered: 3,
  leftOpen: 3,
  heading: 2,
  numberedRow: 1.5,
  belowHeading: 1.4,
  plain: 1,
  nested: 0.6,
  code: 0.5,
}
/** A plan's steps are its headings. Its numbered lists are details, and it ends with how to verify it. */
const IN_PLAN = {
  ...IN_MESSAGE,
  closing: 0.5,
  heading: 3,
  numbered: 0.8,
  numberedRow: 0.5,
  leftOpen: 1,
  belowHeading: 2.5,
}
type Weights = typeof IN_MESSAGE

/** A line is quoted once it has room for its first sentence. Lengths are in UTF-8 bytes, so that they suit Korean too. */
const FIRST_SENTENCE_BYTES = { least: 90, most: 220 }
/** With less room than this, a reply's opening says more than its outline. */
export const LEAST_GIST_BYTES = 330
/** Of a longer text, only the two ends are looked at. */
const MOST_CHARS = 12_000
/** A longer heading says something even without the lines below it. */
const LEAD_IN_CHARS = 35
const SEARCH_STEPS = 11

/** A rule, a banner's frame, or the line under a table's head. */
const DECORATION = /^[\s|:=*_\u2500-\u259f-]*$/
const NUMBERED =
  /^(?:#+ |\| ?|[-*] )?[^\p{L}\d\s]{0,3} ?(?:(?:option|方案|案) ?|\p{L}{2,12} (?=#?\d))?#?([A-Z]?\d\d?[a-z]?|[A-Fa-f])(?:[.):：](?!\d)| ?\|| [—–(-])/iu
const HEADING = /^(?:#+ |\*\*[^*]+\*\*[:：]?$)/
const LEAVES_OPEN =
  /\b(?:recommend\w*|I['’]d|I (?:would|suggest|propose)|propos\w+|root cause|not (?:yet|done)|remain(?:s|ing)|still (?:needs?|fails?|open|to)|next (?:step|up)s?|what['’]s (?:left|next)|open (?:questions?|items?)|caveat|(?:could|did)(?: not|n['’]t)|blocked|untested|deferred)\b|^\W*next\b|추천|권장|제안|남은|다음 단계|おすすめ|推奨|提案|未対応|残り|次の|建[议議]|推[荐薦]|尚未|下一步/i
const FENCE = /^\s*(`{3,})[^`]*$/
/** A line break in the middle of a sentence, from a reply that was wrapped at a fixed width. */
const WRAP = /(?<=^(?![#|]).{70,130}[\p{L},])\n *(?=\p{Ll}+[ ,.])/gmu
/** A lesson for the user that one of Claude Code's output styles adds to a reply. */
const INSIGHT = /^`?★ Insight[^]{0,3000}?^`?─{5,}`?$/gm
/** The address of a link whose text already names an issue, a pull request or a file. */
const NEEDLESS_LINK = /\[([^\]\n]{0,80}(?:#\d+|\.\w{1,4}\b)[^\]\n]{0,20})\]\([^)\s]+\)/g
const CODE_OR_BOLD = /(`[^`\n]+`)|(?<![\w/*])\*\*(?![\s/])(.+?)\*\*/g
/** Claude opens many replies with a remark to itself, which says nothing of the outcome. */
const ASIDE =
  /(?<=^|[.!] )(?:Now I have|I now have|I have (?:all|everything|enough)|Let me|Now let me)\b[^.:\n]{0,100}[.:]\s+/g
const SENTENCE_ENDS = /(?<!\b\d\d?|\be\.g|\bi\.e|\bvs)[.!?](?= )|[。！？]/g

/** A line of prose, or a whole block of code. */
interface Block {
  text: string
  fence?: string
  isHeading?: boolean
}

const bytesOf = (text: string): number => Buffer.byteLength(text)
const charsIn = (text: string, bytes: number): number =>
  Math.floor((bytes * text.length) / (bytesOf(text) || 1))

function blocksOf(text: string): Block[] {
  const runs: { lines: string[]; fence?: string }[] = [{ lines: [] }]
  for (const each of safe(text, MOST_CHARS).replace(INSIGHT, '').split(/\r?\n/)) {
    const [run, fence] = [runs.at(-1)!, FENCE.exec(each)?.[1]]
    if (fence && !run.fence) runs.push({ lines: [], fence })
    else if (run.fence && each.trim() === fence && fence.length >= run.fence.length) runs.push({ lines: [] })
    else run.lines.push(each.trimEnd())
  }
  return runs.flatMap(({ lines, fence }): Block[] => {
    if (fence) return lines.some(Boolean) ? [{ text: lines.filter(Boolean).join('\n'), fence }] : []
    return lines
      .join('\n')
      .replace(WRAP, ' ')
      .replace(NEEDLESS_LINK, '$1')
      .split('\n')
      .filter((each) => !DECORATION.test(each))
      .map((each) => ({
        text: each.replace(CODE_OR_BOLD, '$1$2').replace(/(?<=\S) {2,}/g, ' '),
        isHeading: HEADING.test(each),
      }))
  })
}

const labelOf = ({ text, fence }: Block): string | undefined =>
  fence ? undefined : NUMBERED.exec(text)?.[1]?.toLowerCase()

/** Returns the numbers and letters that a text gives to its options, steps or findings. */
export const labelsIn = (text: string): string[] => blocksOf(text).flatMap((block) => labelOf(block) ?? [])

/** Returns the numbers and letters with which a prompt may point into a list, as "fix 2 and B3" does. */
export const pointersIn = (prompt: string): string[] =>
  Array.from(
    prompt
      .slice(0, 400)
      .matchAll(/(?<![\w.:-]|# |Image #)(?:[A-Za-z]?\d\d?[a-z]?|[B-F]|(?<=^|\()[a-f])(?![\w']|[.:-]\w)/g),
    ([label]) => label.toLowerCase(),
  )

/** Shortens a line to whole sentences, or else to whole words. */
function sentencesOf(text: string, bytes: number): string {
  if (bytesOf(text) <= bytes) return text
  const start = text.slice(0, charsIn(text, bytes))
  const last = [...start.matchAll(SENTENCE_ENDS)].at(-1)
  const kept =
    last && last.index > start.length / 2.5
      ? start.slice(0, last.index + 1)
      : start.replace(/\s\S{0,25}$/, '')
  // Half a name in backticks would look like a whole one.
  return `${kept.trimEnd()}${kept.split('`').length % 2 ? ' …' : '…`'}`.toWellFormed()
}

const written = ({ text, fence }: Block): string => (fence ? [fence, text, fence].join('\n') : text)

/** Returns how a reply begins. Claude mostly puts the outcome first. */
export function openingOf(reply: string, bytes: number): string {
  const blocks = blocksOf(reply.replace(ASIDE, ''))
  let room = bytes
  const kept = blocks.map((block, at) => {
    const fits = bytesOf(written(block)) <= room
    const text = fits
      ? written(block)
      : !block.fence && room > (at ? FIRST_SENTENCE_BYTES.least : 0)
        ? sentencesOf(block.text, room)
        : ''
    // A block of code that does not fit is passed over.
    room = fits ? room - bytesOf(text) - 1 : block.fence ? room : 0
    return text
  })
  return joined(blocks, kept)
}

function weightsOf(blocks: Block[], chosen: string[], weight: Weights): number[] {
  let isUnderOpenHeading = false
  return blocks.map((block, at) => {
    const { text, fence, isHeading } = block
    const [label, fromEnd] = [labelOf(block), blocks.length - 1 - at]
    const leavesOpen = !fence && (LEAVES_OPEN.test(text) || /[?？]$/.test(text))
    if (isHeading || /^\S.{0,50}[:：]$/.test(text)) isUnderOpenHeading = leavesOpen
    const rank = (): keyof Weights => {
      if (!fromEnd && (leavesOpen || !(label ?? /^\s*[-*|] /.test(text)))) return 'closing'
      if (label && chosen.includes(label)) return 'chosen'
      if (!at) return 'opening'
      if (label) return isHeading ? 'numberedHeading' : text.startsWith('|') ? 'numberedRow' : 'numbered'
      if (leavesOpen || (isUnderOpenHeading && !fence)) return 'leftOpen'
      if (isHeading) return 'heading'
      return fence
        ? 'code'
        : /^\s/.test(text)
          ? 'nested'
          : blocks[at - 1]!.isHeading
            ? 'belowHeading'
            : 'plain'
    }
    // Of two lines of prose, the one nearer to an end of the text stays longer.
    return weight[rank()] * (label ? 1 : 1 + 1 / (1 + Math.min(at, fromEnd)))
  })
}

/** Returns as much of a block as fits, or nothing if that would be too little to understand. */
function cutTo(block: Block, bytes: number, place: 'first' | 'last' | 'between'): string {
  const { text, fence } = block
  const { least, most } = FIRST_SENTENCE_BYTES
  const firstSentence = bytesOf(text.split(SENTENCE_ENDS, 1)[0]!) + 2
  const mayBeCut = place !== 'between' || labelOf(block)
  if (bytes < (mayBeCut ? least * 0.6 : Math.min(most, Math.max(least, firstSentence)))) return ''
  if (fence) return [fence, passage(text, charsIn(text, bytes)), fence].join('\n')
  return place === 'last' && !labelOf(block) && bytesOf(text) > bytes
    ? passage(text, charsIn(text, bytes), 0.5).replaceAll('\n', ' ')
    : sentencesOf(text, bytes)
}

/** Joins the blocks that are left, and marks each gap. A heading goes with what was below it. */
function joined(blocks: Block[], kept: string[]): string {
  const isOrphan = (at: number): boolean =>
    at < blocks.length - 1 &&
    !labelOf(blocks[at]!) &&
    kept[at]!.length < LEAD_IN_CHARS &&
    (/[:：]$/.test(kept[at]!) || !!blocks[at]!.isHeading) &&
    (!kept[at + 1] || isOrphan(at + 1))
  return kept
    .map((text, at) => (at && isOrphan(at) ? '' : text))
    .reduce((all, text) => {
      if (text) return all ? `${all}\n${text}` : text
      return all.endsWith('…') ? all : `${all}${all.endsWith('```') ? '\n' : all && ' '}…`
    }, '')
}

function shortened(text: string, bytes: number, weight: Weights, chosen: string[]): string {
  const blocks = blocksOf(text)
  const whole = blocks.map(written).join('\n')
  if (bytesOf(whole) <= bytes) return whole
  const weights = weightsOf(blocks, chosen, weight)
  let [best, low, high] = ['', 0, bytes]
  for (let step = 0; step < SEARCH_STEPS; step++) {
    const share = (low + high) / 2
    const kept = blocks.map((block, at) =>
      cutTo(block, share * weights[at]!, at === blocks.length - 1 ? 'last' : at ? 'between' : 'first'),
    )
    const gist = joined(blocks, kept)
    if (bytesOf(gist) > bytes) high = share
    else [best, low] = [gist, share]
  }
  // A text of very many like lines has no outline, and its two ends say more.
  return bytesOf(best) > bytes / 2.5 ? best : endsOf(whole, bytes)
}

/** Returns the start and the end of a text. Fences go, since one of a pair might be cut out. */
export function endsOf(text: string, bytes: number): string {
  const chars = charsIn(text, bytes)
  return passage(text.length > chars ? text.replace(/^[ \t]*`{3,}\w*$/gm, '') : text, chars, 0.65)
}

/** `chosen` are the labels that later prompts name. Their entries keep the most. */
export const gistOf = (message: string, bytes: number, chosen: string[] = []): string =>
  shortened(message, bytes, IN_MESSAGE, chosen)

export const outlineOf = (plan: string, bytes: number): string => shortened(plan, bytes, IN_PLAN, [])
