/**
 * Follows each problem from run to run while a thread is read, and marks the runs of a loop. A run can print several
 * problems, in any order, so each problem has its own streak:
 *
 *     test  A B    fails           A: 1 try
 *     test  A B    no edit before  A: 1 try, because this is only a rerun
 *     test  A      after an edit   A: 2 tries, and progress, because the count fell
 *     test  A      after an edit   A: 3 tries, and a setback: a loop
 *
 * One more kind of streak follows an aim, such as reaching a database, through other commands and other errors.
 *
 * The streaks are kept in the thread's state. A loop therefore has the same first record for the import, which sees
 * hundreds of calls at once, and for the status line, which sees only the latest.
 */
import { isRun, problemOf, provedToWork, repeats, type Run } from '../timeline/runs.ts'
import type { Item, LoopMark } from '../timeline/timeline.ts'
import {
  followsAttempt,
  hasOtherDetails,
  isAttempt,
  isExperiment,
  isNoNearer,
  isOldNews,
  isProgress,
} from './attempts.ts'
import { hasAim, hasSameAim, isCutOff, isReworded } from './likeness.ts'
import { remarkIn } from './remarks.ts'

/** With a setback among them, three tries or four failures make a loop. */
const LEAST = { tries: 3, times: 4 }
/** A problem that stays away for this many calls is taken to be over. */
export const PATIENCE = 20
const PATIENCE_WITH_SLIPS = 8
/** Failures that are not plainly the same must follow each other within this many calls. */
const CLOSE = 5
/** Every reader of a thread can look back this many items, so all of them drop a streak at the same point. */
const ITEMS_IN_VIEW = 300
/** These bound the state when a single call runs hundreds of failing tools. */
const MOST = { streaks: 32, disowned: 64, unmarked: 16 }

/** One merge after another can conflict in the same file. That is ordinary work. */
const MERGE_CONFLICT = /^CONFLICT \(/

interface Streak {
  /** The problem's checksum. A streak that follows an aim has none. */
  problem?: number
  start: LoopMark['start']
  /** The item number of its latest run. */
  last: number
  /** The records of its runs that no mark has named yet. */
  unmarked: string[]
  times: number
  tries: number
  /** Tries that brought no progress. */
  setbacks: number
  /** The item number of the run at which it became a loop. */
  loopedAt?: number
}

/** The state is plain JSON, because it is saved in a checkpoint. All numbers but the checksums are item numbers. */
export interface StreaksState {
  open: Streak[]
  /** The checksums of the problems that Claude said were not its to fix. */
  disowned: number[]
  lastChange: number
  /** The failed run that Claude's next reply would be about. */
  unanswered?: number
}

export const noStreaks = (): StreaksState => ({ open: [], disowned: [], lastChange: -1 })

/** Tells a reader that began in the middle of a thread whether an open streak may have started before that point. */
export const mayBeginEarlier = (state: StreaksState | undefined): boolean =>
  !!state?.open.some(({ times, start }) => times > 1 && start.call <= PATIENCE)

const isLoop = ({ times, tries, setbacks }: Streak): boolean =>
  setbacks > 0 && (tries >= LEAST.tries || times >= LEAST.times)

const canBeLeft = ({ result }: Run): boolean => !!(result.check ?? result.symptom)

export class Streaks {
  readonly #state: StreaksState
  readonly #itemAt: (n: number) => Item | undefined
  readonly #changed: (item: Item) => void

  constructor(state: StreaksState, itemAt: (n: number) => Item | undefined, changed: (item: Item) => void) {
    this.#state = state
    this.#itemAt = itemAt
    this.#changed = changed
  }

  /** Takes each item when it is made, and a tool once more when its result arrives. */
  add(item: Item): void {
    const state = this.#state
    if (!state.open.length && !(isRun(item) && problemOf(item))) return
    this.#keep((streak) => item.n - streak.last < ITEMS_IN_VIEW && !!this.#itemAt(streak.last))
    if (item.kind === 'rewind') this.#keep(({ last }) => last < item.from)
    else if (item.kind === 'command' && item.name === '!') state.lastChange = item.n
    // Claude ended its turn without trying to fix a failing check or a logged error, so it was not stuck on it.
    else if (item.kind === 'prompt' && item.route === 'typed')
      this.#keep((streak) => streak.tries > 1 || !canBeLeft(this.#lastRun(streak)))
    else if (item.kind === 'reply') this.#hear(item.text)
    else if (isRun(item)) this.#follow(item)
  }

  #keep(stays: (streak: Streak) => boolean): void {
    this.#state.open = this.#state.open.filter(stays)
  }

  #lastRun({ last }: Streak): Run {
    return this.#itemAt(last) as Run
  }

  #hear(reply: string): void {
    const state = this.#state
    const own = state.open.filter(({ last }) => last === state.unanswered)
    delete state.unanswered
    const remark = own[0] && remarkIn(reply)
    if (!remark) return
    const run = this.#lastRun(own[0]!)
    // A loop that has already formed stays a loop, even if Claude now says that the problem is not its to fix.
    if (own.some(({ loopedAt }) => loopedAt !== undefined && loopedAt < run.n)) return
    if (remark === 'disowned')
      state.disowned = [...state.disowned, ...problemOf(run)!.problems].slice(-MOST.disowned)
    this.#keep((streak) => !own.includes(streak))
    delete run.result.loop
    this.#changed(run)
  }

  #follow(run: Run): void {
    const state = this.#state
    const shown = problemOf(run)
    this.#keep((streak) => !this.#isOver(streak, run))
    if (isAttempt(run)) state.lastChange = run.n
    if (!shown || MERGE_CONFLICT.test(shown.line) || isExperiment(run)) return
    state.unanswered = run.n

    const problems = shown.problems.filter((problem) => !state.disowned.includes(problem))
    if (problems.length < shown.problems.length && !problems.length) return
    const continued = state.open.filter((streak) => this.#continues(streak, run, problems))
    for (const streak of continued) this.#extend(streak, run)
    const { record, time } = run.result
    const begin = (problem?: number): void => {
      if (continued.some((streak) => streak.problem === problem)) return
      const start = { record, time, turn: run.turn, call: run.call }
      state.open.push({ problem, start, last: run.n, unmarked: [record], times: 1, tries: 1, setbacks: 0 })
    }
    problems.forEach(begin)
    if (hasAim(run)) begin()
    state.open = state.open.slice(-MOST.streaks)
    this.#mark(run)
  }

  #isOver(streak: Streak, run: Run): boolean {
    const last = this.#lastRun(streak)
    const isSlip = problemOf(last)!.minor === 'slip'
    const patience = streak.problem === undefined ? CLOSE : isSlip ? PATIENCE_WITH_SLIPS : PATIENCE
    if (run.call - last.call > patience) return true
    // Whoever commits while a check fails has accepted that failure.
    if (run.result.committed && last.result.check) return true
    // A log without the error proves nothing, and an edit that was sent along with the failed one was no retry.
    if (!last.result.failure || run.call === last.call) return false
    // Asking a checker for its version, or clearing its cache, runs no check.
    if (last.result.check && !run.result.check) return false
    return provedToWork(run) && !run.result.symptom && repeats(run, last)
  }

  #continues(streak: Streak, run: Run, problems: number[]): boolean {
    const last = this.#lastRun(streak)
    if (streak.problem === undefined) return hasAim(run) && hasSameAim(run, last)
    if (problems.includes(streak.problem)) return true
    if (run.call - last.call <= CLOSE && isReworded(run, last)) return true
    return isCutOff(run) && repeats(run, last) && repeats(last, run)
  }

  #extend(streak: Streak, run: Run): void {
    const previous = this.#lastRun(streak)
    const { lastChange } = this.#state
    if (isOldNews(run, previous)) return
    streak.last = run.n
    streak.times++
    streak.unmarked = [...streak.unmarked, run.result.record].slice(-MOST.unmarked)
    if (!followsAttempt(run, previous, lastChange)) return
    streak.tries++
    const isRerun = lastChange > previous.n && repeats(run, previous)
    if (isRerun && hasOtherDetails(run, previous)) return
    if (streak.problem === undefined ? isNoNearer(run, previous, isRerun) : !isProgress(run, previous))
      streak.setbacks++
  }

  /** Problems that fail together are one loop, which starts where the first of them to loop did. */
  #mark(run: Run): void {
    const shown = this.#state.open.filter(({ last }) => last === run.n)
    const looping = shown.filter(isLoop)
    if (!looping.length) return
    for (const streak of looping) streak.loopedAt ??= run.n
    const [{ start }] = looping.sort((a, b) => a.loopedAt! - b.loopedAt! || b.times - a.times) as [Streak]
    const earlier = new Set(looping.flatMap(({ unmarked }) => unmarked))
    earlier.delete(run.result.record)
    run.result.loop = {
      start,
      earlier: [...earlier],
      times: Math.max(...looping.map(({ times }) => times)),
      tries: Math.max(...looping.map(({ tries }) => tries)),
    }
    for (const streak of looping) streak.unmarked = []
    for (const streak of shown) streak.start = start
    this.#changed(run)
  }
}
