/**
 * Shortens a reply, a prompt or a plan. Each line has a weight, and all lines shrink together in proportion to it. So
 * the entries of a numbered list get shorter side by side, and none of them goes while plain prose stays.
 */
import { blocksOf, labelOf, written, type Block } from './blocks.ts'
import { bytesOf, endsOf, sentencesIn, SLACK, startOf } from './cuts.ts'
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

/** A line is quoted once it has room for its first sentence. */
const FIRST_SENTENCE_BYTES = { least: 90, most: 220 }
/** With less room than this, a reply's opening says more than its outline. */
export const LEAST_GIST_BYTES = 330
/** With less room than this, a list's entries would be stubs, so some are kept readable and the others go. */
const WHOLE_LIST_BYTES = 620
/** A longer heading or lead-in says something even without the lines below it. */
const LEAD_IN_CHARS = { message: 70, plan: 35 }
const SEARCH_STEPS = 11

const LEAVES_OPEN =
  /\b(?:recommend\w*|I['’]d|I (?:would|suggest|propose)|propos\w+|root cause|not (?:yet|done)|remain(?:s|ing)|still (?:needs?|fails?|open|to)|next (?:step|up)s?|what['’]s (?:left|next)|open (?:questions?|items?)|caveat|(?:could|did)(?: not|n['’]t)|blocked|untested|deferred|reverted|uncommitted|(?:not|nothing) pushed)\b|^\W*next\b|추천|권장|제안|남은|다음 단계|おすすめ|推奨|提案|未対応|残り|次の|建[议議]|推[荐薦]|尚未|下一步/i
/** Without such a line, "Open this in your browser:" is of no use. */
const ONLY_ADDRESS = /^(?:\S+ ){0,2}\S*\/\S+\/\S+$/
/** Claude opens many replies with a remark to itself, which says nothing of the outcome. */
const ASIDE =
  /(?<=^|[.!] )(?:Now I have|I now have|I have (?:all|everything|enough)|Let me|Now let me)\b[^.:\n]{0,100}[.:](?: |$)/gm

const wholeOf = (blocks: Block[]): string => blocks.map(written).join('\n')

const openingIn = (blocks: Block[]): number => blocks.findIndex(({ isHeading }) => !isHeading)

const isEntry = (block?: Block): boolean =>
  !!block && (!!block.fence || /^(?:\s|[-*|]|\w+[.)] )/.test(block.text))

const leadsIn = ({ text, fence, isHeading }: Block): boolean => !fence && (!!isHeading || /[:：]$/.test(text))

/** Returns how a reply begins. Claude mostly puts the outcome first. */
export function openingOf(reply: string, bytes: number): string {
  const blocks = blocksOf(reply.replace(ASIDE, ''))
  let room = bytesOf(wholeOf(blocks)) <= bytes * SLACK ? Infinity : bytes
  let hasSaid = false
  const kept = blocks.map((block) => {
    const [whole, left] = [written(block), room]
    // A heading is of no use without a line below it, so it takes none of that line's room.
    if (room > 0 && !hasSaid && block.isHeading && !labelOf(block)) return whole
    // A block of code that does not fit is passed over.
    if (block.fence && bytesOf(whole) > left) return ''
    room -= bytesOf(whole) + 1
    hasSaid = true
    if (room >= 0) return whole
    return left > FIRST_SENTENCE_BYTES.least || left === bytes ? startOf(whole, left) : ''
  })
  return joined(blocks, kept, LEAD_IN_CHARS.message)
}

function weightsOf(blocks: Block[], chosen: string[], weight: Weights): number[] {
  let isUnderOpenHeading = false
  const opening = openingIn(blocks)
  return blocks.map((block, at) => {
    const { text, fence, isHeading } = block
    const [label, fromEnd] = [labelOf(block), blocks.length - 1 - at]
    const leavesOpen = !fence && (LEAVES_OPEN.test(text) || /[?？]$/.test(text))
    if (isHeading || /^\S.{0,50}[:：]$/.test(text)) isUnderOpenHeading = leavesOpen
    const rank = (): keyof Weights => {
      if (!fromEnd && (leavesOpen || !(label ?? /^\s*[-*|] /.test(text)))) return 'closing'
      if (label && chosen.includes(label)) return 'chosen'
      if (!at || (at === opening && !label && weight !== IN_PLAN)) return 'opening'
      if (label) return isHeading ? 'numberedHeading' : text.startsWith('|') ? 'numberedRow' : 'numbered'
      if (leavesOpen || (isUnderOpenHeading && !fence)) return 'leftOpen'
      if (isHeading) return 'heading'
      if (leadsIn(blocks[at - 1]!) && ONLY_ADDRESS.test(text)) return 'leftOpen'
      if (fence) return 'code'
      if (/^\s/.test(text)) return 'nested'
      return blocks[at - 1]!.isHeading ? 'belowHeading' : 'plain'
    }
    // Of two lines of prose, the one nearer to an end of the text stays longer.
    return weight[rank()] * (label ? 1 : 1 + 1 / (1 + Math.min(at, fromEnd)))
  })
}

/** Returns as much of a block as fits, or nothing if that would be too little to understand. */
function cutTo(block: Block, bytes: number, place: 'first' | 'last' | 'entry' | 'between'): string {
  const { text, fence } = block
  const { least, most } = FIRST_SENTENCE_BYTES
  const firstSentence = bytesOf(sentencesIn(text)[0] ?? '')
  if (bytes < (place !== 'between' ? least * 0.6 : Math.min(most, Math.max(least, firstSentence)))) return ''
  if (fence) return [fence, endsOf(text, bytes), fence].join('\n')
  if (block.isHeading && text.startsWith('|')) return text
  return place === 'last' && !labelOf(block) && !isEntry(block)
    ? endsOf(text, bytes, 0.5)
    : startOf(text, bytes)
}

/** Returns what a heading or a lead-in still says when all that was below it has gone. */
function alone(block: Block, kept: string, leastChars: number): string {
  if (labelOf(block) || !kept) return kept
  const sentences = sentencesIn(kept)
  if (!block.isHeading && sentences.length > 1 && /[:：]$/.test(kept))
    return sentences.slice(0, -1).join('').trim()
  return kept.length < leastChars || kept.startsWith('|') ? '' : kept
}

/**
 * Joins the blocks that are left, and marks each gap. A heading or lead-in stays or goes with what is below it, since
 * the entries under "Deferred:" would otherwise seem to be under "Fixed:".
 */
function joined(blocks: Block[], kept: string[], leadInChars: number): string {
  const shown = [...kept]
  let hasBody = false
  for (const [at, block] of [...blocks.entries()].reverse()) {
    const next = blocks[at + 1]
    if (!next || !leadsIn(block)) hasBody ||= !!shown[at]
    else {
      if (hasBody || (leadsIn(next) && shown[at + 1] && block.text.startsWith('#')))
        shown[at] ||= startOf(block.text, FIRST_SENTENCE_BYTES.least)
      else if (!shown[at + 1]) shown[at] = alone(block, kept[at]!, leadInChars)
      hasBody = false
    }
    // Only a heading reaches past the prose that follows a list.
    if (
      isEntry(blocks[at - 1]) &&
      !isEntry(block) &&
      !blocks.slice(0, at).findLast(leadsIn)?.text.startsWith('#')
    )
      hasBody = false
  }
  return (shown.some(Boolean) ? shown : kept)
    .reduce((all, text, at) => {
      if (text) return all ? `${all}\n${text}` : text
      if (all.endsWith('…') || (!all && blocks[at]!.isHeading)) return all
      return `${all}${/(?:```|\|)$/.test(all) || blocks[at - 1]?.isHeading ? '\n' : all && ' '}…`
    }, '')
    .replace(/^\n/, '')
}

function shortened(text: string, bytes: number, weight: Weights, chosen: string[]): string {
  const blocks = blocksOf(text)
  const whole = wholeOf(blocks)
  if (bytesOf(whole) <= bytes * SLACK) return whole
  const weights = weightsOf(blocks, chosen, weight)
  const opening = openingIn(blocks)
  const places = blocks.map((block, at) => {
    if (at === blocks.length - 1) return 'last'
    if (at <= opening) return 'first'
    return bytes >= WHOLE_LIST_BYTES && labelOf(block) ? 'entry' : 'between'
  })
  let [best, low, high] = ['', 0, bytes]
  for (let step = 0; step < SEARCH_STEPS; step++) {
    const share = (low + high) / 2
    const kept = blocks.map((block, at) => cutTo(block, share * weights[at]!, places[at]!))
    const gist = joined(blocks, kept, weight === IN_PLAN ? LEAD_IN_CHARS.plan : LEAD_IN_CHARS.message)
    if (bytesOf(gist) > bytes) high = share
    else [best, low] = [gist, share]
  }
  // A text of very many like lines has no outline, and its two ends say more.
  return bytesOf(best) > bytes / 2.5 ? best : passage(whole, bytes)
}

/** `chosen` are the labels that later prompts name. Their entries keep the most. */
export const gistOf = (message: string, bytes: number, chosen: string[] = []): string =>
  shortened(message, bytes, IN_MESSAGE, chosen)

export const outlineOf = (plan: string, bytes: number): string => shortened(plan, bytes, IN_PLAN, [])
