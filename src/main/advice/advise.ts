import type { Finding } from '../../shared/findings.ts'
import type { Language } from '../../shared/format.ts'
import type { Advice, NaturalBreak } from '../../shared/results/live.ts'
import { ADVICE_TEXT } from '../../shared/text/advice.ts'
import type { Timeline } from '../analysis/timeline.ts'
import { loopInProgress } from './loops.ts'
import { shareLeft, type Room } from './room.ts'
import { changedFiles, currentTask } from './task.ts'
import { typable } from './typable.ts'

/** Shares of the room before auto-compaction: take the next break, or make one. */
const LEFT = { atBreak: 0.3, anywhere: 0.1 }
const FOCUS = { goalLength: 120, files: 4, nameLength: 60 }

function breakNow({ items }: Timeline): NaturalBreak | undefined {
  const last = items.findLast((item) => item.kind === 'tool')
  return last?.result?.committed ? 'commit' : undefined
}

function compactLine(timeline: Timeline, findings: Finding[], language: Language): string {
  const { goal, turns } = currentTask(timeline, findings)
  const names = changedFiles(turns).map((path) => typable(path.split(/[\\/]/).at(-1)!, FOCUS.nameLength))
  const files = [...new Set(names)].slice(0, FOCUS.files)
  return `/compact ${ADVICE_TEXT[language].focus({ goal: typable(goal?.text ?? '', FOCUS.goalLength), files })}`
}

/** What to do at the end of `timeline`, given the findings in it. Mostly nothing. */
export function advise(
  timeline: Timeline,
  findings: Finding[],
  room: Room | undefined,
  language: Language,
): Advice | null {
  if (timeline.headless) return null
  // A loop comes first: a summary would only concentrate its mistakes.
  const loop = loopInProgress(timeline, findings)
  if (loop) return { ...loop, urgency: 'act', commands: ['/clear'], handoff: true }

  const left = room ? shareLeft(room) : 1
  if (left > LEFT.atBreak) return null
  const after = breakNow(timeline)
  if (!after && left > LEFT.anywhere) return null
  const rest = { left, commands: [compactLine(timeline, findings, language)], handoff: false }
  return after
    ? { kind: 'compact-now', after, urgency: 'act', ...rest }
    : { kind: 'compact-soon', urgency: 'soon', ...rest }
}
