/**
 * Chooses the turns that a handoff quotes. They stay in their order, each with what came of it, so a wrong guess at
 * where the work in hand begins only moves a heading. It cannot make a finished request look like an open one.
 */
import type { Item } from '../../analysis/timeline/timeline.ts'
import { changedFile, succeeded, type Turn } from '../../analysis/timeline/turns.ts'
import { answersIn, readPlanPrompt } from '../../transcript/client-wording.ts'
import type { Task } from '../task.ts'
import {
  closingReply,
  edits,
  isCommit,
  isEdit,
  isLong,
  isTalk,
  isTelling,
  needsReplyBefore,
  onlyShips,
  restates,
} from '../turn-role.ts'
import { titleOf } from './accepted-plan.ts'
import { undecorated } from './gist.ts'
import { withoutClosingQuestion } from './next-step.ts'
import { outputOf, textOf, type Sources } from './sources.ts'

/** How many of the latest turns, of the requests before the work in hand, and of a turn's replies are looked at. */
const LATEST = { turns: 5, requests: 3, replies: 6 }
/** A longer reply gives an account of the work, and a shorter one only adds a remark to it. */
const REPORT_TOKENS = 150
const AFTERWORD_TOKENS = 50
const MOST_ADDED = 3
/** A reply that this many tool calls have followed no longer says where the work stands. */
const OUTDATING_CALLS = 5
/** A request with no more than this around an address, a file or a command does not say what the work is. */
const FEW_WORDS_BYTES = 55

/** One prompt and what came of it. */
export interface Exchange {
  turn: number
  /** The number of its last prompt, since one that was typed while Claude worked has a number too. */
  lastTurn: number
  /** Of an accepted plan, which has a section of its own, this is only the title. */
  prompt: string
  isPlan: boolean
  /** What the user typed while Claude worked. */
  added: string[]
  choices: { question: string; answer: string }[]
  /** An earlier reply of the turn, which explains a bare address or says more than the last one. */
  interim: string
  reply: string
  /** The question at the end of the reply. It is left out when the answer is not quoted. */
  question: string
  /** The next prompt, if it is quoted. */
  answer: string
  edited: boolean
  committed: boolean
  /** An `outdated` turn went on for long after its last reply, and never closed. */
  ending: 'closed' | 'unfinished' | 'outdated'
  /** Each is the name of a limit on length. */
  room: { prompt: 'request' | 'prompt' | 'brief'; reply: 'last' | 'proposal' | 'report' | 'brief' }
}

export interface Exchanges {
  earlier: Exchange[]
  inHand: Exchange[]
}

/** A hook or a background task often makes Claude add a few words after its real report. */
function fullerReply({ items }: Turn, last: Item | undefined): Item | undefined {
  const least = Math.max(REPORT_TOKENS, 2 * (last?.tokens ?? 0))
  return items
    .filter(({ kind }) => kind === 'reply')
    .slice(-LATEST.replies)
    .findLast(({ tokens }) => tokens > least)
}

function readingOf({ prompt, items }: Turn, last: Item | undefined): Item | undefined {
  const ownWords = prompt.text.replace(/https?:\/\/\S+|^[/@]\S+|\[Image[^\]]*\]/g, '')
  if (ownWords === prompt.text || Buffer.byteLength(ownWords) >= FEW_WORDS_BYTES) return undefined
  // The first reply is often only "Let me look".
  return items.find(
    (item) =>
      item.kind === 'reply' &&
      item !== last &&
      !/^(?:now|let me|I['’](?:ll|m))\b/i.test(item.text) &&
      Buffer.byteLength(undecorated(item.text).join('')) >= 2 * FEW_WORDS_BYTES,
  )
}

const lastNumberOf = ({ prompt, items }: Turn): number =>
  (items.findLast(({ kind }) => kind !== 'rewind') ?? prompt).turn

function exchangeOf(turn: Turn, room: Exchange['room'], answer: string, sources: Sources): Exchange {
  const { prompt, items, tools } = turn
  const whole = (item?: Item): string => (item ? textOf(item, sources) : '')
  const isPlan = prompt.route === 'plan'
  const closing = closingReply(turn)
  const latest = room.reply === 'last' ? items.findLast(({ kind }) => kind === 'reply') : closing
  const fuller = fullerReply(turn, latest)
  const isBrief = room.reply === 'brief'
  const reply = (isBrief && closing && closing.tokens < AFTERWORD_TOKENS && fuller) || latest
  const isOutdated = !!reply && tools.filter(({ n }) => n > reply.n).length >= OUTDATING_CALLS
  const interim =
    (isBrief ? undefined : fuller) ?? (room.prompt === 'request' ? readingOf(turn, reply) : undefined)
  const said = whole(reply)
  const statement = withoutClosingQuestion(said) || said
  return {
    turn: prompt.turn,
    lastTurn: lastNumberOf(turn),
    prompt: isPlan ? titleOf(readPlanPrompt(whole(prompt)).plan) : whole(prompt),
    isPlan,
    added: items
      .filter((item) => item.kind === 'prompt' && isTelling(item))
      .slice(-MOST_ADDED)
      .map(({ text }) => text),
    choices: tools
      .filter((tool) => tool.name === 'AskUserQuestion' && succeeded(tool))
      .slice(-MOST_ADDED)
      .flatMap((tool) => answersIn(outputOf(tool, sources))),
    interim: withoutClosingQuestion(whole(interim)),
    reply: statement,
    question: answer || room.reply === 'last' ? said.slice(statement.length) : '',
    answer,
    edited: tools.some(isEdit),
    committed: tools.some(isCommit),
    ending: closing ? 'closed' : isOutdated ? 'outdated' : 'unfinished',
    room,
  }
}

export function exchangesOf({ turns, requests }: Task, sources: Sources): Exchanges {
  const [last, latest] = [turns.at(-1), requests.at(-1)]
  if (!last || !latest) return { earlier: [], inHand: [] }
  const from = (latest.basis ?? latest.turn).prompt.n
  const recent = turns.slice(-LATEST.turns)
  // A reply matters most when the user took it up, or when it gives an account of the latest edits.
  const takenUp = [latest.basis, needsReplyBefore(last.prompt) && !closingReply(last) && turns.at(-2)]
  const tokensOf = (turn: Turn): number => closingReply(turn)?.tokens ?? 0
  const report = recent.every(isTalk)
    ? recent.slice(0, -1).sort((a, b) => tokensOf(b) - tokensOf(a))[0]
    : turns.findLast((turn) => turn.tools.some(changedFile) && !onlyShips(turn))
  // The last request that was spelled out, or else the first, explains the short ones after it.
  const first = turns.find(({ prompt }) => isTelling(prompt) || prompt.route === 'command')
  const main = requests.findLast(({ turn }) => isLong(turn.prompt) && edits(turn))?.turn ?? first
  const asked = requests
    .slice(-1 - LATEST.requests)
    .map(({ turn, basis }) => (basis && !isTelling(turn.prompt) ? basis : turn))
  const chosen = [...new Set([first, main, ...asked, latest.basis, latest.turn, report, ...recent])]
    .filter((turn) => turn !== undefined)
    .sort((a, b) => a.prompt.n - b.prompt.n)
    // A prompt that was stopped and sent again is quoted once.
    .filter((turn, at, all) => {
      const next = all[at + 1]
      return !next || !!closingReply(turn) || edits(turn) || !restates(next.prompt, turn.prompt)
    })

  const roomOf = (turn: Turn): Exchange['room'] => ({
    prompt:
      turn === latest.turn
        ? 'request'
        : [last, main, first, latest.basis].includes(turn)
          ? 'prompt'
          : 'brief',
    reply:
      turn === last
        ? 'last'
        : takenUp.includes(turn)
          ? 'proposal'
          : turn === report || turn === turns.at(-2)
            ? 'report'
            : 'brief',
  })
  const exchanges = chosen.map((turn, at) => {
    const next = chosen[at + 1]?.prompt
    return exchangeOf(turn, roomOf(turn), next?.turn === lastNumberOf(turn) + 1 ? next.text : '', sources)
  })
  const split = chosen.findIndex(({ prompt }) => prompt.n >= from)
  return { earlier: exchanges.slice(0, split), inHand: exchanges.slice(split) }
}
