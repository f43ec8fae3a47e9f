import { AUTOCOMPACT, type BreakKind, type Finding } from '../../../shared/findings.ts'
import type { Language } from '../../../shared/format.ts'
import type { Advice, Reason } from '../../../shared/results/live.ts'
import { ADVICE_TEXT } from '../../../shared/text/advice.ts'
import { noScores, type Item, type Timeline } from '../../analysis/timeline/timeline.ts'
import { naturalBreak } from '../../analysis/timeline/breaks.ts'
import { turnsOf } from '../../analysis/timeline/turns.ts'
import { plainExcerpt } from '../../text/terminal.ts'
import { isLongRun, isWorthCompacting } from './large-context.ts'
import { loopInProgress } from './loops.ts'
import { taskJustBegun } from './new-task.ts'
import { shareLeft, type Fill } from './fill.ts'
import { changedFiles, currentTask, goalOf } from '../task.ts'

/** With `atBreak` of the space left, the user should compact at the next break. With `anywhere` left, at once. */
const LEFT = { atBreak: 0.3, anywhere: 0.1 }
const FOCUS = { goalLength: 120, files: 4, nameLength: 60 }

/** A long turn's prompt can lie before the pages in view. Their first item then stands in for it. */
function withOpening(timeline: Timeline): Timeline {
  const [first, ...rest] = timeline.items
  if (!first || turnsOf(timeline).length) return timeline
  const opening: Item = {
    ...first,
    kind: 'prompt',
    route: 'typed',
    length: 0,
    parent: '',
    branch: '',
    scores: noScores(),
  }
  return { ...timeline, items: [opening, ...rest] }
}

const hasStopped = ({ items }: Timeline): boolean =>
  items.findLast((item) => item.kind === 'reply' || item.kind === 'tool' || item.kind === 'prompt')?.kind ===
  'reply'

/** Checks pass many times within a turn, so they make a break only once Claude has stopped to say so. */
function breakNow(timeline: Timeline): BreakKind | undefined {
  const kind = naturalBreak(withOpening(timeline))
  return kind !== 'green-tests' || hasStopped(timeline) ? kind : undefined
}

/** Returns the reason to make the context smaller now: the window is nearly full, or the context costs too much. */
function reasonToCompact(timeline: Timeline, fill: Fill): Reason | undefined {
  const { context } = fill
  const left = shareLeft(fill)
  const after = breakNow(timeline)
  if (after && left <= LEFT.atBreak) return { kind: 'compact-now', left, after }
  if (left <= LEFT.anywhere) return { kind: 'compact-soon', left }
  if (after || hasStopped(timeline))
    return isWorthCompacting(timeline, fill, after) ? { kind: 'large-context', context, after } : undefined
  return isLongRun(timeline, fill) ? { kind: 'long-run', context } : undefined
}

function compactLine(timeline: Timeline, findings: Finding[], language: Language): string {
  const task = currentTask(timeline, findings)
  const names = changedFiles(task.turns).map((path) =>
    plainExcerpt(path.split(/[\\/]/).at(-1)!, FOCUS.nameLength),
  )
  const files = [...new Set(names)].slice(0, FOCUS.files)
  return `/compact ${ADVICE_TEXT[language].focus({ goal: plainExcerpt(goalOf(task), FOCUS.goalLength), files })}`
}

/** Returns what to do at the end of `timeline`, given the findings in it. Most of the time that is nothing. */
export function advise(
  timeline: Timeline,
  found: (Finding & { dismissed?: boolean })[],
  fill: Fill | undefined,
  language: Language,
): Advice | null {
  if (timeline.headless) return null
  const task = taskJustBegun(timeline)
  const isDismissed = found.some(
    ({ kind, records, dismissed }) =>
      dismissed && kind.endsWith('task-switch') && task?.evidence.records.includes(records[0]!),
  )
  if (task && !isDismissed) return { ...task, urgency: 'act', commands: ['/clear'], handoff: false }

  // A loop comes before a full window: a summary would only concentrate its mistakes.
  const findings = found.filter(({ dismissed }) => !dismissed)
  const loop = loopInProgress(timeline, findings)
  if (loop) return { ...loop, urgency: 'act', commands: ['/clear'], handoff: true }

  const reason = fill && reasonToCompact(timeline, fill)
  if (
    !reason ||
    (reason.kind === 'long-run' && found.some(({ kind, dismissed }) => dismissed && kind === 'long-run'))
  )
    return null
  const command = reason.kind === 'long-run' ? AUTOCOMPACT : compactLine(timeline, findings, language)
  const urgency = 'after' in reason && reason.after ? 'act' : 'soon'
  return { ...reason, urgency, commands: [command], handoff: false }
}
