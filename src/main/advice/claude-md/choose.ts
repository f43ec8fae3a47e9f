/** Decides from all the cases of one failure whether anything is worth writing down, and what. */
import type { Lesson, Prevention } from '../../../shared/lessons.ts'
import type { FailureObservation } from '../../../shared/loops.ts'
import { maskSecrets } from '../../text/secrets.ts'
import { fromProject } from '../handoff/files.ts'
import { WRONG_COMMAND } from './checkers.ts'

interface Case {
  what: FailureObservation
  sessionId: string
  project: string
}

const MOST_COMPLAINTS = 3
const LONGEST_QUOTE = 130
/**
 * How often a checker must fail to be worth a line. Claude mostly runs it unasked, so a line that only names the
 * command needs more.
 */
const LEAST_CHECKS = { telling: { oneSession: 3, several: 2 }, bare: { oneSession: 6, several: 4 } }
/** Claude runs this to see whether its code compiles, and needs no telling. */
const ONLY_COMPILES = /^cargo check /
const TYPE_CHECKER = /\b(?:tsc|tsgo|type-?check|mypy|pyright)\b/
const TEST_FILE = /^\S*(?:\b(?:tests?|__tests__)\/|\.(?:test|spec)\.|\btest_)/

const SOMETHING_MISSING =
  /not found|no module|cannot find|could not (?:find|resolve)|missing|not installed|does not exist|no such|not staged|out of date|connect/i

/** A linter's complaint names a rule for all code. A compiler's error does not, and pre-commit only names its hooks. */
const NAMES_NO_RULE = /pre-commit|dialyzer|^ty\b/
const COMPILER_ERROR =
  /\[E\d{4}\]|\(typecheck\)|^undefined: |is undeclared|could not compile|\bTS\d+:|is never (?:used|read)|\((?:unused|reportAttributeAccessIssue|reportArgumentType|reportCallIssue)\)|\[(?:arg-type|attr-defined|assignment|call-arg|name-defined)\]/
/** These are about the checker's set-up, or give one edit of a formatter. No way of writing code follows from them. */
const NOT_ABOUT_CODE =
  /\bno files (?:were|found|match)|\b(?:library|type) stubs\b|\bstub file\b|\bconfig(?:uration)? file\b|\bprettier\/prettier\b/i
/** These type errors come from a strict option of the project, which Claude can write for. */
const STRICT_OPTION =
  /\bTS(?:6133|6192|6196|2532|18047|18048|7006|7031|1484|1205|2375|2379|2412|4111|2834|2835):/
/** A name from the code, which is another one in the next complaint. A keyword or a standard call stays. */
const NAME =
  /(?<![^\s(])`(?!(?:if|else|try|match|const fn|\w+[!=]|\.?[a-z_]+\(\))`)[^`]*`|(?<!\w)'(?!(?:any|null|undefined)')[^']*'|"[^"]*"|(?<!\S)(?!`)\S*(?:[a-z][A-Z]|\w_\w)[^\s.,:;)]*(?![^(]*\)$)/g
/** A Go linter ends a complaint with its own name. */
const RULE_NAME = / \([a-z]+\)$/
const LABEL = /^(?:error(?: TS\d+)?: |\[[A-Z]\] \W )|\[\*\] /g

/** Such a complaint has lost too many names, is a list of measurements, or was cut inside a quotation. */
const SAYS_TOO_LITTLE = /….*…|: .*: |^[^`]*`[^`]*$|"/

/** Such a message only introduces the lines after it. */
const LEADS_IN = /\b(?:following|below)\b/i

const sessionsOf = (cases: Case[]): number => new Set(cases.map(({ sessionId }) => sessionId)).size

/** Groups the cases by `keyOf`, and puts the group that reached the most sessions first. */
const byReach = (cases: Case[], keyOf: (what: FailureObservation) => string): Case[][] =>
  [...Map.groupBy(cases, ({ what }) => keyOf(what)).values()].sort(
    (a, b) => sessionsOf(b) - sessionsOf(a) || b.length - a.length,
  )

function isBorneOut(lesson: Lesson, agreeing: Case[], all: Case[]): boolean {
  switch (lesson.kind) {
    // An install that only one session needed will not be needed again. And unless the error says that something is
    // missing, a step that came before one success may not have caused it.
    case 'first':
      return sessionsOf(SOMETHING_MISSING.test(agreeing[0]!.what.message) ? all : agreeing) > 1
    // After any other error, the next command may have worked by chance.
    case 'instead':
      return WRONG_COMMAND.test(agreeing[0]!.what.line) || sessionsOf(agreeing) > 1
    // The same message can come from another file or another command each time.
    case 'slow':
    case 'no-flag':
      return agreeing.length > 1
    // Within one session, these are mostly the passing state of its work.
    case 'fact':
      return lesson.what === 'symlink' || sessionsOf(agreeing) > 1
    case 'missing':
      return lesson.what !== 'module' || (sessionsOf(agreeing) > 1 && agreeing.length > all.length / 2)
    case 'advice':
      return lesson.name !== 'absolute-folders' || sessionsOf(agreeing) > 1
    default:
      return true
  }
}

/** Returns the longest part of a message that names no path, line, time or id, so that Claude will know it next time. */
function quotable(message: string): string {
  const [longest = ''] = message
    .replace(/ \(line \d+\)| (?:at|on) line \d+/g, '')
    .split(/(?:\s(?:from|in|at|for|to))?\s*['"`(]?<(?:path|time|id|branch)>\S*/)
    .map((part) => part.replace(/\([^)]*$/, '').replace(/^[\s:;,.)\]×]+|[\s:;,.[]+$/g, ''))
    .sort((a, b) => b.length - a.length)
  if (longest.length <= LONGEST_QUOTE && !longest.endsWith('…')) return longest
  return /^.{20,}?(?=[.;] )|^.*(?= )/.exec(longest.slice(0, LONGEST_QUOTE))?.[0] ?? ''
}

/** Returns the rules that a checker has enforced, the commonest first. A name from the code is left out. */
function complaintsIn(cases: Case[]): string[] {
  const namesRule = ({ message, signature }: FailureObservation): boolean =>
    STRICT_OPTION.test(message) ||
    !(
      NAMES_NO_RULE.test(signature) ||
      [COMPILER_ERROR, NOT_ABOUT_CODE, LEADS_IN].some((kind) => kind.test(message))
    )
  const general = ({ message }: FailureObservation): string => quotable(message).replace(NAME, '…')
  return byReach(
    cases.filter(({ what }) => what.checker && what.message && namesRule(what)),
    (what) => general(what).replace(/\d+|(?: of)? …/g, ''),
  )
    .map((alike) => {
      const [{ what }] = alike as [Case]
      const isSame =
        sessionsOf(alike) > 1 && alike.every((each) => quotable(each.what.message) === quotable(what.message))
      const complaint = (isSame ? quotable(what.message) : general(what)).replace(LABEL, '')
      const [rule = ''] = RULE_NAME.exec(what.message) ?? []
      return complaint.endsWith(rule) ? complaint : complaint + rule
    })
    .filter((complaint) => /\p{L}{3}.* .*\p{L}{3}/u.test(complaint) && !SAYS_TOO_LITTLE.test(complaint))
    .slice(0, MOST_COMPLAINTS)
}

/** A folder outside the project, or in one of its worktrees, will not be there for the next session. */
function lastingFolder(path: string, project: string): string | undefined {
  const folder = path === project ? '' : fromProject(path, project)
  return /^\/|worktree/.test(folder) ? undefined : folder
}

/**
 * Returns the folder in which a checker nearly always ran. Few commands name their folder, so a bare majority
 * is enough when all the files that were mended lie there too.
 */
function usualFolder(cases: Case[]): string | undefined {
  const placed = cases.filter(({ what }) => what.folder)
  const [most = []] = byReach(placed, ({ folder }) => folder!)
  if (most.length <= placed.length / 2) return undefined
  const folder = most[0]!.what.folder!
  const mended = cases.filter(({ what }) => what.files.length)
  const isUsual = sessionsOf(most) > 1 && most.length >= 0.75 * placed.length
  const holdsTheFixes =
    sessionsOf(mended) > 1 &&
    mended.every(({ what }) => what.files.every((file) => file.startsWith(`${folder}/`)))
  return isUsual || holdsTheFixes ? lastingFolder(folder, most[0]!.project) : undefined
}

function mostlyInTests(cases: Case[]): boolean {
  const located = cases.filter(({ what }) => what.checker && what.message)
  const inTests = located.filter(({ what }) => TEST_FILE.test(what.line))
  return sessionsOf(inTests) > 1 && inTests.length > located.length / 2
}

function checking(lesson: Lesson, cases: Case[]): Prevention | null {
  const errors = complaintsIn(cases)
  const inHook = cases.some(({ what }) => what.inHook)
  const inTests = TYPE_CHECKER.test(cases[0]!.what.signature) && mostlyInTests(cases)
  const isBare = lesson.kind === 'check' && !errors.length && !inHook && !inTests
  if (isBare && ONLY_COMPILES.test(cases[0]!.what.signature)) return null
  const least = LEAST_CHECKS[isBare ? 'bare' : 'telling']
  if (cases.length < (sessionsOf(cases) > 1 ? least.several : least.oneSession)) return null
  const folder = 'command' in lesson && !lesson.command.startsWith('cd ') && usualFolder(cases)
  return { lesson, errors, ...(inHook && { inHook }), ...(folder && { folder }), ...(inTests && { inTests }) }
}

function preventionBy({ what, project }: Case, cases: Case[]): Prevention | null {
  const lesson = what.lesson!
  if (lesson.kind === 'check' || lesson.kind === 'format') return checking(lesson, cases)
  if (lesson.kind === 'sandbox') return { lesson, errors: [] }
  const errors = [quotable(what.message)].filter(Boolean)
  if (lesson.kind !== 'folder') return lesson.kind === 'first' && !errors.length ? null : { lesson, errors }
  const folder = lastingFolder(lesson.folder, project)
  return folder === undefined ? null : { lesson: { ...lesson, folder }, errors }
}

/** `cases` are the latest first. A line that would hold a secret is not offered. */
export function preventionOf(cases: Case[]): Prevention | null {
  const taught = byReach(
    cases.filter(({ what }) => what.lesson),
    ({ lesson }) => JSON.stringify(lesson),
  ).filter((agreeing) => isBorneOut(agreeing[0]!.what.lesson!, agreeing, cases))
  // Saying what to use instead is worth more than saying what is missing.
  const best = taught.find(([each]) => each!.what.lesson!.kind !== 'missing') ?? taught[0]
  const prevention = best ? preventionBy(best[0]!, cases) : null
  const texts = prevention
    ? [...prevention.errors, prevention.folder ?? '', ...Object.values(prevention.lesson).map(String)]
    : []
  return texts.some((text) => maskSecrets(text) !== text) ? null : prevention
}
