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
import { isNotice, newsIn, outcomeOf } from './background.ts'
import { withoutOvertaken } from './open-ends.ts'
import { outputOf, questionsOf, textOf, type Sources } from './sources.ts'
import type { Subagents } from './subagents.ts'

/** How many of the latest turns, and of the things that were said during one turn, are looked at. */
const LATEST = { turns: 25, requests: 4, replies: 40, remarks: 5, notices: 3 }
/** What these tools returned can be read again from the files, or is shown elsewhere. */
const REPEATABLE = new Set<ToolItem['group']>(['read', 'search', 'edit', 'plan'])
const OUTPUT_TAG = /<\/?bash-std(?:out|err)>/g

/** Something that the user, Claude or a tool said. */
export interface Passage {
  /** `added`, `chose` and `ran` are what the user did during a turn. A `plan` is only the title of an accepted one. */
  kind:
    'prompt' | 'plan' | 'added' | 'chose' | 'ran' | 'reply' | 'afterword' | 'notice' | 'result' | 'printed'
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
  /** The reply that says what came of the turn, and those before it. */
  closing?: Passage
  interim: Passage[]
  /** A dialog that the user closed without an answer, and that no later work has overtaken. It is also in `interim`. */
  dialog?: Passage
  /** What Claude added when a notice woke it after that. */
  afterword?: Passage
  /** The notices and the output that came after Claude's last words in the session. */
  late: Passage[]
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

function passage(kind: Passage['kind'], item: Item, read: () => string): Passage {
  let text: string | undefined
  return { kind, item, text: () => (text ??= read()) }
}

function lateIn(turn: Turn, sources: Sources): Passage[] {
  const after = turn.items.slice(turn.items.findLastIndex(({ kind }) => kind === 'reply') + 1)
  const tool = lastAction(turn)
  const isNews =
    tool &&
    after.includes(tool) &&
    !REPEATABLE.has(tool.group) &&
    tool.name !== 'AskUserQuestion' &&
    !tool.result?.halt
  return [
    ...after
      .filter(isNotice)
      .slice(-LATEST.notices)
      .map((item) => passage('notice', item, () => newsIn(item, sources))),
    ...after
      .filter((item) => item.kind === 'note' && item.origin === 'bash-stdout')
      .slice(-1)
      .map((item) => passage('printed', item, () => textOf(item, sources).replace(OUTPUT_TAG, ''))),
    ...(isNews ? [passage('result', tool, () => outputOf(tool, sources))] : []),
  ].filter(({ text }) => text().trim())
}

/** The numbers of the task's last commit, notice and reply. */
type Last = Record<'commit' | 'notice' | 'reply', number>

function exchangeOf(
  turn: Turn,
  last: Last,
  { withTheirs }: Subagents,
  sources: Sources,
): Omit<Exchange, 'late'> {
  const { prompt, items } = turn
  const tools = withTheirs(turn.tools)
  const said = (kind: Passage['kind'], item: Item): Passage =>
    passage(kind, item, () =>
      item.kind === 'reply' && item.n < last.reply
        ? withoutOvertaken(textOf(item, sources), {
            commit: item.n < last.commit,
            notice: item.n < last.notice,
          })
        : textOf(item, sources),
    )
  const remarksIn = (item: Item): Passage[] => {
    if (item.kind === 'prompt') return [said('added', item)]
    if (item.kind === 'command') return item.name === '!' ? [said('ran', item)] : []
    if (item.kind !== 'tool' || item.name !== 'AskUserQuestion' || !succeeded(item)) return []
    return answersIn(outputOf(item, sources)).map(({ question, answer }) =>
      passage('chose', item, () => `${question} → ${answer}`),
    )
  }
  const ending = endingOf(turn)
  const replies = items.filter(({ kind }) => kind === 'reply')
  const { outcome, afterword }: Partial<ReturnType<typeof outcomeOf>> =
    ending === 'closed' || ending === 'escaped' ? outcomeOf(items, replies.at(-1)!, sources) : {}
  const closing = outcome && said('reply', outcome)
  const interim = replies
    .filter(({ n }) => n < (outcome?.n ?? Infinity))
    .slice(-LATEST.replies)
    .map((item) => said('reply', item))
  const action = closing ? undefined : lastAction(turn)
  const asking = turn.tools.findLast(
    (tool) => tool.name === 'AskUserQuestion' || isEdit(tool) || isCommit(tool),
  )
  const dialog =
    asking?.name === 'AskUserQuestion' && !succeeded(asking) && (!closing || replies.at(-1)!.n === last.reply)
      ? passage('reply', asking, () => questionsOf(asking, sources))
      : undefined
  if (dialog) interim.splice(interim.findLastIndex(({ item }) => item.n < dialog.item.n) + 1, 0, dialog)
  return {
    turn,
    lastNumber: (items.findLast(({ kind }) => kind !== 'rewind') ?? prompt).turn,
    prompt:
      prompt.route === 'plan'
        ? passage('plan', prompt, () => titleOf(readPlanPrompt(textOf(prompt, sources)).plan))
        : said('prompt', prompt),
    remarks: items.flatMap(remarksIn).slice(-LATEST.remarks),
    closing,
    interim,
    dialog,
    afterword: afterword && said('afterword', afterword),
    action,
    edited: tools.some(isEdit),
    committed: tools.some(isCommit),
    ending,
  }
}

/** Returns the task's first turns, its latest requests and its latest turns, oldest first. */
export function conversationOf(
  { turns, requests }: Task,
  subagents: Subagents,
  sources: Sources,
): Exchange[] {
  const items = turns.slice(-LATEST.turns).flatMap((turn) => turn.items)
  const lastOf = (is: (item: Item) => boolean): number => items.findLast(is)?.n ?? -1
  const last = {
    commit: lastOf((item) => item.kind === 'tool' && subagents.withTheirs([item]).some(isCommit)),
    notice: lastOf(isNotice),
    reply: lastOf(({ kind }) => kind === 'reply'),
  }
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
      .map((turn) => ({
        ...exchangeOf(turn, last, subagents, sources),
        late: turn === turns.at(-1) ? lateIn(turn, sources) : [],
      }))
  )
}
