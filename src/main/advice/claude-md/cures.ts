/** Finds the command that got Claude past a failure, where the transcript leaves little doubt that it was the cure. */
import type { Lesson } from '../../../shared/lessons.ts'
import {
  changesThings,
  commandOf,
  problemOf,
  provedToWork,
  repeats,
  type Run,
} from '../../analysis/timeline/runs.ts'
import { folderOf } from '../folder.ts'
import { isOccasional, plainSteps, type PlainStep } from './steps.ts'

/** Another form of a failed command counts as its cure only within this many commands after the failure. */
const NEXT_COMMANDS = 4
/** Two commands that differ in more words than this are two commands, and not two forms of one. */
const MOST_DIFFERENCE = 6
const SHOWN_OPERANDS = 2

/** These get past a failure by turning off a safeguard or by destroying something. */
const RECKLESS =
  /(?:^| )(?:sudo|rm|kill\w*|pkill|chmod|-[fk]|--force\S*|--no-verify|--no-gpg-sign|--insecure|--break-system-packages|--hard|--accept-data-loss|--dangerously\S*|\S*reset|\S*drop|HUSKY=0|SKIP=\S+|\S*(?:gpgsign|sslverify)=\S+|NODE_TLS\S+|\+\S+)(?= |$)/i
/** With such an option, a command works because it no longer does what failed. */
const DOES_LESS = /\/|^--(?:ignore|skip|exclude|delete|abort|dry-run|help|version|list)/
/** An error that names the program after one of these says that it is started in another way here. */
const LAUNCHER = /^(?:npx|bunx|uvx|(?:pnpm|yarn|npm|bun)(?: exec| dlx)?|(?:uv|poetry) run)$/
const SETS_UP =
  /(?:^|[ :])(?:i|install|ci|add|sync|deps\.get|get|tidy|download|migrate|generate|codegen|restore|rebuild|build|up|start|init|prepare)(?:$|[ :])/

const SOMETHING_MISSING =
  /not found|no module|cannot find|could not (?:find|resolve)|missing|not installed|does not exist|no such|not staged|out of date|connect/i

const SANDBOX_ERROR =
  /not permitted|permission ?denied|read-only file system|OSStatus|x509|EPERM|EACCES|resolve host|sandbox/i
/** What these programs may do depends on what they are given, so none of them is sent out of the sandbox for good. */
const RUNS_ANYTHING =
  /^$|^(?:python|node|bash|sh|zsh|ruby|perl|mkdir|rm|mv|cp|touch|cat|echo|tee|ln|chmod|sed|curl|ls|find)[\d.]*(?: |$)/
const WRONG_FOLDER =
  /could not find `Cargo\.toml`|go\.mod file not found|cannot find main module|does not contain main module|(?:ENOENT|enoent).*package\.json|NO_(?:PKG|IMPORTER)_MANIFEST|no configuration file provided|No rule to make target|no makefile found|Could not find a Mix\.Project|No `?pyproject\.toml`? found|No pubspec\.yaml|Missing script|MSB1003/i

/** A command that throws its errors away, or has a fallback, shows no failure even when it fails. */
const HIDES_FAILURE = /\|\||2> ?\/dev\/null/

export const worked = (run: Run): boolean =>
  run.group === 'shell' && provedToWork(run) && !problemOf(run) && !HIDES_FAILURE.test(run.text)
const isFlag = (word: string): boolean => word.startsWith('-')

export function sharedLength(one: string[], other: string[]): number {
  const differs = one.findIndex((word, at) => word !== other[at])
  return differs < 0 ? one.length : differs
}

function lasting(words: string[], most: number): string[] {
  const end = words.findIndex((word) => isOccasional(word) || isFlag(word) || word.includes('/'))
  return words.slice(0, Math.min(end < 0 ? most : end, most))
}

/** Reduces two forms of a command to the part that matters: `python` and `python3`, or `npm ci` and `npm ci --offline`. */
function difference(tried: string[], good: string[], error: string): Lesson | undefined {
  const start = sharedLength(tried, good)
  const end = sharedLength(tried.slice(start).reverse(), good.slice(start).reverse())
  const [removed, added] = [tried.slice(start, tried.length - end), good.slice(start, good.length - end)]
  const size = removed.length + added.length
  if (!size || size > MOST_DIFFERENCE || RECKLESS.test(added.join(' '))) return undefined
  // Only the program itself may be named by its full path. Any other such path belongs to one machine.
  if (added.slice(1).some((word) => /^[/~]/.test(word))) return undefined
  const named = new Set(error.split(/[\s'"`:,]+/))
  const lesson = (before: string[], after: string[]): Lesson => ({
    kind: 'instead',
    failed: [...before, ...removed, ...after].join(' '),
    command: [...before, ...added, ...after].join(' '),
  })
  if (!start) {
    // When the error blames the program that was launched, the lesson holds for all that program's commands.
    const isRelaunched = !added.length || [removed, added].every((words) => LAUNCHER.test(words.join(' ')))
    if (end && isRelaunched && named.has(tried.at(-end)!)) return lesson([], [tried.at(-end)!])
    // The program, or what launches it, changed. All that follows stayed the same.
    if (!end || (removed.length && added.length && !removed.some((word) => named.has(word)))) return undefined
    return lesson([], lasting(tried.slice(-end), removed.length && added.length ? 0 : 1 + SHOWN_OPERANDS))
  }
  const before = tried.slice(0, start)
  if ([...before, ...removed, ...added].some(isOccasional)) return undefined
  // Another subcommand or operand does another job. Only an option can make the same job work.
  const isCure = removed.length
    ? isFlag(removed[0]!) && named.has(removed[0]!.split('=')[0]!)
    : added.every((word) => word.startsWith('--'))
  return isCure && !added.some((word) => DOES_LESS.test(word)) ? lesson(before, []) : undefined
}

/** Finds another form of the failed command that worked straight away, with nothing changed in between. */
export function otherForm(failed: Run, following: Run[]): Lesson | undefined {
  const { line } = failed.result.failure!
  const activity = commandOf(failed)?.main?.activity
  const tried = plainSteps(failed.text).find((step) => step.activity === activity)
  if (!tried) return undefined
  let commands = 0
  for (const run of following) {
    if (run.group === 'shell' && ++commands > NEXT_COMMANDS) break
    for (const step of worked(run) ? plainSteps(run.text) : []) {
      const { words, purpose } = step
      // In another folder, the same words may have worked as well.
      if (folderOf(run, step) !== folderOf(failed, tried)) continue
      // A command that only investigates the failure is not another form of the failed command.
      const onlyLooks = purpose === 'look' && tried.purpose !== 'look'
      const lesson = !onlyLooks && difference(tried.words, words, line)
      if (lesson) return lesson
    }
    if (changesThings(run) && !run.result.failure) break
  }
  return undefined
}

const nextCommands = (following: Run[]): Run[] =>
  following.filter(({ group }) => group === 'shell').slice(0, NEXT_COMMANDS)

/** Finds that the failed program worked as soon as it ran outside the client's sandbox. */
export function outsideSandbox(failed: Run, following: Run[]): Lesson | undefined {
  const activity = commandOf(failed)?.main?.activity ?? ''
  if (failed.unsandboxed || RUNS_ANYTHING.test(activity) || !SANDBOX_ERROR.test(failed.result.failure!.line))
    return undefined
  const again = nextCommands(following).find((run) => commandOf(run)?.main?.activity === activity)
  if (!again?.unsandboxed || again.result.failure) return undefined
  const launcher = ['npx', 'bunx', 'uvx'].find((name) => failed.text.includes(`${name} ${activity}`))
  return { kind: 'sandbox', command: launcher ? `${launcher} ${activity}` : activity.replace(/^gh .*/, 'gh') }
}

/** Finds the folder in which a command worked, after it had not found the project's files. */
export function rightFolder(failed: Run, following: Run[]): Lesson | undefined {
  const command = commandOf(failed)?.main?.activity
  if (!command || !WRONG_FOLDER.test(failed.result.failure!.line)) return undefined
  const again = nextCommands(following).find(
    (run) => worked(run) && commandOf(run)?.main?.activity === command,
  )
  const [tried, right] = [failed, again].map((run) => {
    const step = run && plainSteps(run.text).find(({ activity }) => activity === command)
    return step && folderOf(run, step)
  })
  if (!right || right === tried) return undefined
  // Other scripts of the same program may well work elsewhere.
  const isOneScript = /Missing script|No rule/i.test(failed.result.failure!.line)
  return {
    kind: 'folder',
    command: isOneScript ? command.replace(/^npm /, 'npm run ') : command.split(' ')[0]!,
    folder: right,
  }
}

const isSetUp = ({ activity, operands, purpose, words }: PlainStep): boolean =>
  purpose !== 'look' &&
  purpose !== 'wait' &&
  (activity === 'git submodule' ||
    (!/^(?:git|gh|glab) /.test(activity) && SETS_UP.test([activity, ...operands.slice(0, 2)].join(' ')))) &&
  !RECKLESS.test(words.join(' ')) &&
  !words.some((word) => /^[/~]/.test(word))

export interface LaterSuccess {
  /** The run in which the failed command worked. */
  success: Run
  /** What Claude did between the error's last appearance and that run. */
  between: Run[]
}

export function recoveryOf(failed: Run, following: Run[]): LaterSuccess | undefined {
  const at = following.findIndex((run) => provedToWork(run) && repeats(run, failed))
  if (at < 0) return undefined
  // What was tried before the error last showed did not fix it.
  const lastSeen = following
    .slice(0, at)
    .findLastIndex((run) => run.result.failure?.signature === failed.result.failure!.signature)
  return { success: following[at]!, between: following.slice(lastSeen + 1, at) }
}

/** Finds an install, a migration or the like after which the same command worked. An edit in between rules it out. */
export function setUpStep(failed: Run, { success, between }: LaterSuccess): Lesson | undefined {
  if (between.some((run) => run.group === 'edit' && !run.result.failure)) return undefined
  const { activity, purpose } = commandOf(failed)?.main ?? {}
  // After any other error, a step that came before the success need not have caused it.
  if (purpose === 'look' || !SOMETHING_MISSING.test(failed.result.failure!.line)) return undefined
  const alreadyRan = new Set(plainSteps(failed.text).map(({ words }) => words.join(' ')))
  const own = plainSteps(success.text)
  const leading = own.slice(
    0,
    Math.max(
      0,
      own.findIndex((step) => step.activity === activity),
    ),
  )
  const step = [...between.filter(worked).flatMap((run) => plainSteps(run.text)), ...leading].findLast(
    (each) =>
      isSetUp(each) &&
      each.entered.every((to) => to.startsWith('/')) &&
      each.activity !== activity &&
      !alreadyRan.has(each.words.join(' ')),
  )
  const typed = plainSteps(failed.text).find((each) => each.activity === activity)?.words ?? []
  const failing = lasting(typed, 1 + SHOWN_OPERANDS)
  // In `git commit && git push`, it is nearly always the commit's hook that fails.
  const commits = commandOf(failed)?.steps.some((each) => each.activity === 'git commit')
  const before =
    commits && activity === 'git push'
      ? 'git commit'
      : failing.includes(activity?.split(' ').at(-1) ?? '')
        ? failing.join(' ')
        : activity
  if (!step || !before) return undefined
  const command = step.words.join(' ')
  return { kind: 'first', command, before, ...(/generate|codegen/.test(command) && { generates: true }) }
}
