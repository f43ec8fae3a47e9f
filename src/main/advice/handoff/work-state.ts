import { win32 } from 'node:path'
import type { Todo } from '../../../shared/content.ts'
import type { Finding } from '../../../shared/findings.ts'
import { rulesInForce, type GivenRule } from '../../analysis/timeline/rules.ts'
import type { Item, PromptItem, Timeline, ToolItem } from '../../analysis/timeline/timeline.ts'
import { succeeded, type Turn } from '../../analysis/timeline/turns.ts'
import { LEAST_SCORE } from '../../prompts/thresholds.ts'
import { answersIn, summaryBody } from '../../transcript/client-wording.ts'
import { findLoops } from '../live/loops.ts'
import { currentTask, type Goal } from '../task.ts'
import {
  closingReply,
  edits,
  isClear,
  isCommit,
  isEdit,
  isLong,
  isTalk,
  isTelling,
  onlyShips,
  QUESTION_MARK,
} from '../turn-role.ts'
import { acceptedPlan, draftPlan } from './accepted-plan.ts'
import { deadEndsOf, type DeadEnd } from './dead-ends.ts'
import { failingCommand, passingCheck, type Failing } from './failing.ts'
import { filesChangedBy, type ChangedFiles } from './files.ts'
import { undecorated } from './gist.ts'
import { nextStep, withoutClosingQuestion, type NextStep } from './next-step.ts'
import { branchAfter, shippedBy, type Shipped } from './shipped.ts'
import { outputOf, textOf, type Sources } from './sources.ts'
import { todosOf } from './todos.ts'

/** Where a session stands. Lists are in the order of the session. A text that the session lacks is empty. */
export interface WorkState {
  branch: string
  goal: {
    /** The larger request that `request` is a step of. */
    frame: string
    request: string
    /** Claude's first words about a request that says little by itself, such as a bare address. */
    reading: string
    /** What Claude had said just before a request that leans on it. */
    context: string
    proposal: string
    answer: string
    /** The frame, or else the request, is the accepted plan. */
    isPlan: boolean
    /** The frame is the main work, and the request is a small step of it. */
    frameLeads: boolean
  }
  /** The summary of the conversation that this one continues. */
  summary: string
  /** The requests before the goal: those since the last commit, and those before it. */
  earlier: { open: string[]; committed: string[] }
  since: string[]
  decisions: { question: string; answer: string }[]
  /** A plan is `passed` when other requests have taken its place, and it is not committed. */
  plan?: { text: string; file?: string; state: 'inHand' | 'passed' | 'committed' }
  draft?: { text: string; file?: string }
  rules: string[]
  shipped: Shipped
  files: ChangedFiles
  todos: { done: Todo[]; open: Todo[] }
  passed: string
  /** Claude's account of the work, when later turns were about something else. */
  report: string
  /** A commit came after that account, so what it says about committing is out of date. */
  reportPrecedesCommit: boolean
  failing?: Failing
  deadEnds: DeadEnd[]
  /** The last prompt, unless it is the goal, and the last thing that Claude said after it. */
  last: { prompt: string; reply: string; isOutdated: boolean }
  next?: NextStep
}

/** Loops are looked for again in this many items, since the stored ones know what came after the chosen turn. */
const LOOP_ITEMS = 5000
/** Each subagent's thread has to be loaded, so only the latest ones are asked for their edits and commits. */
const MOST_SUBAGENTS = 20
/** A rule with one of these words ends with the task in which it was given. */
const FOR_NOW = /\b(?:yet|for now|this time)\b|아직|일단|まだ|とりあえず/i
/** When this many other requests lie between a plan and the work in hand, its title is enough. */
const OVERTAKING_REQUESTS = 2
/** The answer to such a question said what to do at that moment. It decided nothing about the work. */
const ABOUT_TIMING =
  /\b(?:now|next|first|proceed|continue|start)\b|지금|다음|진행|今すぐ|次[はに]|[现現]在|下一步/i
/** A plan that was accepted more than this many turns after a request has taken that request's place. */
const PLANNING_TURNS = 2
const TALK_TURNS = 6
/** The rest of a sentence that was wrapped onto an indented line, as in a pasted list. */
const WRAPPED_REST = /(?<![^])\r?\n +(?![-*•]|\d+[.)] )\S.*?(?:[.!;](?=\s)|$)/m
/** A reply that this many tool calls have followed no longer says where the work stands. */
const OUTDATING_CALLS = 5
const MOST_QUESTIONS = 4
const SHORT_PROMPT_CHARS = 300
/** A request with no more than this around an address, a file or a command does not say what the work is. */
const FEW_WORDS_BYTES = 55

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
  if (/\b(?:this|that|it|them)\b|:$/i.test(said) && prompt.length <= SHORT_PROMPT_CHARS) return prompt.text
  if (!/[\p{L},]$/u.test(said)) return said
  const [, after = ''] = whole(prompt).split(said, 2)
  return said + (WRAPPED_REST.exec(after)?.[0] ?? '')
}

/**
 * Lists what the user said in these turns. Turns that only ship, and prompts that are quoted elsewhere, are left out.
 */
const remarksIn = (turns: Turn[], quoted: (PromptItem | undefined)[]): string[] =>
  turns
    .flatMap((turn) => [...(onlyShips(turn) ? [] : [turn.prompt]), ...turn.items])
    .filter((item) => item.kind === 'prompt' && isTelling(item) && !quoted.includes(item))
    .map(({ text }) => text)

/** Returns the turn whose reply gives an account of the work. Where Claude only talked, that is its longest answer. */
function reportingTurn(turns: Turn[], inHand: Turn[], goal: Goal | undefined): Turn | undefined {
  // A request that Claude never got to is about what came before it.
  if (
    !inHand.some((turn) => closingReply(turn) ?? edits(turn)) &&
    goal?.frame &&
    !goal.context &&
    !goal.agreed
  )
    return turns.findLast(closingReply)
  if (!turns.every(isTalk))
    return (
      inHand.findLast((turn) => turn.tools.some(isEdit) && !onlyShips(turn)) ??
      inHand.findLast((turn) => !onlyShips(turn))
    )
  const tokensOf = (turn: Turn): number => closingReply(turn)?.tokens ?? 0
  const quoted = [goal?.context, goal?.agreed?.proposal]
  return turns
    .slice(-TALK_TURNS, -1)
    .filter((turn) => !quoted.includes(closingReply(turn)))
    .sort((a, b) => tokensOf(b) - tokensOf(a))[0]
}

/** One commit cannot hold files from both inside and outside the project. */
function spansRepositories(paths: string[]): boolean {
  const work = paths.filter((path) => !/[\\/]\.|worktree/.test(path))
  return new Set(work.map((path) => win32.isAbsolute(path))).size > 1
}

function goalOf(
  goal: Goal | undefined,
  plan: Item | undefined,
  whole: (item?: Item) => string,
): WorkState['goal'] {
  const { frame, request, agreed, context, turn } = goal ?? {}
  const unlessPlan = (prompt?: PromptItem): string => (prompt?.route === 'plan' ? '' : whole(prompt))
  const ownWords = request?.text.replace(/https?:\/\/\S+|^[/@]\S+|\[Image[^\]]*\]/g, '') ?? ''
  const saysLittle = !agreed && ownWords !== request?.text && Buffer.byteLength(ownWords) < FEW_WORDS_BYTES
  // The first reply is often only "Let me look", and the closing one is quoted elsewhere.
  const reading = turn?.items.find(
    (item) =>
      item.kind === 'reply' &&
      Buffer.byteLength(undecorated(item.text).join('')) >= 2 * FEW_WORDS_BYTES &&
      item !== closingReply(turn),
  )
  const isStep = !request || !isLong(request)
  const isReplaced = !!frame && !!plan && plan.turn - frame.turn > PLANNING_TURNS
  return {
    frame: isReplaced && !isClear(frame) ? '' : unlessPlan(frame),
    request: unlessPlan(request),
    reading: saysLittle ? undecorated(whole(reading)).join('\n') : '',
    context: whole(context),
    proposal: whole(agreed?.proposal),
    answer: whole(agreed?.answer),
    isPlan: isReplaced || (frame ?? request)?.route === 'plan',
    frameLeads: !!frame && !isReplaced && ((plan?.n ?? -1) > frame.n || (isLong(frame) && isStep)),
  }
}

export function workStateOf(
  timeline: Timeline,
  findings: Finding[],
  cwd: string,
  sources: Sources,
): WorkState {
  const whole = (item?: Item): string => (item ? textOf(item, sources) : '')
  const { turns, goal, earlier } = currentTask(timeline, findings)
  const [items, ownTools] = [itemsOf(turns), turns.flatMap((turn) => turn.tools)]
  const tools = withDelegated(ownTools, sources)
  const lastTurn = turns.at(-1)
  const goalStart = (goal?.request ?? goal?.turn.prompt)?.n ?? 0
  const inHand = turns.filter(({ prompt }) => prompt.n >= goalStart)
  const workStart = goal?.frame?.n ?? goalStart
  // Work before the last commit that came ahead of the goal is finished.
  const closedAt = ownTools.findLast((tool) => isCommit(tool) && tool.n < workStart)?.n ?? -1
  const openFrom = Math.max(closedAt, turns[0]?.prompt.n ?? 0)

  const requestsWhere = (wanted: (n: number) => boolean): string[] =>
    earlier.filter(({ route, n }) => route !== 'plan' && wanted(n)).map(({ text }) => text)

  const plan = acceptedPlan(items, sources)
  const isOvertaken = ({ n }: Item): boolean =>
    earlier.filter((prompt) => prompt.n > n && prompt.n < workStart).length >= OVERTAKING_REQUESTS
  const planState =
    plan && (plan.item.n < closedAt ? 'committed' : isOvertaken(plan.item) ? 'passed' : 'inHand')
  const draft = lastTurn && draftPlan(lastTurn, sources)
  const failing = failingCommand(
    items,
    findLoops({ ...timeline, items: timeline.items.slice(-LOOP_ITEMS) }),
    sources,
  )
  const { todos, touched } = todosOf(timeline, openFrom, sources)
  const open = todos.filter(({ status }) => status === 'pending' || status === 'in_progress')
  const files = filesChangedBy(tools, cwd, sources)
  const reply = lastTurn?.items.findLast(({ kind }) => kind === 'reply')
  const lastReply = whole(reply)
  const passed = passingCheck(tools)
  const reported = reportingTurn(turns, inHand, goal)
  const summary = timeline.items.findLast(({ kind, turn }) => kind === 'summary' && turn === 0)
  return {
    branch: lastTurn ? branchAfter(lastTurn) : '',
    goal: goalOf(goal, planState === 'inHand' ? plan?.item : undefined, whole),
    summary: summary && (turns[0]?.prompt.turn ?? 0) <= 1 ? summaryBody(whole(summary)) : '',
    earlier: {
      open: requestsWhere((n) => n > closedAt),
      // A goal that stands alone needs no more background than the commits give.
      committed: goal?.request && isClear(goal.request) ? [] : requestsWhere((n) => n < closedAt),
    },
    since: remarksIn(inHand, [goal?.request, goal?.turn.prompt, lastTurn?.prompt]),
    decisions: ownTools
      .filter((tool) => tool.name === 'AskUserQuestion' && tool.n > closedAt && succeeded(tool))
      .slice(-MOST_QUESTIONS)
      .flatMap((tool) =>
        answersIn(outputOf(tool, sources)).filter(
          ({ question, answer }) =>
            !QUESTION_MARK.test(answer) && !(tool.n < goalStart && ABOUT_TIMING.test(question)),
        ),
      ),
    plan: plan && {
      text: plan.text,
      file: plan.file,
      state: planState!,
    },
    draft,
    rules: rulesInForce(timeline)
      .filter(({ prompt, said }) => prompt.n >= (turns[0]?.prompt.n ?? 0) || !FOR_NOW.test(said))
      .map((rule) => wordingOf(rule, whole)),
    shipped: shippedBy(tools, sources),
    files,
    todos: {
      open,
      done: open.length || touched >= workStart ? todos.filter(({ status }) => status === 'completed') : [],
    },
    passed,
    report: reported && reported !== lastTurn ? withoutClosingQuestion(whole(closingReply(reported))) : '',
    reportPrecedesCommit: ownTools.some(
      (tool) => isCommit(tool) && tool.turn > (reported?.prompt.turn ?? Infinity),
    ),
    failing,
    deadEnds: deadEndsOf(inHand, failing?.runs ?? [], sources),
    last: {
      prompt: lastTurn === goal?.turn ? '' : whole(lastTurn?.prompt),
      reply: lastReply,
      isOutdated: !!reply && ownTools.filter(({ n }) => n > reply.n).length >= OUTDATING_CALLS,
    },
    next:
      lastTurn &&
      nextStep(lastTurn, {
        lastReply,
        isFailing: failing?.runs.at(-1)?.result.check === 'failed',
        isCommitted:
          !spansRepositories(files.beforeCommit) &&
          tools.some((tool) => isCommit(tool)) &&
          closedAt !== ownTools.findLast(isCommit)?.n,
        todos: open,
        hasDraft: !!draft,
        // A fix that passed a check and was committed needs nobody's word.
        triedFix:
          edits(lastTurn) &&
          !(passed && lastTurn.tools.some(isCommit)) &&
          lastTurn.prompt.scores.correction >= LEAST_SCORE.complains,
        hasOpenWork: files.sinceCommit.some((path) => !win32.isAbsolute(path)) && !!lastTurn.prompt.branch,
      }),
  }
}
