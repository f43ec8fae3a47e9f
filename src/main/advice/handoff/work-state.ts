import { win32 } from 'node:path'
import type { Todo } from '../../../shared/content.ts'
import type { Finding } from '../../../shared/findings.ts'
import type { Item, Timeline, ToolItem } from '../../analysis/timeline/timeline.ts'
import type { Turn } from '../../analysis/timeline/turns.ts'
import { summaryBody } from '../../transcript/client-wording.ts'
import { findLoops } from '../live/loops.ts'
import { currentTask, type Task } from '../task.ts'
import { closingReply, isCommit, isEdit } from '../turn-role.ts'
import { acceptedPlan, draftPlan } from './accepted-plan.ts'
import { constraintsOf, type Constraint } from './constraints.ts'
import { conversationOf, type Exchange } from './conversation.ts'
import { deadEndsOf, type DeadEnd } from './dead-ends.ts'
import { failingCommand, passingCheck, type Failing } from './failing.ts'
import { filesChangedBy, notesIn } from './files.ts'
import { nextSteps, type NextStep } from './next-step.ts'
import { shippedBy, type Shipped } from './shipped.ts'
import { textOf, type Sources } from './sources.ts'
import { subagentsOf } from './subagents.ts'
import { todosOf, type Todos } from './todos.ts'

/** Where a session stands. Lists are in the order of the session. A text that the session lacks is empty. */
export interface WorkState {
  branch: string
  task: Task
  conversation: Exchange[]
  /** The item with which the work in hand begins. */
  workStart: number
  /** The summary of the conversation that this one continues. */
  summary: string
  /** A plan is no longer in hand once other requests have taken its place, unless steps of it are open. */
  plan?: {
    text: string
    file?: string
    turn: number
    isInHand: boolean
    precedesCommit: boolean
  }
  draft?: { text: string; file?: string }
  rules: Constraint[]
  shipped: Shipped
  files: string[]
  /** What earlier tasks of the session changed after its last commit. */
  leftFiles: string[]
  /** A subagent may have changed more files. */
  lacksFiles: boolean
  /** What Claude wrote outside the project during the work in hand, other than the plan. */
  notes: string[]
  todos: Todos
  passed: string
  failing?: Failing
  deadEnds: DeadEnd[]
  next: NextStep[]
}

/** Loops are looked for again in this many items, since the stored ones know what came after the chosen turn. */
const LOOP_ITEMS = 5000
/** When this many requests have followed a plan, its title and its file are enough. */
const OVERTAKING_REQUESTS = 3

/** Returns the timeline as it was when `turn` ended. */
export const upToTurn = (timeline: Timeline, turn: number): Timeline => ({
  ...timeline,
  calls: timeline.calls.filter((call) => call.turn <= turn),
  // A rewind is written down just ahead of the prompt that made it.
  items: timeline.items.filter((item) => item.turn < turn || (item.turn === turn && item.kind !== 'rewind')),
})

const itemsOf = (turns: Turn[]): Item[] => turns.flatMap(({ prompt, items }) => [prompt, ...items])

/** The to-dos that Claude wrote between a plan and the next commit are that plan's steps. */
function hasStepsLeft(plan: Item, tools: ToolItem[], open: Todo[]): boolean {
  const end = tools.find((tool) => tool.n > plan.n && isCommit(tool))?.n ?? Infinity
  return tools
    .flatMap(({ n, todos = [] }) => (n > plan.n && n < end ? todos : []))
    .some((step) => open.some(({ text }) => text === step.text))
}

function uncommittedBefore({ items }: Timeline, first: Turn | undefined): ToolItem[] {
  const tools = items.filter((item) => item.kind === 'tool')
  return tools.slice(tools.findLastIndex(isCommit) + 1).filter(({ n }) => n < (first?.prompt.n ?? 0))
}

export function workStateOf(
  timeline: Timeline,
  findings: Finding[],
  cwd: string,
  sources: Sources,
): WorkState {
  const task = currentTask(timeline, findings)
  const { turns, requests } = task
  const [items, ownTools] = [itemsOf(turns), turns.flatMap((turn) => turn.tools)]
  const subagents = subagentsOf(ownTools, sources)
  const tools = subagents.withTheirs(ownTools)
  const lastTurn = turns.at(-1)
  const { turn: opening, basis = opening } = requests.at(-1) ?? {}
  const workStart = basis?.prompt.n ?? 0
  // Work before the last commit that came ahead of the work in hand is finished.
  const closedAt = ownTools.findLast((tool) => isCommit(tool) && tool.n < workStart)?.n ?? -1
  const openFrom = Math.max(closedAt, turns[0]?.prompt.n ?? 0)

  const plan = acceptedPlan(items, sources)
  const draft = lastTurn && draftPlan(lastTurn, sources)
  const failing = failingCommand(
    items,
    findLoops({ ...timeline, items: timeline.items.slice(-LOOP_ITEMS) }),
    sources,
  )
  const todos = todosOf(timeline, openFrom, sources)
  const isInHand =
    !!plan &&
    (hasStepsLeft(plan.item, ownTools, todos.open) ||
      (plan.item.n > closedAt &&
        requests.filter(({ turn }) => turn.prompt.n > plan.item.n).length < OVERTAKING_REQUESTS))
  const lastSaid = items.findLast(({ kind }) => kind === 'prompt' || kind === 'reply' || kind === 'tool')
  const conversation = conversationOf(task, subagents, sources)
  const files = filesChangedBy(tools, cwd, sources)
  const summary = timeline.items.findLast(({ kind, turn }) => kind === 'summary' && turn === 0)
  return {
    branch: lastSaid
      ? sources.branch((lastSaid.kind === 'tool' && lastSaid.result?.source) || lastSaid.source)
      : '',
    task,
    conversation,
    workStart,
    summary: summary && (turns[0]?.prompt.turn ?? 0) <= 1 ? summaryBody(textOf(summary, sources)) : '',
    plan: plan && {
      text: plan.text,
      file: plan.file,
      turn: turns.findLast(({ prompt }) => prompt.n <= plan.item.n)?.prompt.turn ?? plan.item.turn,
      isInHand,
      precedesCommit: ownTools.some((tool) => isCommit(tool) && tool.n > plan.item.n),
    },
    draft,
    rules: constraintsOf(timeline, ({ n }) => n >= workStart || n === openFrom, sources),
    shipped: shippedBy(tools, cwd, sources),
    files,
    leftFiles: filesChangedBy(uncommittedBefore(timeline, turns[0]), cwd, sources).filter(
      (path) => !files.includes(path) && !win32.isAbsolute(path),
    ),
    lacksFiles: subagents.isAnyUnread,
    notes: notesIn(ownTools.filter(({ n }) => n > workStart)).filter(
      (path) => path !== plan?.file && path !== draft?.file,
    ),
    todos,
    passed: tools.some(isEdit) ? passingCheck(tools) : '',
    failing,
    deadEnds: deadEndsOf(
      turns.filter(({ prompt }) => prompt.n >= (requests.at(-2)?.turn.prompt.n ?? workStart)),
      failing?.runs ?? [],
      sources,
    ),
    next: lastTurn
      ? nextSteps(conversation.at(-1)!, {
          hasDraft: !!draft,
          failingCheck: failing?.runs.at(-1)?.result.check === 'failed' ? failing.command : undefined,
          // After a turn that ended without a look at the list, its first entry is only a guess.
          todo:
            !closingReply(lastTurn) || todos.updatedAt >= lastTurn.prompt.turn
              ? todos.open[0]?.text
              : undefined,
        })
      : [],
  }
}
