import type { Todo } from '../../../shared/content.ts'
import type { Finding } from '../../../shared/findings.ts'
import { distinctRules, rulesInForce, stanceOf, type GivenRule } from '../../analysis/timeline/rules.ts'
import type { Item, Timeline, ToolItem } from '../../analysis/timeline/timeline.ts'
import type { Turn } from '../../analysis/timeline/turns.ts'
import { summaryBody } from '../../transcript/client-wording.ts'
import { findLoops } from '../live/loops.ts'
import { currentTask, type Task } from '../task.ts'
import { isCommit } from '../turn-role.ts'
import { acceptedPlan, draftPlan } from './accepted-plan.ts'
import { conversationOf, type Exchange } from './conversation.ts'
import { deadEndsOf, type DeadEnd } from './dead-ends.ts'
import { failingCommand, passingCheck, type Failing } from './failing.ts'
import { filesChangedBy } from './files.ts'
import { nextStep, type NextStep } from './next-step.ts'
import { shippedBy, type Shipped } from './shipped.ts'
import { textOf, type Sources } from './sources.ts'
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
  rules: { said: string; turn: number; lasts: boolean }[]
  shipped: Shipped
  files: string[]
  todos: Todos
  passed: string
  failing?: Failing
  deadEnds: DeadEnd[]
  next?: NextStep
}

/** Loops are looked for again in this many items, since the stored ones know what came after the chosen turn. */
const LOOP_ITEMS = 5000
/** Each subagent's thread has to be loaded, so only the latest ones are asked for their edits and commits. */
const MOST_SUBAGENTS = 20
/** Only with one of these words does a rule plainly outlast the work for which it was given. */
const MEANT_TO_LAST =
  /(?:^\W*|[,;:] |\b(?:please|and|but|should|must|you|we|to) )(?:never|always)\b(?! \w+ed\b)|\b(?:from (?:now|here) on|do(?: not|n['’]t) ever|going forward|(?:in (?:the |any )?|for )future)\b|항상|절대|앞으로|금지|必ず|常に|絶対|今後|禁止|永[远遠]|以[后後]/i
/** These only sound like prohibitions, or were cut inside a quotation. */
const NO_RULE =
  /\bnever ?mind\b|\b(?:don['’]t|do not) (?:worry|know|think|see|understand|care)\b|^[^"]*"[^"]*$/i
/** When this many requests have followed a plan, its title and its file are enough. */
const OVERTAKING_REQUESTS = 3
/** The rest of a sentence that was wrapped onto an indented line, as in a pasted list. */
const WRAPPED_REST = /(?<![^])\r?\n +(?![-*•]|\d+[.)] )\S.*?(?:[.!;](?=\s)|$)/m
const SHORT_PROMPT_CHARS = 300

/** Returns the timeline as it was when `turn` ended. */
export const upToTurn = (timeline: Timeline, turn: number): Timeline => ({
  ...timeline,
  calls: timeline.calls.filter((call) => call.turn <= turn),
  // A rewind is written down just ahead of the prompt that made it.
  items: timeline.items.filter((item) => item.turn < turn || (item.turn === turn && item.kind !== 'rewind')),
})

const itemsOf = (turns: Turn[]): Item[] => turns.flatMap(({ prompt, items }) => [prompt, ...items])

function withDelegated(tools: ToolItem[], { delegated }: Sources): ToolItem[] {
  const agents = new Set(tools.filter(({ group }) => group === 'agent').slice(-MOST_SUBAGENTS))
  return tools.flatMap((tool) => (agents.has(tool) ? [tool, ...delegated(tool)] : tool))
}

/** Quotes a rule so that it can be understood alone. */
function wordingOf({ said, prompt }: GivenRule, whole: (item: Item) => string): string {
  // "Make that standard" means nothing without the rest of its prompt.
  if (/^(?:\S+ ){0,4}(?:this|that|it|them)\b|:$/i.test(said) && prompt.length <= SHORT_PROMPT_CHARS)
    return prompt.text
  if (!/[\p{L},]$/u.test(said)) return said
  const [, after = ''] = whole(prompt).split(said, 2)
  return said + (WRAPPED_REST.exec(after)?.[0] ?? '')
}

/** Lists the rules that were meant to last, and the prohibitions that were repeated or whose work is open. */
function constraintsOf(timeline: Timeline, isOpen: (prompt: Item) => boolean): GivenRule[] {
  const repeated = distinctRules(timeline).flatMap(({ prompts }) =>
    prompts.length > 1 ? prompts.at(-1)! : [],
  )
  return rulesInForce(timeline).filter(
    (rule) =>
      !NO_RULE.test(rule.said) &&
      (MEANT_TO_LAST.test(rule.said) ||
        (stanceOf(rule) === 'not' && (isOpen(rule.prompt) || repeated.includes(rule.prompt)))),
  )
}

/** The to-dos that Claude wrote between a plan and the next commit are that plan's steps. */
function hasStepsLeft(plan: Item, tools: ToolItem[], open: Todo[]): boolean {
  const end = tools.find((tool) => tool.n > plan.n && isCommit(tool))?.n ?? Infinity
  return tools
    .flatMap(({ n, todos = [] }) => (n > plan.n && n < end ? todos : []))
    .some((step) => open.some(({ text }) => text === step.text))
}

export function workStateOf(
  timeline: Timeline,
  findings: Finding[],
  cwd: string,
  sources: Sources,
): WorkState {
  const whole = (item?: Item): string => (item ? textOf(item, sources) : '')
  const task = currentTask(timeline, findings)
  const { turns, requests } = task
  const [items, ownTools] = [itemsOf(turns), turns.flatMap((turn) => turn.tools)]
  const tools = withDelegated(ownTools, sources)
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
  const conversation = conversationOf(task, sources)
  const summary = timeline.items.findLast(({ kind, turn }) => kind === 'summary' && turn === 0)
  return {
    branch: lastSaid
      ? sources.branch((lastSaid.kind === 'tool' && lastSaid.result?.source) || lastSaid.source)
      : '',
    task,
    conversation,
    workStart,
    summary: summary && (turns[0]?.prompt.turn ?? 0) <= 1 ? summaryBody(whole(summary)) : '',
    plan: plan && {
      text: plan.text,
      file: plan.file,
      turn: plan.item.turn,
      isInHand,
      precedesCommit: ownTools.some((tool) => isCommit(tool) && tool.n > plan.item.n),
    },
    draft,
    rules: constraintsOf(timeline, ({ n }) => n >= workStart || n === openFrom).map((rule) => ({
      said: wordingOf(rule, whole),
      turn: rule.prompt.turn,
      lasts: MEANT_TO_LAST.test(rule.said),
    })),
    shipped: shippedBy(tools, sources),
    files: filesChangedBy(tools, cwd, sources),
    todos,
    passed: passingCheck(tools),
    failing,
    deadEnds: deadEndsOf(
      turns.filter(({ prompt }) => prompt.n >= (requests.at(-2)?.turn.prompt.n ?? workStart)),
      failing?.runs ?? [],
      sources,
    ),
    next:
      lastTurn &&
      nextStep(conversation.at(-1)!, {
        hasDraft: !!draft,
        isFailing: failing?.runs.at(-1)?.result.check === 'failed',
      }),
  }
}
