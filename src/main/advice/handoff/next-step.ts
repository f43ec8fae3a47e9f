import type { Todo } from '../../../shared/content.ts'
import type { ToolItem } from '../../analysis/timeline/timeline.ts'
import type { Turn } from '../../analysis/timeline/turns.ts'
import { closingReply, QUESTION_MARK } from '../turn-role.ts'
import { undecorated } from './gist.ts'

/** How many lines at the end of a reply can hold its question to the user. Options often follow the question. */
const CLOSING_LINES = 6
const CLOSING_CHARS = 4000
const BARE_QUESTION_BYTES = 22
const SENTENCE_END = /(?<=[.!?])\s+(?=\P{Ll})|(?<=[。！？])/u

/** Such a sentence cannot be understood without the one before it. */
const LEANS_BACK = /^[—–]|\b(?:once|when|after|until) (?:that|it|this)\b/i

/** The words with which Claude says what is left to do. */
const ANNOUNCES =
  /^\W*(?:next|remaining|to (?:test|verify|finish|apply)|(?:once|when|after) you|please|let me know (?:what|how|when|whether)|try|hit|visit|reload|refresh|restart)\b|\b(?:next (?:step|up|is|action)|still (?:needs?|to|open)|remains? to|waiting (?:on|for)|I['’]m (?:planning|going) to|I['’]ll(?! stop| keep| leave)|ready (?:for|to)(?![^.]*\b(?:next (?:task|instruction)|any task|help))|you(?:['’]ll)? need to)\b|다음 (?:단계|작업)|남은 |次は|次のステップ|残り|ください|接下[来來]|下一步/i

const REMAINING_HEADING =
  /^[^\p{L}]*(?:(?:suggested |recommended )?next (?:steps?|up)|(?:what['’]s )?(?:still )?(?:remaining|left|outstanding|pending)(?: \w+){0,2}|still (?:to do|open)|not (?:yet )?done|to-?do|open items|for the next session|what['’]s next|다음 단계|남은 \S+|次のステップ|残(?:り|タスク|作業)\S*|下一步|後續\S*|后续\S*|待[辦办]\S*)[^\p{L}]*$/iu

/** A longer heading announces what remains if it holds one of these. */
const NAMES_REMAINDER = /^#.*\b(?:next session|not yet done|next steps)\b|^#+ remaining\b/i

/** What Claude waited for ran in the old session, which will report to nobody. */
const WAITS = /\bI['’]ll (?:report|let you know|notify|update you|check back)\b/i

const OFFERS_OPTIONS = /^\W*(?:(?:do you )?want (?:me )?to|would you like(?: me)? to|sh(?:ould|all) I):/i

/** Such a question asks for the next task, and leaves nothing of this one open. */
const OFFERS_HELP =
  /^\W*(?:(?:is there )?anything else|what(?:['’]s)? next|what (?:would you like|do you want) to (?:do|work on)|how can I help)[^,.?]*\?\W*$|お手伝いできる|도와드릴까요/i

export type NextStep =
  | { kind: 'resume'; stopped: boolean; last?: ToolItem }
  | { kind: 'answer' | 'todo' | 'announced' | 'waiting'; text: string }
  | { kind: 'approve' | 'fix' | 'confirm' | 'check' | 'ask' }

const isOption = (line: string): boolean => /^\s*(?:[-*]|\**\w[.)])\**\s/.test(line)
const proseOf = (reply: string): string[] =>
  undecorated(reply.replace(/```[^]*?```/g, '')).filter((line) => !line.startsWith('|'))

/** Returns the end of a reply from the first sentence of its last paragraph that matches, with the list after it. */
function closingFrom(lines: string[], pattern: RegExp): string {
  const closing = lines.slice(-CLOSING_LINES)
  const at = closing.findLastIndex((line) => !isOption(line))
  const [sentences, list] = [(closing[at] ?? '').split(SENTENCE_END), closing.slice(at + 1)]
  // "Would you like me to:" leaves its question mark to the options.
  const from =
    pattern.test(list.at(-1) ?? '') && /[:：]\W*$/.test(closing[at] ?? '')
      ? sentences.length - 1
      : sentences.findIndex((sentence) => pattern.test(sentence))
  const start = from > 0 && LEANS_BACK.test(sentences[from]!) ? from - 1 : from
  const said = from < 0 ? '' : [...sentences.slice(start), ...list].join(' ')
  // The colon introduced a block of code, which is not quoted here.
  return /[:：]\W*$/.test(said) ? '' : said
}

/** A question as short as "Which?" is quoted with the options, or else the sentence, before it. */
function questionIn(lines: string[]): string {
  const question = closingFrom(lines, QUESTION_MARK) || closingFrom(lines, OFFERS_OPTIONS)
  if (!question || Buffer.byteLength(question) >= BARE_QUESTION_BYTES) return question
  const [before, last] = [lines.slice(-CLOSING_LINES, -1), lines.at(-1)!]
  if (last !== question) return last.split(SENTENCE_END).slice(-2).join(' ')
  const options = before.slice(before.findLastIndex((line) => !isOption(line)) + 1)
  return [...(/which|どれ|どちら|어느|어떤|哪/i.test(question) ? options : []), question].join(' ')
}

/** Returns what a reply lists under a heading such as "Next steps". */
function remainingIn(lines: string[]): string {
  const at = lines.findLastIndex(
    (line) => NAMES_REMAINDER.test(line) || (REMAINING_HEADING.test(line) && /^#|^\*\*|[:：]\W*$/.test(line)),
  )
  const below = at < 0 ? [] : lines.slice(at + 1, at + 1 + CLOSING_LINES)
  const end = below.findIndex(
    (line, index) => line.startsWith('#') || (index > 0 && isOption(below[0]!) && !isOption(line)),
  )
  const items = end < 0 ? below : below.slice(0, end)
  return items.length && !/[:：]\W*$/.test(items.at(-1)!)
    ? [lines[at]!.replace(/^#+ /, ''), ...items].join(' ')
    : ''
}

/** Returns a reply without the questions at its end. Once the user has answered them, they only mislead. */
export function withoutClosingQuestion(reply: string): string {
  const lines = reply.trimEnd().split('\n')
  let wasCut = false
  while (lines.length) {
    const last = lines.at(-1)!
    if (last.trim() && !QUESTION_MARK.test(last) && !(wasCut && /[:：]\W*$/.test(last))) break
    lines.pop()
    wasCut = true
    const sentences = last.split(SENTENCE_END)
    const asksAt = sentences.findIndex((sentence) => QUESTION_MARK.test(sentence))
    if (asksAt > 0 && !isOption(last)) return [...lines, sentences.slice(0, asksAt).join(' ')].join('\n')
  }
  return lines.join('\n')
}

interface Situation {
  lastReply: string
  /** A test, build or lint run fails. Another command may fail as expected, which Claude's reply then explains. */
  isFailing: boolean
  todos: Todo[]
  /** Files changed after the last commit. */
  hasOpenWork: boolean
  /** The last turn ended on a plan that was not accepted. */
  hasDraft: boolean
  /** The last turn changed files in answer to a complaint. */
  triedFix: boolean
}

/** Chooses the first thing for a fresh session to do. It claims no more than the transcript shows. */
export function nextStep(
  turn: Turn,
  { lastReply, isFailing, todos, hasOpenWork, hasDraft, triedFix }: Situation,
): NextStep {
  if (hasDraft) return { kind: 'approve' }
  if (!closingReply(turn)) {
    const last = turn.tools.findLast(({ group }) => group !== 'todo')
    const stopped = turn.items.some(({ kind, n }) => kind === 'interrupt' && n > (last?.n ?? 0))
    return { kind: 'resume', stopped: stopped || last?.result?.halt === 'refused', last }
  }
  const lines = proseOf(lastReply.slice(-CLOSING_CHARS))
  const question = questionIn(lines)
  if (question && !OFFERS_HELP.test(question)) return { kind: 'answer', text: question }
  if (isFailing) return { kind: 'fix' }
  const todo = todos.find(({ status }) => status === 'in_progress') ?? todos[0]
  if (todo) return { kind: 'todo', text: todo.text }
  const announced = remainingIn(lines) || closingFrom(lines, ANNOUNCES)
  if (announced) return { kind: WAITS.test(announced) ? 'waiting' : 'announced', text: announced }
  if (triedFix) return { kind: 'confirm' }
  return { kind: hasOpenWork ? 'check' : 'ask' }
}
