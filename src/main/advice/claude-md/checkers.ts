/** Linters, formatters and type checkers. However many errors one of them reports, the advice is to run it. */
import type { Lesson } from '../../../shared/lessons.ts'
import { commandOf, type Run } from '../../analysis/timeline/runs.ts'
import type { Step } from '../../tool-output/command.ts'
import { isOccasional, plainSteps, type PlainStep } from './steps.ts'

const CHECKER =
  /lint|(?<![a-z])(?:tsc|tsgo|biome|ruff|flake8|mypy|(?:based)?pyright|ty|clippy|vet|staticcheck|credo|dialyzer|rubocop|phpstan|psalm|phpcs|shellcheck|clang-tidy|pre-?commit|prettier|black|fmt|format|type-?check|check|analy[sz]e)(?![a-z])/
/**
 * A folder argument is dropped, because the next change will be elsewhere. Go's `./...` means all folders, so it
 * stays.
 */
const FOLDER = /^[^-@].*\/(?!\.{3}$)/
/** The checker did not start, so it reported nothing. */
export const WRONG_COMMAND =
  /command (?:\S+ )?not found|not recognized|unrecognized|unknown (?:sub)?command|no such command|invalid (?:value|choice)|missing script|script not found|no module named|no rule to make/i
/** These check whole packages, and report errors that are not there when they are given single files. */
const NEEDS_PACKAGES = /^(?:golangci-lint|go vet|staticcheck)/
/** A formatter can make the changes that its check only asks for. */
const FORMATTER = /(?:^| )(?:prettier|black|fmt|format)$/
const FORMAT_SCRIPT = /\b(?:prettier|fmt|format)[:-]check$|\bcheck[:-](?:fmt|format)$/
/** Clippy words a lint as any other error, and gives its place on the next line. */
const CLIPPY_LINT = /^(?:\S+\.rs:\d+:\d+: )?error: (?!could not|aborting|failed|test failed|no such)/
const RUNS_HOOKS = /^git (?:commit|push)$/
/** After a hook has failed, the checker that Claude turns to within this many tool calls is the one that the hook ran. */
const AFTER_HOOK = 10

const isChecker = (step: Step | undefined): boolean =>
  step?.purpose === 'check' && CHECKER.test(step.activity)

/** A checker is the same one whichever package manager starts it, and whether or not it is asked to fix things. */
const nameOf = ({ activity }: Step): string =>
  activity.replace(/^(?:pnpm|yarn|bun|npm) (?=tsc$|eslint$|biome$|prettier$)|:fix$/, '')

const countOf = (run: Run, wanted: (step: Step) => boolean): number =>
  new Set(commandOf(run)?.steps.filter(wanted).map(nameOf)).size

const ranOneCheck = (run: Run): boolean => countOf(run, ({ purpose }) => purpose === 'check') <= 1

/** Tells whether a failure's main line is a complaint of the run's one checker, and not a summary or a failed test. */
export function isComplaint(run: Run, checker: string): boolean {
  const { source, line } = run.result.failure!
  if (checker === 'cargo clippy' && CLIPPY_LINT.test(line)) return true
  if (source === 'test') return ranOneCheck(run)
  return source === 'located' && countOf(run, isChecker) <= 1
}

export const ranInHook = (run: Run): boolean =>
  !countOf(run, isChecker) && countOf(run, ({ activity }) => RUNS_HOOKS.test(activity)) > 0

/** Returns the checker whose complaints a failed run printed, such as `cargo clippy`. */
export function checkerOf(failed: Run, following: Run[]): string | undefined {
  const { source, minor, line } = failed.result.failure!
  const { main, steps = [] } = commandOf(failed) ?? {}
  const didNotStart = source !== 'located' && WRONG_COMMAND.test(line)
  if (!main || source === 'fatal' || minor === 'slip' || didNotStart) return undefined
  // Some linters mark a complaint with the same cross that test runners use.
  if (isChecker(main)) return source !== 'test' || ranOneCheck(failed) ? nameOf(main) : undefined
  if (source !== 'located') return undefined
  const next = ranInHook(failed) ? following.slice(0, AFTER_HOOK).map((run) => commandOf(run)?.main) : []
  const checker = steps.findLast(isChecker) ?? next.find(isChecker)
  return checker && nameOf(checker)
}

function withoutFiles(step: PlainStep): { command: string; onFiles: boolean } {
  const firstOperand = step.words.findLastIndex((word) => word.endsWith(step.activity.split(' ').at(-1)!)) + 1
  const kept = step.words.filter(
    (word, at) =>
      at < firstOperand ||
      !(isOccasional(word) || FOLDER.test(word)) ||
      /^(?:-[pc]|--(?:project|config|max-\S+))$/.test(step.words[at - 1]!),
  )
  return { command: kept.join(' '), onFiles: kept.length < step.words.length }
}

/** Prettier only prints unless it is told to write. Other formatters write unless they are told to check. */
const reformats = ({ activity, words }: PlainStep): boolean =>
  FORMATTER.test(activity) &&
  (activity.endsWith('prettier') ? words.includes('--write') : !words.includes('--check'))

/** Returns the checker's command from a later run that passed. A command that never passed is not recommended. */
export function checkLesson(checker: string, following: Run[]): Lesson | undefined {
  for (const run of following) {
    if (run.result.check !== 'passed') continue
    const step = plainSteps(run.text).find((each) => nameOf(each) === checker)
    if (!step) continue
    // A script that only checks the format cannot mend it. The formatter that made it pass can.
    const formatter =
      FORMAT_SCRIPT.test(checker) &&
      following
        .slice(0, following.indexOf(run) + 1)
        .filter(({ group }) => group === 'shell')
        .flatMap(({ text }) => plainSteps(text))
        .findLast(reformats)
    if (formatter) return { kind: 'format', ...withoutFiles(formatter) }
    const { command, onFiles } = withoutFiles(step)
    if (onFiles && NEEDS_PACKAGES.test(checker))
      return { kind: 'check', command: `${command} ./...`, onFiles: false }
    if (!FORMATTER.test(checker) || !step.words.includes('--check'))
      return { kind: 'check', command, onFiles }
    const writing = command.replace(/(?: --)? --check\b/, checker.endsWith('prettier') ? ' --write' : '')
    // A script may hold a check of its own, so only a formatter that Claude called by name is rewritten.
    return /^(?:npm|pnpm|yarn|bun) /.test(checker)
      ? { kind: 'check', command, onFiles }
      : { kind: 'format', command: writing, onFiles }
  }
  return undefined
}
