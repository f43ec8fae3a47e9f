/**
 * Finds the work that the session is doing now. Most prompts depend on an earlier one, so the latest is seldom it:
 *
 *     1  Add a CSV export.               a request, committed in turn 2
 *     2  commit and push                 it only ships
 *     3  Why is the import so slow?      a question; Claude proposes an index
 *     4  go ahead                        an answer; Claude edits
 *     5  still slow                      a follow-up
 *
 * The work in hand is turns 3 to 5.
 */
import type { Finding } from '../../shared/findings.ts'
import type { Timeline } from '../analysis/timeline/timeline.ts'
import { changedFile, turnsOf, type Turn } from '../analysis/timeline/turns.ts'
import {
  closingReply,
  delegates,
  edits,
  isCommit,
  isEdit,
  isTalk,
  isTelling,
  needsReplyBefore,
  roleOf,
} from './turn-role.ts'

/** Requests are looked for in this many recent turns, and in the task's first. */
const MOST_TURNS = 60

/** A turn that set Claude to work, or that raised a new subject. */
export interface Request {
  turn: Turn
  /** The turn before it, when the prompt agrees to that turn's reply or cannot be understood without it. */
  basis?: Turn
}

export interface Task {
  /** The turns since the last task switch or session-opening plan. */
  turns: Turn[]
  /** Oldest first. The work in hand begins with the last. */
  requests: Request[]
}

export function currentTask(timeline: Timeline, findings: Finding[]): Task {
  const switches = new Set(findings.flatMap(({ kind, records }) => (kind === 'task-switch' ? records : [])))
  const all = turnsOf(timeline)
  const start = Math.max(
    0,
    all.findLastIndex(({ prompt }) => prompt.route === 'plan' || switches.has(prompt.record)),
  )
  const turns = all.slice(start)
  const requests: Request[] = []
  let hasOpenWork = false
  for (const [at, turn] of turns.entries()) {
    if (at && at < turns.length - MOST_TURNS) continue
    const before = all[start + at - 1]
    const role = roleOf(turn, before, hasOpenWork)
    // A yes to "shall I run the tests?" begins no work.
    const agrees = role === 'answer' && (edits(turn) || delegates(turn) || !closingReply(turn))
    if (!at || agrees || role === 'request' || role === 'subject') {
      const leans = before && closingReply(before) && (agrees || needsReplyBefore(turn.prompt))
      requests.push({ turn, basis: leans ? before : undefined })
    }
    for (const tool of turn.tools) hasOpenWork = !isCommit(tool) && (hasOpenWork || isEdit(tool))
  }
  return { turns, requests }
}

/** Returns the words that name the work in hand best: its request, or else the question or proposal that led to it. */
export function goalOf({ requests }: Task): string {
  const { turn, basis } = requests.at(-1) ?? {}
  if (!basis || !isTalk(basis))
    return (basis && !isTelling(turn!.prompt) ? closingReply(basis) : turn?.prompt)?.text ?? ''
  return (isTelling(basis.prompt) ? basis.prompt : closingReply(basis)!).text
}

/** Lists the changed files, with the most recently changed first. */
export const changedFiles = (turns: Turn[]): string[] => [
  ...new Set(turns.flatMap(({ tools }) => tools.filter(changedFile).map(({ path }) => path)).reverse()),
]
