/**
 * Finds the work that the session is doing now. Most prompts depend on an earlier one, so the latest is seldom it:
 *
 *     1  Add a CSV export.               a request, committed in turn 2
 *     2  commit and push                 it only ships
 *     3  Why is the import so slow?      a question; Claude proposes an index
 *     4  go ahead                        an answer; Claude edits
 *     5  still slow                      a follow-up
 *
 * The goal is turn 3 together with the proposal and the answer.
 */
import type { Finding } from '../../shared/findings.ts'
import type { Item, PromptItem, Timeline } from '../analysis/timeline/timeline.ts'
import { changedFile, turnsOf, type Turn } from '../analysis/timeline/turns.ts'
import {
  closingReply,
  complains,
  delegates,
  edits,
  givesOwnOrder,
  isBareCommand,
  isClear,
  isCommit,
  isEdit,
  isLong,
  isPassingQuestion,
  isTalk,
  isTelling,
  leansOnReply,
  opensWithAgreement,
  restates,
  roleOf,
  undoes,
  type Role,
} from './turn-role.ts'

/** The goal is looked for in this many recent turns. A longer task has had several goals. */
const MOST_TURNS = 60
/** The request that a goal is a step of lies at most this many turns before it. */
const FRAME_TURNS = 10
/** After this many prompts that only talk or give small orders, the session has left its goal behind. */
const DRIFTING_TURNS = { open: 4, committed: 2 }

export interface Goal {
  /** It is absent when Claude proposed the work unasked. */
  request?: PromptItem
  /** The reply in which Claude proposed the work, and the user's answer to it. */
  agreed?: { proposal: Item; answer: PromptItem }
  /** The unfinished request that this goal is only a step of, such as the feature that a small tweak changes. */
  frame?: PromptItem
  /** The reply before a request that is too short to stand alone. */
  context?: Item
  /** The turn in which the work began. */
  turn: Turn
}

/** The work that the session is doing now. */
export interface Task {
  turns: Turn[]
  goal?: Goal
  /** The requests of this task before the goal, oldest first. */
  earlier: PromptItem[]
}

/** Tells whether a turn goes on with a to-do list that an earlier turn began. */
function carriesOn({ tools }: Turn): boolean {
  const first = tools.find(({ todos }) => todos?.length)
  return first?.name === 'TaskUpdate' || !!first?.todos?.some(({ status }) => status === 'completed')
}

/** Follows the goal through a task's turns. */
class Goals {
  current: Goal | undefined
  readonly requests = new Set<PromptItem>()
  #previous: Goal | undefined
  /** Files were changed for the current goal. */
  #worked = false
  /** Files were changed after the last commit. */
  #hasOpenWork = false
  /** The prompts since the goal that said something, but neither complained nor shipped. */
  #drift = 0
  #frame: { prompt: PromptItem; committed: boolean } | undefined

  add(turn: Turn, before: Turn | undefined): void {
    const role = this.#withDrift(turn, roleOf(turn, before, this.#hasOpenWork))
    const goal = role === 'answer' ? this.#agreedIn(turn, before!) : this.#requestedIn(turn, before, role)
    if (this.#previous && this.current?.turn === before && undoes(turn)) {
      // The goal was withdrawn, so the one before it is the work in hand again.
      if (this.current?.request) this.requests.delete(this.current.request)
      this.current = this.#previous
    } else if (goal) {
      this.#previous = this.current
      const frame = this.#frameOf(goal, role)
      this.current = { ...goal, frame: [goal.frame, frame].find((each) => each && !isBareCommand(each)) }
      this.#worked = false
      this.#drift = 0
      for (const prompt of [goal.frame, goal.request]) if (prompt) this.requests.add(prompt)
    }
    for (const tool of turn.tools) {
      if (isEdit(tool)) this.#worked = this.#hasOpenWork = true
      if (!isCommit(tool)) continue
      this.#hasOpenWork = false
      if (this.#frame) this.#frame.committed = true
    }
  }

  #withDrift({ prompt }: Turn, role: Role): Role {
    if ((role !== 'aside' && role !== 'follow-up') || !isTelling(prompt) || complains(prompt)) return role
    if (this.current?.request && restates(prompt, this.current.request)) return role
    const isCommitted = this.#worked && !this.#hasOpenWork
    return ++this.#drift >= DRIFTING_TURNS[isCommitted ? 'committed' : 'open'] ? 'subject' : role
  }

  #agreedIn(turn: Turn, before: Turn): Goal | undefined {
    // A yes to "shall I run the tests?" is no new goal.
    if (this.#worked && !edits(turn) && !delegates(turn) && closingReply(turn)) return undefined
    const ledToProposal = isTalk(before) && isTelling(before.prompt) && before !== this.current?.turn
    const stillOpen = this.#worked ? undefined : this.current?.request
    const [request, proposal] = [ledToProposal ? before.prompt : stillOpen, closingReply(before)!]
    return givesOwnOrder(turn.prompt, proposal)
      ? { request: turn.prompt, context: proposal, frame: request, turn }
      : { request, agreed: { proposal, answer: turn.prompt }, turn }
  }

  #requestedIn(turn: Turn, before: Turn | undefined, role: Role): Goal | undefined {
    const { prompt } = turn
    const isFirst = !this.current && role !== 'shipping' && isTelling(prompt)
    if (role !== 'request' && role !== 'subject' && !isFirst) return undefined
    // A command that is typed before any work on a plan only says how to carry it out.
    if (isBareCommand(prompt) && this.current?.request?.route === 'plan' && !this.#worked) return undefined
    return {
      request: prompt,
      context:
        before && (leansOnReply(prompt) || (opensWithAgreement(prompt) && !isClear(prompt)))
          ? closingReply(before)
          : undefined,
      turn,
    }
  }

  /** Returns the request that a new goal is a step of. A goal that is no step becomes the frame for later ones. */
  #frameOf({ request, turn }: Goal, role: Role): PromptItem | undefined {
    const standsAlone = !!request && isClear(request)
    if (this.#frame && !standsAlone && !restates(turn.prompt, this.#frame.prompt)) {
      const { prompt, committed } = this.#frame
      const isOpen =
        !committed &&
        (this.#hasOpenWork || role === 'subject' || role === 'answer') &&
        turn.prompt.turn - prompt.turn <= FRAME_TURNS
      if (isOpen || carriesOn(turn)) return prompt === request ? undefined : prompt
    }
    this.#frame =
      request && (standsAlone || role === 'request') ? { prompt: request, committed: false } : undefined
    return undefined
  }
}

export function currentTask(timeline: Timeline, findings: Finding[]): Task {
  const switches = new Set(findings.flatMap(({ kind, records }) => (kind === 'task-switch' ? records : [])))
  const all = turnsOf(timeline)
  const start = Math.max(
    0,
    all.findLastIndex(({ prompt }) => prompt.route === 'plan' || switches.has(prompt.record)),
  )
  const turns = all.slice(start)
  const goals = new Goals()
  for (const [at, turn] of turns.entries())
    if (!at || at >= turns.length - MOST_TURNS) goals.add(turn, all[start + at - 1])

  const goal = goals.current ?? (turns[0] && { request: turns[0].prompt, turn: turns[0] })
  const { frame, request } = goal ?? {}
  const isShownAbove = (prompt: PromptItem): boolean =>
    prompt === frame || prompt === request || (!!request && restates(request, prompt))
  // A short prompt that changed nothing, such as "the id is 7", was a remark, unless it opened the task.
  const remarks = new Set(
    turns.flatMap((turn, at) =>
      at && isTalk(turn) && !isLong(turn.prompt) && !isClear(turn.prompt) ? turn.prompt : [],
    ),
  )
  // Where nothing was changed, the questions are the work.
  const onlyTalks = turns.every(isTalk)
  const earlier = [...goals.requests].filter(
    (prompt) => !isShownAbove(prompt) && (onlyTalks || !(isPassingQuestion(prompt) || remarks.has(prompt))),
  )
  return { turns, goal, earlier }
}

/** Lists the changed files, with the most recently changed first. */
export const changedFiles = (turns: Turn[]): string[] => [
  ...new Set(turns.flatMap(({ tools }) => tools.filter(changedFile).map(({ path }) => path)).reverse()),
]
