/**
 * Some errors say by themselves what would have prevented them, so they need no cure in the transcript.
 * A fault of Claude Code itself does not belong here, because the line would outlive the next upgrade.
 */
import type { AdviceName, Lesson } from '../../../shared/lessons.ts'
import { commandOf, type Run } from '../../analysis/timeline/runs.ts'
import { hookFormatter } from './check-command.ts'
import { sharedLength, worked } from './cures.ts'
import { isOccasional, plainSteps } from './steps.ts'

interface KnownError {
  error: RegExp
  /** What the command must look like, where the error alone could have another cause. */
  command?: RegExp
  /** The error names something else each time, so its cases are grouped under this signature. */
  signature?: string
}

const KNOWN_ERRORS: Record<AdviceName, KnownError> = {
  'set-upstream': { error: /has no upstream branch/ },
  'pull-first': { error: /\[rejected\].*\(fetch first\)/ },
  'pull-rebase': { error: /Need to specify how to reconcile divergent branches/ },
  'protected-branch': { error: /protected branch|GH006/i, command: /\bgit\b.* push\b/ },
  'push-tag': {
    error: /^tag \S+ exists locally but has not been pushed/,
    signature: 'tag has not been pushed',
  },
  'typed-fields': {
    error: /^gh: Invalid request/,
    command: / (?:-f|--raw-field) (?:in_reply_to=|\w+=(?:\d+|true|false)\s)/,
  },
  'edit-by-api': { error: /Projects \(classic\) is being deprecated/, command: /\bgh pr edit\b/ },
  'own-pull-request': { error: /Can not (?:approve|request changes on) your own pull request/ },
  // Fish's `(command)` is a pattern to zsh, so this comes before the patterns.
  'not-fish': {
    error: /command not found: (?:and|or|end)$|parse error near `end'|no matches found: \([\w-]+ /,
    signature: 'fish syntax in the Bash tool',
  },
  'quote-globs': { error: /no matches found: /, signature: 'no matches found' },
  'zsh-words': {
    error: /read-only variable: status$|: =+\S* not found$/,
    signature: 'a word that zsh reserves',
  },
  'not-powershell': {
    error: /(?:command not found: [A-Z][a-z]+-[A-Z]\w+|: [A-Z][a-z]+-[A-Z]\w+: command not found)$/,
    signature: 'a PowerShell command in Bash',
  },
  'no-timeout': { error: /command not found: timeout$|: timeout: command not found$/ },
  'bsd-tools': {
    error:
      /^(?:cat: illegal option -- A|grep: invalid option -- P|date: illegal option -- d|head: illegal line count -- -|sed: 1: ".*(?:invalid command code|extra characters|undefined label|expects \\))/,
    signature: 'a GNU option on macOS',
  },
  'absolute-folders': {
    error: /\bcd:(?:\d+:)? (?:no such file or directory: [\w.]|[\w.][^:]*: No such file)/,
    signature: 'a path from another folder than the shell’s',
  },
  'virtual-environment': { error: /externally-managed-environment/ },
  'utf8-output': {
    error: /^UnicodeEncodeError: '(?:charmap|cp\d+|gbk)' codec/,
    signature: 'UnicodeEncodeError',
  },
  'one-test-filter': {
    error: /^error: unexpected argument '\w[^']*' found/,
    command: /\bcargo test\b/,
    signature: 'cargo test: unexpected argument',
  },
  'review-comment-route': {
    error: /\bNot Found\b/,
    command: /\bgh api\b.*\/pulls\/(?:\d+\/comments\/\d+(?![\d/])|comments\/\d+\/replies)/,
    signature: 'gh api: no such route for a review comment',
  },
  'merge-in-worktree': {
    error: /is already (?:used by worktree|checked out) at/,
    command: /\bgh pr merge\b.* (?:--delete-branch|-d)\b/,
    signature: 'gh pr merge: the base branch is in another worktree',
  },
  'no-cov': { error: /^ERROR: usage: |unrecognized arguments: --cov/, command: /\bpytest\b.* -p no:cov\b/ },
  'no-broadcast': { error: /^structured messages cannot be broadcast/ },
  'long-waits': {
    error: /^Command timed out/,
    command: /\b(?:for|while|until) [^]*\bsleep \d|\bgh (?:run watch|pr checks .*--watch)/,
    signature: 'a wait that outlasted the Bash timeout',
  },
  'enter-worktree': { error: /Call EnterWorktree first/ },
}

/** Returns the signature under which all the cases of a lesson belong, if their own differ. */
export function sharedSignature(lesson: Lesson | undefined, line: string): string | undefined {
  const ignored = first(IGNORED, line)
  if (ignored) return `ignored by git: ${ignored}`
  if (lesson?.kind === 'advice') return KNOWN_ERRORS[lesson.name].signature
  if (lesson?.kind === 'instead' && PROJECT_PYTHON.test(lesson.command))
    return 'Python outside the project’s environment'
  return undefined
}

const FORMAT_HOOK = /^(?:ruff[ -]format|black|prettier|cargo[ _-]?fmt)\.{5,}Failed$/i
const PORT_IN_USE = /EADDRINUSE.*?:(\d{2,5})\b|\b[Pp]ort (\d{2,5}) is (?:already )?in use/
const SYMLINK = /^Refusing to write through symlink: /
const IGNORED = /^The following paths are ignored by .*?: (\S+)$/
const FORCED_IN = /\bgit\b.* add (?:-f|--force)\b/
/** What fails on another machine or in a container says nothing about this one. */
const OF_MACHINE =
  /not found(?!: (?:and|or|end)$)|No module|option|externally-managed|already in use|EADDRINUSE/
const RUNS_ELSEWHERE = /(?:^|[\s;&|(])(?:ssh|adb shell|(?:docker|podman|kubectl)\b[^|;&\n]* (?:exec|run)) /
const MISSING_PROGRAM =
  /command not found: ([\w.+-]+)$|([\w.+-]+): (?:command )?not found$|'([\w.+-]+)' is not recognized as/
const MISSING_SCRIPT = /(?:Missing script:|Script not found) "?([\w:.-]+)/
const MISSING_SKILL = /^Unknown skill: (\S+)$/
const MISSING_MODULE = /^ModuleNotFoundError: No module named '(\w+)'$/
/** A script that Claude typed for the moment, and ran with the system's Python. */
const THROWAWAY_PYTHON = /(?:^|[\n;|]|&&) ?(python3?) (?:-c|-? ?<<)/
/** This starts a program with the project's Python packages. */
const PROJECT_PYTHON = /(?:^|\s)((?:uv|poetry|pdm|pipenv) run (?!-)|\.?venv\/bin\/(?!activate))/
/** What these programs take depends on what they are given, so a timeout says nothing about the next run. */
const OPEN_ENDED = /^(?:python|node|bash|sh|zsh|ssh|curl|git|gh|docker|npx|bun|uv)[\d.]*(?: |$)/
const BAD_FLAG =
  /(?:unknown|unrecognized|invalid|illegal|unexpected) (?:option|flag|argument)s?:? (?:-- '?(\w)\b|['"`]?(--?[a-z][\w-]*))/i
const TOO_LARGE = /^File content .* exceeds maximum allowed/

const first = (pattern: RegExp, line: string): string | undefined =>
  pattern.exec(line)?.slice(1).find(Boolean)

function badFlag({ text }: Run, line: string): Lesson | undefined {
  const field = /^Unknown JSON field: "(\w+)"/.exec(line)?.[1]
  const asked =
    field &&
    text
      .split(new RegExp(`--json \\S*\\b${field}\\b`))[0]!
      .match(/\bgh \w+ \w+/g)
      ?.at(-1)
  if (asked) return { kind: 'no-flag', command: asked, flag: `--json ${field}` }
  const named = first(BAD_FLAG, line)
  const flag = named?.length === 1 ? `-${named}` : named
  const hasFlag = (word: string): boolean => word.split('=')[0] === flag
  const step = flag && plainSteps(text).find(({ words }) => words.some(hasFlag))
  if (!step) return undefined
  const own = step.words.slice(step.words.lastIndexOf('&&') + 1).filter((word) => !/^\w+=/.test(word))
  const end = own.findIndex((word) => word.startsWith('-') || word.includes('/') || isOccasional(word))
  // When a wrapper refuses the flag, the command that Claude typed is not to blame.
  const program = /^(\w+): /.exec(line)?.[1] ?? 'error'
  // Git has other words for it, so this comes from a hook that rewrote the command.
  if (own[0] === 'git' && line.includes('unexpected argument')) return undefined
  if (end < 1 || end > 3 || (!/^(?:error|fatal)$/i.test(program) && program !== own[0])) return undefined
  return { kind: 'no-flag', command: own.slice(0, end).join(' '), flag }
}

/** Tells whether a later run used the missing thing after all. In that case it was only missing for a while. */
const turnsUp = (name: string, following: Run[]): boolean =>
  following.some(
    (run) =>
      !run.result.failure &&
      commandOf(run)?.steps.some(
        ({ activity, purpose }) => purpose !== 'look' && activity.split(' ').includes(name),
      ),
  )

/** Returns the way to the project's own Python, if one of these runs took it. */
function projectPython(failed: string, runs: Run[]): Lesson | undefined {
  const launcher = runs
    .filter(worked)
    .map(({ text }) => PROJECT_PYTHON.exec(text)?.[1])
    .find(Boolean)
  return launcher ? { kind: 'instead', failed, command: `${launcher}python` } : undefined
}

/** A module that a later script imported is not missing. The project's own Python has it, or another folder does. */
function moduleLesson({ text }: Run, name: string, following: Run[]): Lesson | undefined {
  const failed = THROWAWAY_PYTHON.exec(text)?.[1]
  if (!failed || PROJECT_PYTHON.test(text) || text.includes(`/${name}`)) return undefined
  const imports = new RegExp(`\\b(?:import|from) ${name}\\b`)
  const again = following.find(
    (run) => run.group === 'shell' && !run.result.failure && imports.test(run.text),
  )
  if (again) return projectPython(failed, [again])
  const installs = following.some((run) => /\b(?:pip3?|uv) (?:install|add|pip|sync)\b/.test(run.text))
  return installs ? undefined : { kind: 'missing', what: 'module', name }
}

/** The error does not say where a link points. The next edit does, if it makes the same change in another file. */
function linkLesson({ path = '', edits }: Run, following: Run[]): Lesson | undefined {
  const again = following.find(
    (run) => run.path !== path && run.edits?.some(([before]) => before === edits?.[0]?.[0]),
  )
  if (!again?.path) return undefined
  const [link, target] = [path, again.path].map((each) => each.split(/[/\\]/)) as [string[], string[]]
  const shared = sharedLength(link, target)
  return { kind: 'link', name: link.slice(shared).join('/'), target: target.slice(shared).join('/') }
}

export function knownLesson(failed: Run, following: Run[]): Lesson | undefined {
  const { line } = failed.result.failure!
  if (OF_MACHINE.test(line) && RUNS_ELSEWHERE.test(failed.text)) return undefined
  const ignored = first(IGNORED, line)
  // A file that was then added by force belongs in the repository, so leaving it out would be wrong.
  if (ignored && !following.some(({ text }) => FORCED_IN.test(text) && text.includes(ignored)))
    return { kind: 'fact', what: 'ignored', name: ignored }
  for (const [name, { error, command }] of Object.entries(KNOWN_ERRORS))
    if (error.test(line) && (command?.test(failed.text) ?? true))
      return { kind: 'advice', name: name as AdviceName }
  const port = first(PORT_IN_USE, line)
  if (port) return { kind: 'fact', what: 'port-in-use', name: port }
  if (SYMLINK.test(line)) return linkLesson(failed, following)
  if (FORMAT_HOOK.test(line)) return hookFormatter(failed, line, following)
  const skill = first(MISSING_SKILL, line)
  if (skill) return { kind: 'missing', what: 'skill', name: skill }
  if (failed.path && TOO_LARGE.test(line) && !/[\\/](?:\.claude|te?mp)[\\/]/i.test(failed.path))
    return { kind: 'fact', what: 'large-file', name: failed.path.split(/[/\\]/).slice(-2).join('/') }
  const main = commandOf(failed)?.main
  if (!main) return undefined

  const [program, script] = [first(MISSING_PROGRAM, line), first(MISSING_SCRIPT, line)]
  const name = program ?? script
  // A program that a script could not find is a dependency to install, and not something to stay away from.
  const wasTyped = name !== undefined && failed.text.split(/[\s;|&(]+/).includes(name)
  const python = wasTyped && program === 'python' && projectPython(program, following)
  if (python) return python
  if (wasTyped && program && turnsUp(`${name}3`, following))
    return { kind: 'instead', failed: name, command: `${name}3` }
  if (wasTyped && !turnsUp(name, following))
    return { kind: 'missing', what: program ? 'program' : 'script', name }
  const module = first(MISSING_MODULE, line)
  if (module) return moduleLesson(failed, module, following)
  if (line.startsWith('Command timed out') && !/\bsleep\b/.test(failed.text)) {
    if (main.purpose !== 'check')
      return main.purpose === 'run' && !OPEN_ENDED.test(main.activity) && /^[\w -]+$/.test(main.activity)
        ? { kind: 'slow', command: main.activity }
        : undefined
    const step = plainSteps(failed.text).find(({ activity }) => activity === main.activity)
    if (step)
      return { kind: 'slow', command: step.words.filter((word, at) => !at || !isOccasional(word)).join(' ') }
  }
  return badFlag(failed, line)
}
