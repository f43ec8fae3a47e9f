/**
 * Lists what a handoff may quote. Turns stay in their order, each with what came of it, so a wrong guess at where the
 * work in hand begins only moves a heading. It cannot make a finished request look like an open one.
 */
import type { Item, ToolItem } from '../../analysis/timeline/timeline.ts'
import { succeeded, type Turn } from '../../analysis/timeline/turns.ts'
import { answersIn, readPlanPrompt } from '../../transcript/client-wording.ts'
import type { Task } from '../task.ts'
import { closingReply, edits, isCommit, isEdit, restates } from '../turn-role.ts'
import { titleOf } from './accepted-plan.ts'
import { outputOf, questionsOf, textOf, type Sources } from './sources.ts'

/** How many of the latest turns, and of the things that were said during one turn, are looked at. */
const LATEST = { turns: 25, requests: 4, replies: 40, remarks: 5 }

/** Something that the user or Claude said. */
export interface Passage {
  /** `added`, `chose` and `ran` are what the user did during a turn. A `plan` is only the title of an accepted one. */
  kind: 'prompt' | 'plan' | 'added' | 'chose' | 'ran' | 'reply'
  item: Item
  /** The whole text is read from the archive only when it is asked for. */
  text: () => string
}

/** `escaped`: the user pressed Escape during or after a reply, and the transcript does not show which. */
export type Ending = 'closed' | 'escaped' | 'stopped' | 'unfinished' | 'unanswered'

/** One prompt and what came of it. */
export interface Exchange {
  turn: Turn
  /** The number of its last prompt, since one that was typed while Claude worked has a number too. */
  lastNumber: number
  prompt: Passage
  remarks: Passage[]
  /** The reply that ended the turn, and those before it. */
  closing?: Passage
  interim: Passage[]
  /** The last tool call of a turn that was cut short. The next prompt is often about it. */
  action?: ToolItem
  edited: boolean
  committed: boolean
  ending: Ending
}

const lastAction = ({ tools }: Turn): ToolItem | undefined => tools.findLast(({ group }) => group !== 'todo')

function endingOf(turn: Turn): Ending {
  if (closingReply(turn)) return 'closed'
  const last = turn.items.findLast(({ kind }) => kind === 'reply' || kind === 'tool')
  const wasInterrupted = turn.items.some(({ kind, n }) => kind === 'interrupt' && n > (last?.n ?? 0))
  if (wasInterrupted && last?.kind === 'reply' && !/[:：]\s*$/.test(last.text)) return 'escaped'
  if (wasInterrupted || lastAction(turn)?.result?.halt === 'refused') return 'stopped'
  return last ? 'unfinished' : 'unanswered'
}

function exchangeOf(turn: Turn, sources: Sources): Exchange {
  const { prompt, items, tools } = turn
  const passage = (kind: Passage['kind'], item: Item, read = () => textOf(item, sources)): Passage => {
    let text: string | undefined
    return { kind, item, text: () => (text ??= read()) }
  }
  const remarksIn = (item: Item): Passage[] => {
    if (item.kind === 'prompt') return [passage('added', item)]
    if (item.kind === 'command') return item.name === '!' ? [passage('ran', item)] : []
    if (item.kind !== 'tool' || item.name !== 'AskUserQuestion' || !succeeded(item)) return []
    return answersIn(outputOf(item, sources)).map(({ question, answer }) =>
      passage('chose', item, () => `${question} → ${answer}`),
    )
  }
  const ending = endingOf(turn)
  const interim = items
    .filter(({ kind }) => kind === 'reply')
    .slice(-LATEST.replies)
    .map((item) => passage('reply', item))
  const closing = ending === 'closed' || ending === 'escaped' ? interim.pop() : undefined
  const action = closing ? undefined : lastAction(turn)
  if (action?.name === 'AskUserQuestion' && !succeeded(action))
    interim.push(passage('reply', action, () => questionsOf(action, sources)))
  return {
    turn,
    lastNumber: (items.findLast(({ kind }) => kind !== 'rewind') ?? prompt).turn,
    prompt:
      prompt.route === 'plan'
        ? passage('plan', prompt, () => titleOf(readPlanPrompt(textOf(prompt, sources)).plan))
        : passage('prompt', prompt),
    remarks: items.flatMap(remarksIn).slice(-LATEST.remarks),
    closing,
    interim,
    action,
    edited: tools.some(isEdit),
    committed: tools.some(isCommit),
    ending,
  }
}

/** Returns the task's first turns, its latest requests and its latest turns, oldest first. */
export function conversationOf({ turns, requests }: Task, sources: Sources): Exchange[] {
  const asked = [...requests.slice(0, 1), ...requests.slice(-LATEST.requests)].flatMap(({ turn, basis }) =>
    basis ? [basis, turn] : turn,
  )
  return (
    [...new Set([...turns.slice(0, LATEST.requests), ...asked, ...turns.slice(-LATEST.turns)])]
      .sort((a, b) => a.prompt.n - b.prompt.n)
      // A prompt that was stopped and sent again is quoted once.
      .filter((turn, at, all) => {
        const next = all[at + 1]
        return !next || !!closingReply(turn) || edits(turn) || !restates(next.prompt, turn.prompt)
      })
      .map((turn) => exchangeOf(turn, sources))
  )
}
