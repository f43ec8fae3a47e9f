/** Finds what a reply leaves open, in Claude's own words: a question, an offer, a next step, or work that still runs. */
import { QUESTION_MARK } from '../turn-role.ts'
import { blocksOf } from './blocks.ts'
import { sentencesIn } from './cuts.ts'

/** A reply leaves things open in this many of its last lines, not counting the entries of a list. */
const CLOSING_LINES = 2
/** A longer sentence holds more than the one claim that later events overtook. */
const ONE_CLAIM_CHARS = 170

const ENTRY = /^\s*(?:[-*]|\**\w[.)])\**\s/
const OFFERS =
  /\b(?:want (?:me )?to|would you like(?: me)? to|sh(?:ould|all) I):|\b(?:say the word|if you(?:['’]d)? (?:want|like|prefer)\b.{0,60}\bI(?: can|['’]ll)|I can\b.{5,120}\bif you(?:['’]d)? (?:want|like)|(?:let me know|tell me) (?:when|which|whether|once|if you(?:['’]d)? (?:want|like) me)|ready (?:to|for) .{3,60}\bwhen(?:ever)? you|when(?:ever)? (?:you['’]re |you are )?ready\W*$)|指示をください|(?:ましょう|ます)か。|말씀해 ?주|알려 ?주(?:세요|시면)/i
/** Such a question asks for the next task, and leaves nothing of this one open. */
const OFFERS_HELP =
  /\banything else\b|\b(?:what(?:['’]s)? next|what (?:would you like|do you want) (?:me )?to (?:do|work on|tackle)|how can I help)[^,.?]*\?\W*$|お手伝いできる|도와드릴까요/i
const NAMES_NEXT =
  /^[^\p{L}\d]*(?:(?:the |your |suggested |recommended )?next(?: (?:steps?|up|actions?))?|remaining(?: (?:work|steps?|items?|tasks?))?|what['’]s (?:left|next)|still (?:open|to do)|다음 단계|남은 (?:작업|일)|次のステップ|残りの?(?:作業|タスク)|下一步)(?: ?[:：—]| is\b| would be\b| \(|$)(?!\W*(?:none|nothing)\b)/iu
const WAITS =
  /\b(?:waiting (?:on|for)(?! (?:you|your)\b)|(?:running|watching|working)\b.{0,40}\bin (?:the )?background|still running|in flight|standing by(?! for you)|I['’]ll (?:report|let you know|notify|update you|check back))\b|기다리(?:는|고|겠)|대기 중|待っています|待機中|等待中/i
/** A server that was left running brings no result. */
const LEFT_RUNNING = /^[^\n]*\b(?:server|p?kill|localhost|port \d)[^\n]*$/i
const UNCOMMITTED =
  /\b(?:nothing(?: is|['’]s| has been| was)? committed|(?:not|n['’]t) (?:yet |been )?committed|(?:changes|everything|all) (?:are|is) (?:still )?uncommitted)\b|コミットは?まだ|아직 커밋/i

export const waits = (text: string): boolean => WAITS.test(text) && !LEFT_RUNNING.test(text)

const linesOf = (reply: string): string[] => blocksOf(reply).flatMap(({ text, fence }) => (fence ? [] : text))

/** Returns the question or offer with which a reply ends, and the options that it leads into. */
export function questionIn(reply: string): string {
  const lines = linesOf(reply)
  const prose = lines.flatMap((line, at) => (ENTRY.test(line) ? [] : at)).slice(-CLOSING_LINES)
  const asks = (text: string): boolean =>
    (QUESTION_MARK.test(text) && !/[?？]["”」]/.test(text)) || OFFERS.test(text)
  const below = (at: number): string[] =>
    lines.slice(
      at + 1,
      prose.find((other) => other > at),
    )
  const open = (sentence: string): boolean => asks(sentence) && !OFFERS_HELP.test(sentence)
  for (const at of prose.toReversed()) {
    const sentences = sentencesIn(lines[at]!)
    const from = sentences.findIndex(open)
    const question = sentences.slice(from, sentences.findLastIndex(open) + 1).join('')
    // "Or something else?" ends a question that began above its options.
    if (from >= 0 && /^Or\b/.test(question))
      return `${questionIn(lines.slice(0, at).join('\n'))} ${question}`.trim()
    if (from >= 0) return [question, ...(question.endsWith(':') ? below(at) : [])].join(' ')
    const questions = below(at).flatMap((line) => (/[?？]$/.test(line) ? sentencesIn(line).filter(open) : []))
    if (questions.length) return questions.join(' ')
  }
  return ''
}

/** Returns what a reply names as coming next: the rest of that line, or else the lines below it. */
export function stepIn(reply: string): string {
  const lines = linesOf(reply)
  const at = lines.findLastIndex((line) => sentencesIn(line).some((sentence) => NAMES_NEXT.test(sentence)))
  if (at < 0) return ''
  const sentences = sentencesIn(lines[at]!)
  const said = sentences.slice(sentences.findIndex((sentence) => NAMES_NEXT.test(sentence))).join('')
  if (!/^#|[:：]$/.test(said) && said.replace(NAMES_NEXT, '').trim()) return said
  const [first = '', ...others] = lines.slice(at + 1)
  const end = others.findIndex((line) => !ENTRY.test(line))
  const entries = [first, ...others.slice(0, end < 0 ? undefined : end)]
  return /^[#|]|[:：]$/.test(entries.at(-1)!) ? '' : entries.join(' ')
}

/** Returns the last sentence near a reply's end that tells of work which still runs. */
export const waitIn = (reply: string): string =>
  linesOf(reply)
    .slice(-2 * CLOSING_LINES)
    .flatMap(sentencesIn)
    .findLast(waits) ?? ''

/** Splits the questions off the end of a reply. Without the user's answer beside them, they would look open. */
export function splitClosingQuestion(reply: string): [statement: string, question: string] {
  const lines = reply.trimEnd().split('\n')
  const last = lines.pop()!
  const sentences = sentencesIn(last)
  const asksAt = ENTRY.test(last) ? -1 : sentences.findIndex((sentence) => QUESTION_MARK.test(sentence))
  if (asksAt < 0 || (!asksAt && !lines.length)) return [reply, '']
  return [[...lines, sentences.slice(0, asksAt).join('')].join('\n'), sentences.slice(asksAt).join('')]
}

/** Takes out "nothing is committed yet" once a commit has followed, and "still running" once a notice has. */
export function withoutOvertaken(reply: string, since: { commit: boolean; notice: boolean }): string {
  const isOvertaken = (text: string): boolean =>
    (since.commit && UNCOMMITTED.test(text)) || (since.notice && waits(text))
  if (!isOvertaken(reply)) return reply
  const kept = sentencesIn(reply).map((sentence) =>
    sentence.length < ONE_CLAIM_CHARS &&
    isOvertaken(sentence) &&
    !ENTRY.test(sentence) &&
    !/^[#|]|\*\*/.test(sentence)
      ? sentence.replace(/^.*\S/, '…')
      : sentence,
  )
  return kept.some((sentence) => /\p{L}/u.test(sentence)) ? kept.join('') : reply
}
