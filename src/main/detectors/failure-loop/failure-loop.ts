/** The same problem survives attempts to get past it. `analysis/streaks/` has marked the runs that show this. */
import type { Finding } from '../../../shared/findings.ts'
import { oneLine } from '../../text/excerpt.ts'
import { nextCall, type Item, type Timeline } from '../../analysis/timeline/timeline.ts'
import { WRONG_ATTEMPTS } from '../../analysis/findings/bars.ts'
import type { Detector } from '../../analysis/findings/detector.ts'
import { changesThings, isRun, problemOf, type Run } from '../../analysis/timeline/runs.ts'
import { PATIENCE } from '../../analysis/streaks/streaks.ts'
import { moveAt } from '../../analysis/findings/move.ts'
import { residency } from '../../analysis/timeline/once.ts'
import { wastedCalls } from '../../analysis/findings/wasted-calls.ts'
import { wayOut } from './way-out.ts'

/** A loop that ends within this many tries and calls is one that Claude got past by itself. */
const SOON = { tries: 4, calls: 30 }
/** If Claude is still stuck after this many useless changes, they are a reason to clear. */
const PILE = 2

/** Returns the first run with the message that the loop printed most often. */
function exhibit(runs: Run[]): Run {
  const telling = runs.filter((run) => problemOf(run)!.minor !== 'vague')
  const alike = Map.groupBy(telling.length ? telling : runs, (run) => problemOf(run)!.signature)
  return [...alike.values()].sort((a, b) => b.length - a.length)[0]![0]!
}

function findingOf(timeline: Timeline, items: Item[], marked: Run[]): Finding<'failure-loop'> {
  const marks = marked.map(({ result }) => result.loop!)
  const { start } = marks[0]!
  const [loopedAt, last] = [marked[0]!, marked.at(-1)!]
  const named = new Set(marked.flatMap(({ result }) => [...result.loop!.earlier, result.record]))
  const span = items.filter((item) => item.call >= start.call && item.call <= last.call + PATIENCE)
  // One record can hold several results, and not all of them need have failed.
  const runs = span.filter(isRun).filter((run) => named.has(run.result.record) && problemOf(run))
  const records = [...new Set([start.record, ...runs.map(({ result }) => result.record)])]
  const shown = exhibit(runs)
  const tries = Math.max(...marks.map((mark) => mark.tries))

  const exit = wayOut(
    last,
    span.filter((item) => item.n > last.n),
  )
  const userStepsIn = span.find(
    (item) => item.kind === 'prompt' && item.n > loopedAt.n && item.n < (exit?.n ?? Infinity),
  )
  const changes = span.filter(
    (item) => item.n > runs[0]!.n && item.n <= last.n && isRun(item) && changesThings(item),
  ).length

  const isOpen = !exit && nextCall(timeline) - last.call <= PATIENCE
  const wasQuick = tries <= SOON.tries && last.call - start.call <= SOON.calls
  const isStuck = (isOpen || userStepsIn !== undefined) && problemOf(shown)!.minor !== 'slip'
  const piledUp = tries > SOON.tries || (isStuck && changes >= PILE)

  return {
    kind: 'failure-loop',
    records,
    turn: start.turn,
    time: start.time,
    call: start.call,
    lastCall: last.call,
    waste: wastedCalls(timeline, [[start.call, last.call]]),
    outcome: isOpen ? 'open' : exit && wasQuick && !userStepsIn ? 'recovered' : 'ended',
    ...(piledUp && { move: moveAt(timeline, userStepsIn ?? loopedAt, 'clear') }),
    facts: {
      line: problemOf(shown)!.line,
      command: shown.group === 'shell' ? oneLine(shown.text, 120) : shown.name,
      times: Math.max(records.length, ...marks.map((mark) => mark.times)),
    },
  }
}

export const failureLoop: Detector = {
  kind: 'failure-loop',
  bar: WRONG_ATTEMPTS,
  mergesInto: null,
  detect(timeline) {
    const stay = residency(timeline)
    const items = timeline.items.filter((item) => !stay.isAbandoned(item))
    const marked = items.filter(isRun).filter(({ result }) => result.loop)
    const loops = Map.groupBy(marked, ({ result }) => result.loop!.start.record)
    return Array.from(loops.values(), (runs) => findingOf(timeline, items, runs))
  },
}
