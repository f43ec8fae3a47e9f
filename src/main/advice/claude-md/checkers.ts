/** Tells which linter, formatter or type checker made a run fail, and what Claude then had to mend. */
import type { BrokenRule, Late, Linter } from '../../../shared/lessons.ts'
import { changesThings, commandOf, type Run } from '../../analysis/timeline/runs.ts'
import type { Step } from '../../tool-output/command.ts'
import { isOccasional } from './steps.ts'

export const CHECKER =
  /lint|(?<![a-z])(?:tsc|tsgo|biome|ruff|flake8|mypy|(?:based)?pyright|ty|clippy|vet|staticcheck|credo|dialyzer|rubocop|phpstan|psalm|phpcs|shellcheck|clang-tidy|pre-?commit|prettier|black|fmt|format|type-?check|check|analy[sz]e)(?![a-z])/
/** The checker did not start, so it reported nothing. */
export const WRONG_COMMAND =
  /command (?:\S+ )?not found|not recognized|unrecognized|unknown (?:sub)?command|no such command|invalid (?:value|choice)|missing script|script not found|no module named|no rule to make/i
/** Clippy words a lint as any other error, and gives its place on the next line. */
const CLIPPY_LINT = /^(?:\S+\.rs:\d+:\d+: )?error: (?!could not|aborting|failed|test failed|no such)/
const HIDES_SOME = /\| *grep +-\w*v/
export const FIXES = /--write\b|(?:--|:)fix\b/
/** After an edit of one of these, a rule may have been turned off rather than met. */
const SETTINGS =
  /(?:eslint|biome|golangci|ruff|clippy|markdownlint|credo|mypy|tsconfig|pyproject)[\w.-]*\.\w+$/
/** In a chain of checkers, these tell whose complaints were printed. */
const STARTED_BY: Partial<Record<Linter, RegExp>> = {
  tsc: /tsc|tsgo|type/,
  mypy: /mypy|type/,
  pyright: /pyright|type/,
  eslint: /lint/,
  golangci: /lint/,
  biome: /biome|lint/,
  ruff: /ruff$|flake8|lint/,
  clippy: /clippy|lint/,
  credo: /credo/,
}
const RUNS_HOOKS = /^git (?:commit|push)$/
/** What Claude turns to within this many tool calls answers the failure: the checker that a hook ran, or a fixer. */
export const SOON_AFTER = 10

const isChecker = (step: Step | undefined): boolean =>
  step?.purpose === 'check' && CHECKER.test(step.activity)

/** A checker is the same one whichever package manager starts it, and whether or not it is asked to fix things. */
export const nameOf = ({ activity, operands }: Step): string =>
  activity === 'ruff' && operands[0] === 'format'
    ? 'ruff format'
    : activity.replace(/^(?:pnpm|yarn|bun|npm) (?=tsc$|eslint$|biome$|prettier$)|:fix$/, '')

const countOf = (run: Run, wanted: (step: Step) => boolean): number =>
  new Set(commandOf(run)?.steps.filter(wanted).map(nameOf)).size

export const chainsCheckers = (run: Run): boolean => countOf(run, isChecker) > 1

const ranOneCheck = (run: Run): boolean => countOf(run, ({ purpose }) => purpose === 'check') <= 1

/** Tells whether a failure's main line is a complaint of the run's one checker, and not a summary or a failed test. */
export function isComplaint(run: Run, checker: string): boolean {
  const { source, line } = run.result.failure!
  if (checker === 'cargo clippy' && CLIPPY_LINT.test(line)) return true
  if (source === 'test') return ranOneCheck(run)
  return source === 'located' && !chainsCheckers(run)
}

const ranInHook = (run: Run): boolean =>
  !countOf(run, isChecker) && countOf(run, ({ activity }) => RUNS_HOOKS.test(activity)) > 0

/** Tells whether the errors came to light only in a hook, or in a later turn than the edits that nobody had checked. */
export function howLate(failed: Run, checker: string, before: Run[]): Late | undefined {
  if (ranInHook(failed)) return 'hook'
  const last = before.findLast((run) => changesThings(run) || stepsOf(run, checker).length)
  return last?.group === 'edit' && last.turn < failed.turn && !changesThings(failed) ? 'next-turn' : undefined
}

const mayStart = (checker: string, { linter }: BrokenRule): boolean =>
  STARTED_BY[linter]?.test(checker) ?? true

/** Returns the checker whose complaints a failed run printed, such as `cargo clippy`. */
export function checkerOf(failed: Run, following: Run[]): string | undefined {
  const { source, minor, line } = failed.result.failure!
  const { main, steps = [] } = commandOf(failed) ?? {}
  const [broken] = failed.result.broke ?? []
  const didNotStart = source !== 'located' && WRONG_COMMAND.test(line)
  if (!main || source === 'fatal' || minor === 'slip' || didNotStart) return undefined
  const next = ranInHook(failed)
    ? following.slice(0, SOON_AFTER).flatMap((run) => commandOf(run)?.steps ?? [])
    : []
  const checkers = [...steps.toReversed(), ...next].filter(isChecker).map(nameOf)
  const named = broken && checkers.find((checker) => mayStart(checker, broken))
  if (named) return named
  // A bare total does not say which of several checkers printed it.
  if (!source && chainsCheckers(failed)) return undefined
  // Some linters mark a complaint with the same cross that test runners use.
  if (isChecker(main)) return source !== 'test' || ranOneCheck(failed) ? nameOf(main) : undefined
  return source === 'located' && !(broken && next.length) ? checkers[0] : undefined
}

/** Returns the rules that the run broke, without those that another checker in it reported. */
export function rulesOf(run: Run, checker: string): BrokenRule[] {
  const { broke = [] } = run.result
  const mayStartAny = countOf(run, isChecker) === 1 && !(checker in STARTED_BY)
  return mayStartAny ? broke : broke.filter((broken) => mayStart(checker, broken))
}

const stepsOf = (run: Run, checker: string): Step[] =>
  commandOf(run)?.steps.filter((step) => nameOf(step) === checker) ?? []

/** A run on other files, or on fewer, passes although the old errors are still there. */
function checksAgain(run: Run, failed: Run, checker: string): boolean {
  const filesOf = (step?: Step): string[] => step?.operands.filter(isOccasional) ?? []
  const [first] = stepsOf(failed, checker)
  const checked = filesOf(first)
  const covers = (files: string[]): boolean =>
    !files.length ||
    files.some((file) => failed.result.failure!.line.includes(file)) ||
    (checked.length > 0 && checked.every((file) => files.includes(file)))
  return stepsOf(run, checker).some((step) => !first || covers(filesOf(step)))
}

/**
 * Returns the rules, and the message, that were gone when the checker next ran after a change. An error that was
 * there all along, or that Claude only printed again or silenced, shows no habit.
 */
export function mendedIn(failed: Run, checker: string, message: string, following: Run[]): string[] {
  let open = [...rulesOf(failed, checker).map(({ rule }) => rule), message].filter(Boolean)
  let changed = false
  for (const run of following) {
    if (run.group === 'edit' && SETTINGS.test(run.path ?? '')) return []
    open = open.filter((name) => !run.silences?.includes(name) && !(run.silences && name === message))
    changed ||=
      changesThings(run) || (run.group === 'shell' && (FIXES.test(run.text) || run.text.includes('<<')))
    const ranAgain = run.result.committed || checksAgain(run, failed, checker)
    if (!ranAgain || HIDES_SOME.test(run.text)) continue
    const { failure, broke = [] } = run.result
    const isSame = failure?.signature === failed.result.failure!.signature
    open = open.filter((name) => (name === message ? !isSame : !broke.some(({ rule }) => rule === name)))
    // A failure that names nothing may have been cut off before these.
    if (changed && (!failure || broke.length || failure.source === 'located')) return open
  }
  return []
}
