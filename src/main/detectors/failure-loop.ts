/** The same diagnostic survives attempts to fix it. */
import type { Finding } from '../../shared/findings.ts'
import { oneLine } from '../analysis/excerpt.ts'
import { nextCall, type Item, type Timeline } from '../analysis/timeline.ts'
import type { Detector } from './detector.ts'
import { commandOf, isRun, type Run } from './failure-loop/actions.ts'
import { loopingStreaks, PATIENCE, type Streak } from './failure-loop/streaks.ts'
import { moveAt } from './move.ts'
import { residency } from './once.ts'
import { spentOn } from './failure-loop/spent.ts'

/** Claude got past it by itself within this many tries and calls. */
const SOON = { tries: 4, calls: 30 }
/** Failed edits, or failed tries of any sort, that are worth leaving behind. */
const PILE = { edits: 2, tries: 5 }

const RUNS_TESTS = /test|spec|jest|mocha|e2e/

/** Problems that fail together are one loop, which starts where the first of them to loop did. */
function joinStreaks(streaks: Streak[]): Streak[][] {
  const loopOf = new Map<Run, Streak[]>()
  const loops: Streak[][] = []
  for (const streak of streaks) {
    const shared = streak.runs.find((run) => loopOf.has(run))
    const loop = shared ? loopOf.get(shared)! : []
    if (!shared) loops.push(loop)
    loop.push(streak)
    for (const run of streak.runs) if (!loopOf.has(run)) loopOf.set(run, loop)
  }
  return loops
}

function findingOf(timeline: Timeline, items: Item[], loop: Streak[]): Finding<'failure-loop'> {
  const first = loop[0]!.runs[0]!
  const runs = [...new Set(loop.flatMap((streak) => streak.runs))]
    .filter((run) => run.n >= first.n)
    .sort((a, b) => a.n - b.n)
  const last = runs.at(-1)!
  const longest = loop.reduce((best, streak) => (streak.tries.length > best.tries.length ? streak : best))
  const tries = longest.tries.length
  const shown =
    loop.flatMap(
      ({ runs, problem }) => runs.find((run) => run.result.failure!.problems[0] === problem) ?? [],
    )[0] ?? last

  const after = items.slice(items.indexOf(last) + 1).filter((item) => item.call <= last.call + PATIENCE)
  const lasting = loop.filter((streak) => streak.runs.at(-1) === last)
  const cleared = lasting.every((streak) => streak.clearedBy)
    ? lasting[0]!.clearedBy
    : after.find((item) => isRun(item) && movesOn(item, last))
  const during = items.filter((item) => item.n > first.n && item.n < (cleared ?? last).n)
  const loopedAt = loop[0]!.loopedAt!
  const rescue = during.find((item) => item.kind === 'prompt' && item.n > loopedAt.n)
  const edits = during.filter(
    (item) => item.n < last.n && isRun(item) && item.group === 'edit' && !item.result.failure,
  )

  const wasQuick = tries <= SOON.tries && last.call - first.call <= SOON.calls
  const isOver = cleared !== undefined || nextCall(timeline) - last.call > PATIENCE
  const outcome = !isOver ? 'open' : cleared && wasQuick && !rescue ? 'recovered' : 'ended'
  const isSlip = shown.result.failure!.minor === 'slip'
  const piledUp = outcome !== 'recovered' && (tries >= PILE.tries || (edits.length >= PILE.edits && !isSlip))

  return {
    kind: 'failure-loop',
    records: runs.map((run) => run.result.record),
    turn: first.turn,
    time: first.result.time,
    call: first.call,
    lastCall: last.call,
    waste: spentOn(timeline, first.call, last.call),
    outcome,
    ...(piledUp && { move: moveAt(timeline, rescue ?? loopedAt, 'clear') }),
    facts: {
      line: shown.result.failure!.line,
      command: shown.group === 'shell' ? oneLine(shown.text, 120) : shown.name,
      times: runs.length,
    },
  }
}

/** Signs that a problem is behind Claude although the failing command was not run again. */
function movesOn(run: Run, last: Run): boolean {
  if (last.group !== 'shell') return !run.result.failure
  if (run.result.check !== 'passed') return run.result.committed === true
  // A linter passing says nothing of the tests.
  const [passed = '', failed = ''] = [run, last].map((each) => commandOf(each)?.main?.activity)
  return !last.result.check || passed === failed || (RUNS_TESTS.test(passed) && RUNS_TESTS.test(failed))
}

export const failureLoop: Detector = {
  kind: 'failure-loop',
  detect(timeline) {
    const stay = residency(timeline)
    const items = timeline.items.filter((item) => !stay.isAbandoned(item))
    return joinStreaks(loopingStreaks(items)).map((loop) => findingOf(timeline, items, loop))
  },
}
