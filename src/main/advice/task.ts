import type { Finding } from '../../shared/findings.ts'
import type { PromptItem, Timeline } from '../analysis/timeline.ts'
import { wordingOf } from '../detectors/task-switch/wording.ts'
import { changedFile, turnsOf, type Turn } from '../detectors/turns.ts'

/** In UTF-8, so that it suits Korean too. Anything shorter is a nod or a nudge. */
const REQUEST_BYTES = 16
/** A prompt this long says what it wants, even if it opens with "yes" or "also". */
const SELF_CONTAINED_BYTES = 200

/** The work in hand. */
export interface Task {
  turns: Turn[]
  /** The latest prompt that asks for something in its own words. */
  goal?: PromptItem
  /** Other such prompts of this task, oldest first. */
  earlier: PromptItem[]
}

function isRequest({ prompt }: Turn, complaints: Set<string>): boolean {
  if (prompt.route === 'plan') return true
  const bytes = Buffer.byteLength(prompt.text)
  if (bytes < REQUEST_BYTES || complaints.has(prompt.record)) return false
  const { announces, answers, refersBack, chore, pasted } = wordingOf(prompt.text)
  return announces || !(pasted || chore || ((answers || refersBack) && bytes < SELF_CONTAINED_BYTES))
}

export function currentTask(timeline: Timeline, findings: Finding[]): Task {
  const recordsOf = (...kinds: Finding['kind'][]): Set<string> =>
    new Set(findings.flatMap(({ kind, records }) => (kinds.includes(kind) ? records : [])))
  const switches = recordsOf('task-switch')
  const complaints = recordsOf('fix-it-loop')
  const all = turnsOf(timeline)
  const start = all.findLastIndex(({ prompt }) => prompt.route === 'plan' || switches.has(prompt.record))
  const turns = all.slice(Math.max(0, start))
  const requests = turns
    .filter((turn, index) => !index || isRequest(turn, complaints))
    .map(({ prompt }) => prompt)
  return { turns, goal: requests.at(-1), earlier: requests.slice(0, -1) }
}

/** The most recently changed first. */
export const changedFiles = (turns: Turn[]): string[] => [
  ...new Set(turns.flatMap(({ tools }) => tools.filter(changedFile).map(({ path }) => path)).reverse()),
]
