/**
 * Shortens a reply, a prompt or a plan. Each line has a weight, and all lines shrink together in proportion to it. So
 * the entries of a numbered list get shorter side by side, and none of them goes while plain prose stays.
 */
import { blocksOf, labelOf, written, type Block } from './blocks.ts'
import { passage } from './markdown.ts'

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
/** A longer heading says something even without the lines below it. */
const LEAD_IN_CHARS = 35
const SEARCH_STEPS = 11

const LEAVES_OPEN =
  /\b(?:recommend\w*|I['’]d|I (?:would|suggest|propose)|propos\w+|root cause|not (?:yet|done)|remain(?:s|ing)|still (?:needs?|fails?|open|to)|next (?:step|up)s?|what['’]s (?:left|next)|open (?:questions?|items?)|caveat|(?:could|did)(?: not|n['’]t)|blocked|untested|deferred)\b|^\W*next\b|추천|권장|제안|남은|다음 단계|おすすめ|推奨|提案|未対応|残り|次の|建[议議]|推[荐薦]|尚未|下一步/i
/** Claude opens many replies with a remark to itself, which says nothing of the outcome. */
const ASIDE =
  /(?<=^|[.!] )(?:Now I have|I now have|I have (?:all|everything|enough)|Let me|Now let me)\b[^.:\n]{0,100}[.:](?: |$)/gm
const SENTENCE_ENDS = /(?<!\b\d\d?|\be\.g|\bi\.e|\bvs)[.!?](?= )|[。！？]/g

const bytesOf = (text: string): number => Buffer.byteLength(text)
const charsIn = (text: string, bytes: number): number =>
  Math.floor((bytes * text.length) / (bytesOf(text) || 1))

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

/** Returns how a reply begins. Claude mostly puts the outcome first. */
export function openingOf(reply: string, bytes: number): string {
  const blocks = blocksOf(reply.replace(ASIDE, ''))
  let room = bytes
  const kept = blocks.map((block, at) => {
    const [whole, left] = [written(block), room]
    if (bytesOf(whole) <= left) {
      room -= bytesOf(whole) + 1
      return whole
    }
    // A block of code that does not fit is passed over.
    if (block.fence) return ''
    room = 0
    return left > FIRST_SENTENCE_BYTES.least || !at ? sentencesOf(whole, left) : ''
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
      if (fence) return 'code'
      if (/^\s/.test(text)) return 'nested'
      return blocks[at - 1]!.isHeading ? 'belowHeading' : 'plain'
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
  const shown = [...kept]
  for (let at = blocks.length - 2; at > 0; at--) {
    const [block, text] = [blocks[at]!, kept[at]!]
    const leadsIn = text.length < LEAD_IN_CHARS && (block.isHeading === true || /[:：]$/.test(text))
    if (leadsIn && !shown[at + 1] && !labelOf(block)) shown[at] = ''
  }
  return shown.reduce((all, text) => {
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
