/** Finds the command that starts a checker for any change, among those that Claude ran for one. */
import type { CheckCommand, Lesson } from '../../../shared/lessons.ts'
import type { Run } from '../../analysis/timeline/runs.ts'
import { plainlyLooks } from '../../tool-output/command.ts'
import { CHECKER, FIXES, nameOf, SOON_AFTER } from './checkers.ts'
import { folderOf } from '../folder.ts'
import { isOccasional, plainSteps, type PlainStep } from './steps.ts'

/** Such a run covers one package or some rules, or changes more than a check should. */
const ONE_OFF =
  / (?:--filter|-F|--package|--select|--only|--rule|--enable-only|--unsafe\S*|--dry-run|--diff)[= ]|\b(?:cargo .* (?:-p|--test|--bin)|npm .*(?:-w|--workspace)|yarn workspace)[= ]/
const ALL_CODE = /^(?:\.\/|(?:\.\/)?src\/?)$/
const TAKES_VALUE =
  /^(?:-[pc]|--(?:project|config|timeout|line-length|manifest-path|ext|ignore-path|max-\S+))$/
const TAKES_NO_VALUE = /^(?:[^-]|-q$|--$|--no|.*=|--(?:check|write|fix|strict|files|quiet)$)/
/** Given files, tsc ignores the project's settings. */
const TAKES_NO_FILES = /\b(?:tsc|tsgo|cargo)\b/
/** These check whole packages, and report errors that are not there when they are given single files. */
const NEEDS_PACKAGES = /^(?:golangci-lint|go vet|staticcheck)/
/** A formatter can make the changes that its check only asks for. */
const FORMATTER = /(?:^| )(?:prettier|black|fmt|format)$/
const FORMAT_SCRIPT = /\b(?:prettier|fmt|format)[:-]check$|\bcheck[:-](?:fmt|format)$/

/** Drops the files that were checked, because the next change will be elsewhere. */
function forAnyChange(run: Run, step: PlainStep): CheckCommand | undefined {
  const { words, activity } = step
  const folder = folderOf(run, step)
  const firstOperand = words.findLastIndex((word) => word.endsWith(activity.split(' ').at(-1)!)) + 1
  // A program that is named by its full path is not there in another checkout.
  const isPortable = !words.slice(0, firstOperand).some((word) => /^[/~]/.test(word))
  if (!folder || !isPortable || ONE_OFF.test(`${words.join(' ')} `)) return undefined

  const coversAll = words.some((word) => ALL_CODE.test(word))
  const isFile = (word: string, at: number): boolean =>
    at >= firstOperand &&
    !TAKES_VALUE.test(words[at - 1]!) &&
    (isOccasional(word) || (!coversAll && /^[^-@].*\//.test(word)))
  const command = words.filter((word, at) => !isFile(word, at)).join(' ')
  if (!words.some(isFile)) return { command, onFiles: false, folder }
  // An option that may have lost its value would make the command a broken one.
  const isWhole = words.every((word, at) => !isFile(word, at) || TAKES_NO_VALUE.test(words[at - 1]!))
  if (!isWhole || TAKES_NO_FILES.test(activity)) return undefined
  return NEEDS_PACKAGES.test(activity)
    ? { command: `${command} ./...`, onFiles: false, folder }
    : { command, onFiles: true, folder }
}

/** Prettier only prints unless it is told to write. Other formatters write unless they are told to check. */
const reformats = (step: PlainStep): boolean =>
  FORMATTER.test(nameOf(step)) &&
  (step.activity.endsWith('prettier') ? step.words.includes('--write') : !step.words.includes('--check'))

/** Returns the first wanted step of these runs that covers the whole project, or else the first that takes files. */
function commandIn(runs: Run[], wanted: (step: PlainStep) => boolean): CheckCommand | undefined {
  const commands = runs.flatMap((run) =>
    run.group === 'shell' && !plainlyLooks(run.text)
      ? plainSteps(run.text).flatMap((step) => (wanted(step) && forAnyChange(run, step)) || [])
      : [],
  )
  return commands.find(({ onFiles }) => !onFiles) ?? commands[0]
}

/** Returns the command with which Claude let a tool correct the code. */
export const fixerIn = (following: Run[]): CheckCommand | undefined =>
  commandIn(
    following.slice(0, SOON_AFTER).filter(({ result }) => !result.failure),
    (step) => reformats(step) || (CHECKER.test(step.activity) && FIXES.test(step.words.join(' '))),
  )

/** Returns the formatter that a hook of pre-commit runs, in the form in which Claude ran it, or else by its plain name. */
export function hookFormatter({ cwd = '' }: Run, line: string, following: Run[]): Lesson {
  const name = line
    .split('.')[0]!
    .toLowerCase()
    .replace(/[_-]|(?<=cargo)(?=fmt)/, ' ')
  const used = commandIn(following, (step) => reformats(step) && nameOf(step) === name)
  const command = name === 'prettier' ? 'npx prettier --write' : name
  return { kind: 'format', ...(used ?? { command, onFiles: name !== 'cargo fmt', folder: cwd }) }
}

/** Returns the checker's command from a later run that passed. A command that never passed is not recommended. */
export function checkLesson(checker: string, following: Run[]): Lesson | undefined {
  const passed = following.filter(({ result }) => result.check === 'passed')
  const check = commandIn(passed, (step) => nameOf(step) === checker && !FIXES.test(step.words.join(' ')))
  const byName = FORMATTER.test(checker) && !/^(?:npm|pnpm|yarn|bun) /.test(checker)
  if (check && byName && / --check\b/.test(check.command)) {
    const command = check.command.replace(
      /(?: --)? --check\b/,
      checker.endsWith('prettier') ? ' --write' : '',
    )
    return { ...check, kind: 'format', command }
  }
  // A script that only checks the format cannot mend it. The formatter that made it pass can.
  const formatter = check && FORMAT_SCRIPT.test(checker) && commandIn(following, reformats)
  return formatter ? { ...formatter, kind: 'format' } : check && { ...check, kind: 'check' }
}
