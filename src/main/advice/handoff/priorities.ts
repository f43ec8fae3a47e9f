/**
 * Says what a handoff spends its tokens on, most needed first. What the user's next prompt may point into comes before
 * history: Claude's last message, the reply that an open request answers, and the latest list of findings or steps.
 */
import { changedFile } from '../../analysis/timeline/turns.ts'
import { edits, isLong, isTalk, isTelling, needsReplyBefore, onlyShips } from '../turn-role.ts'
import { labelsIn, pointersIn } from './blocks.ts'
import type { Exchange, Passage } from './conversation.ts'
import { questionIn } from './open-ends.ts'
import type { WorkState } from './work-state.ts'

/** A text gets so many bytes, and a list so many entries. */
export type Part =
  | Passage
  | 'summary'
  | 'plan'
  | 'draft'
  | 'error'
  | 'rules'
  | 'commits'
  | 'files'
  | 'notes'
  | 'todos'
  | 'details'
  | 'finished'
  | 'deadEnds'

/** Parts that are quoted together or not at all, since a request without its outcome would look open. */
export type Wish = [part: Part, amount: number][]

const BRIEF = 230
/** The user's words are fewer than Claude's, and are seldom of use in part. */
const ASKED = 380
/** Most reports of a small piece of work fit whole in this. */
const REPORT = 480
const WHOLE = 5000
/** A `bare` reply leans on the one before it. A `telling` one says more than what Claude will do next. */
const REPLY_BYTES = { bare: 50, telling: 280, report: 500 }
/** A request with no more than this around an address, a file or a command does not say what the work is. */
const FEW_WORDS_BYTES = 55
/** How far back each search goes, in turns or in the replies of one turn. */
const LATEST = { lists: 12, pointers: 3, discussed: 3, replies: 6 }
const LEAST_ENTRIES = 3
const ASKS_PROGRESS =
  /\b(?:updates?\W*$|status|progress|eta\b|(?:done|finished) yet|still (?:running|going)|how(?:['’]s| is) it going|check (?:again|now|on))|진행 ?상황|進捗|[进進]度/i
const COULD_NOT_CHECK =
  /\b(?:(?:can(?:not|['’]t)|could(?: not|n['’]t)|unable to|no way to) (?:\w+ )?(?:run|test|verify|reach|start|build)|(?:hook|sandbox) (?:is )?block\w+)\b|(?:실행|확인|테스트)할 수 없|(?:実行|確認)でき(?:ない|ません)|[无無]法(?:运行|執行|验证|驗證|测试|測試)/i

const bytesOf = (passage?: Passage): number => Buffer.byteLength(passage?.text() ?? '')

/** A hook, or work that ends in the background, often makes Claude add a few words after its real report. */
const reportOf = ({ interim, closing }: Exchange): Passage | undefined =>
  interim
    .slice(-LATEST.replies)
    .findLast((reply) => bytesOf(reply) > Math.max(REPLY_BYTES.report, 1.5 * bytesOf(closing))) ??
  (bytesOf(closing) < REPLY_BYTES.bare ? interim.at(-1) : undefined)

const telling = ({ interim }: Exchange): Passage[] =>
  interim.filter((reply) => bytesOf(reply) >= REPLY_BYTES.telling)

/** Claude's first words on a bare address, command or picture say what the work is. */
function readingOf(exchange: Exchange | undefined): Passage[] {
  const asked = exchange?.turn.prompt.text ?? ''
  const ownWords = asked.replace(/https?:\/\/\S+|^[/@]\S+|\[Image[^\]]*\]|#\d+/g, '')
  return ownWords !== asked && Buffer.byteLength(ownWords) < FEW_WORDS_BYTES
    ? exchange!.interim.filter((reply) => bytesOf(reply) >= 2 * FEW_WORDS_BYTES).slice(0, 1)
    : []
}

/** The answer to "any progress?" is out of date once the next prompt has been answered. */
const isPing = ({ turn, closing }: Exchange): boolean =>
  Buffer.byteLength(turn.prompt.text) < FEW_WORDS_BYTES &&
  ASKS_PROGRESS.test(turn.prompt.text) &&
  isTalk(turn) &&
  bytesOf(closing) < REPLY_BYTES.report &&
  !questionIn(closing?.text() ?? '')

/** Asks for a turn, with so many bytes for what the user said and for what Claude said. */
function quote(exchange: Exchange | undefined, asked = ASKED, answered = BRIEF): Wish {
  if (!exchange) return []
  const { prompt, remarks, interim, closing, afterword, late } = exchange
  const [report, rest] = [reportOf(exchange), answered - bytesOf(closing)]
  const wish: Wish = [[prompt, asked]]
  for (const remark of asked > ASKED ? remarks : remarks.slice(-2))
    wish.push([remark, Math.max(BRIEF, asked / 2)])
  if (closing) wish.push([closing, answered])
  else if (interim.length) wish.push([interim.at(-1)!, answered])
  if (afterword) wish.push([afterword, Math.max(BRIEF, answered / 3)])
  for (const news of late)
    wish.push([news, news.kind === 'printed' ? answered / 2 : Math.min(REPORT, answered / 2)])
  if (report && rest > BRIEF / 2) wish.push([report, rest])
  return wish
}

/** The user's next words are about the open question, and about the report that led to it. */
function undecided(exchange: Exchange | undefined): Wish[] {
  if (!exchange?.dialog) return []
  const { dialog, interim } = exchange
  const report = interim[interim.indexOf(dialog) - 1]
  return [[[dialog, 1200]], report && bytesOf(report) >= REPLY_BYTES.telling ? [[report, 900]] : []]
}

/** A closing report often passes over a check that Claude, just before, found that it could not run. */
function obstacleIn(exchange: Exchange | undefined): Wish {
  const told = exchange?.interim.slice(-2).findLast((reply) => COULD_NOT_CHECK.test(reply.text()))
  return told ? [[told, BRIEF]] : []
}

const labelsOf = (exchange: Exchange): string[] =>
  [reportOf(exchange), exchange.closing].flatMap((reply) => (reply ? labelsIn(reply.text()) : []))

/**
 * Finds the latest findings, options or steps that Claude listed without acting on them, and the list that one of the
 * last prompts points into. The user may come back to either for its other entries.
 */
function listsIn(conversation: Exchange[]): { pointedAt?: Exchange; latest?: Exchange } {
  const lists = conversation
    .slice(-LATEST.lists, -1)
    .map((exchange) => ({ exchange, labels: labelsOf(exchange) }))
    .filter(({ labels }) => labels.length >= LEAST_ENTRIES)
  const proposals = lists.filter(({ exchange }) => isTalk(exchange.turn))
  const pointed = conversation.slice(-LATEST.pointers).flatMap(({ turn: { prompt } }) => {
    const pointers = pointersIn(prompt.text)
    const named = ({ labels }: (typeof lists)[number]): number =>
      pointers.filter((pointer) => labels.includes(pointer)).length
    // "Fix 1, 4 and 6" means the review with six findings, and not a later list of three.
    return lists
      .filter((list) => list.exchange.turn.prompt.n < prompt.n && named(list))
      .sort((a, b) => named(a) - named(b) || Number(proposals.includes(a)) - Number(proposals.includes(b)))
      .slice(-1)
  })
  return { pointedAt: pointed.at(-1)?.exchange, latest: proposals.at(-1)?.exchange }
}

export function wishesOf({ conversation, task, plan }: WorkState): Wish[] {
  const find = (is: (exchange: Exchange) => unknown): Exchange | undefined => conversation.findLast(is)
  const after = (exchange?: Exchange): Exchange | undefined =>
    exchange && conversation[conversation.indexOf(exchange) + 1]
  const newest = conversation.toReversed().filter((exchange, at) => !at || !isPing(exchange))
  const [last] = newest
  const request = find(({ turn }) => turn === task.requests.at(-1)?.turn)
  const basis = find(({ turn }) => turn === task.requests.at(-1)?.basis)
  const previous = newest.slice(1).find(({ closing }) => closing)
  const lastEdit = find(({ turn }) => turn.tools.some(changedFile) && !onlyShips(turn))
  // The first request, and the last that was spelled out, explain the short ones after them.
  const asking = conversation.filter(
    ({ turn: { prompt } }) => isTelling(prompt) || prompt.route === 'command',
  )
  const first =
    asking.find(({ turn, closing }) => isLong(turn.prompt) || (closing && turn.tools.length)) ?? asking[0]
  const spelledOut = find(
    ({ turn }) => isLong(turn.prompt) && edits(turn) && task.requests.some((each) => each.turn === turn),
  )
  // Nothing but the conversation holds what was discussed after the last edit.
  const discussed = conversation
    .slice(conversation.findLastIndex(({ turn }) => edits(turn)) + 1, -1)
    .filter((exchange) => newest.includes(exchange))
    .slice(-LATEST.discussed)
    .reverse()
  const { pointedAt, latest } = listsIn(conversation)

  const isOpen = !!last && last.ending !== 'closed'
  const each = (replies: Passage[], bytes: number): Wish[] =>
    replies.toReversed().map((reply) => [[reply, bytes]])
  const list = (exchange: Exchange | undefined, bytes: number): Wish => [
    ...quote(exchange, ASKED, bytes),
    ...quote(after(exchange), ASKED, Math.max(BRIEF, bytes / 4)),
  ]
  /** Each wish reaches one turn further back, so that a short turn is not quoted alone between two gaps. */
  const back = (turns: number, answered = BRIEF): Wish[] =>
    newest
      .slice(0, turns)
      .map((_, at) => newest.slice(0, at + 1).flatMap((exchange) => quote(exchange, ASKED, answered)))
  const outline = (bytes: number): Wish =>
    plan && (plan.isInHand || !plan.file) ? [['plan', plan.file || !plan.isInHand ? bytes / 2 : bytes]] : []
  /** Work that is under way needs all that was asked, what that pointed at, and how far Claude got. */
  const underWay = (last: Exchange): Wish[] => [
    quote(request, 1500),
    quote(previous, ASKED, needsReplyBefore(last.turn.prompt) ? 1400 : 450),
    list(pointedAt, 1400),
    outline(1500),
    quote(basis, ASKED, 1000),
    ...each(last.interim.slice(-4), BRIEF),
    ...each(readingOf(request), 400),
    ...each(telling(last).slice(-2), 600),
  ]
  return [
    quote(last, 400, 700),
    [['rules', 12]],
    [['error', 500]],
    quote(request, 400),
    [['summary', 600]],
    [['draft', 1800]],
    [
      ['commits', 3],
      ['files', 4],
      ['todos', 6],
      ['deadEnds', 4],
    ],
    ...undecided(last),
    quote(first, 450),
    quote(last, 900, 2200),
    ...(isOpen ? underWay(last) : []),
    [['notes', 2]],
    quote(basis, ASKED, 400),
    quote(previous),
    outline(900),
    [...quote(lastEdit), ...obstacleIn(lastEdit)],
    // What Claude proposed or asked is still to be done, so it needs more room than a report of what was done.
    last && (isTalk(last.turn) || questionIn(last.closing?.text() ?? '')) ? quote(last, 900, 3200) : [],
    list(pointedAt, 1100),
    quote(discussed[0], 700, 1500),
    [['details', 120]],
    quote(request, 900, 500),
    [['details', 300]],
    ...back(4),
    quote(basis, ASKED, 700),
    list(latest, 900),
    quote(spelledOut, 400),
    quote(last, 1500, 3200),
    [
      ['commits', 5],
      ['files', 8],
      ['todos', 12],
      ['finished', 4],
      ['deadEnds', 8],
    ],
    // A later turn often settles what an earlier one said, so the later ones grow before more are added.
    ...back(4, REPORT),
    ...discussed.map((exchange, at) => quote(exchange, 700, at ? 900 : 2500)),
    quote(previous, 700, 900),
    quote(lastEdit, 500, 700),
    [['summary', 2000]],
    ...each(readingOf(request), 400),
    quote(basis, 500, 1200),
    quote(request, 2500, 900),
    quote(first, 900),
    outline(1600),
    ...back(6, REPORT),
    list(pointedAt ?? latest, 2000),
    ...back(8),
    quote(last, WHOLE, WHOLE),
    ...each(last ? telling(last).slice(-4) : [], 700),
    ...back(8, REPORT),
    ...back(12),
    ...newest.slice(0, 4).map((exchange) => quote(exchange, 1200, 1500)),
    quote(first, 1500),
    outline(WHOLE),
    [['files', 12]],
  ].filter((wish): wish is Wish => wish.length > 0)
}
