/**
 * Describes a failed tool call, so that the same failure can be recognised when it comes again.
 *
 * Two kinds of sameness are needed. The `signature` groups an error across sessions, so it drops file names. The
 * `problems` follow a loop within one session, so they keep file names: the same error in another file is progress.
 */
import { crc32 } from 'node:zlib'
import { oneLine } from '../text/excerpt.ts'
import type { Step } from './command.ts'
import { identityOf, signatureOf } from './signature.ts'
import { tidy, type Diagnostic, type ParsedOutput } from './diagnostics.ts'

export interface Failure {
  /** The main diagnostic with paths, times and numbers normalised. It is equal for the same problem. */
  signature: string
  /** That diagnostic as it was printed. */
  line: string
  /** Checksums of the distinct problems in the output, the main one first. The list is empty when the output names none. */
  problems: number[]
  /**
   * A checksum of the words around a message that may be only a heading, such as "Build failed". It tells two
   * failures of a program apart although we do not know how that program prints its errors.
   */
  details?: number
  /** The first problem is the error that made the tests fail, and the others are those tests. */
  hasCause?: true
  /** How many tests failed or errors were found, where that is more than one. */
  count?: number
  /** The kind of its main diagnostic. It is absent when the output has none, or only a hint. */
  source?: Exclude<Diagnostic['kind'], 'hint'>
  /** A `slip` is a wrong path or a misused tool. A `vague` failure says too little to be grouped across sessions. */
  minor?: 'slip' | 'vague'
}

const MOST_PROBLEMS = 8
const LINE_LENGTH = 200
const SIGNATURE_LENGTH = 160
const FEWEST_LETTERS = 8

/** These messages read the same for any test, so the test's name identifies the problem better. */
const ASSERTION = /Assertion|\bassert|\bexpect(?:ed)?\b|\bwant\b|Timeout|timed? ?out/i
const SLIP =
  /has not been read yet|modified since read|String to replace not found|matches of the string to replace|No changes to make|(?:File|Path|Directory) does not exist|exceeds maximum allowed|InputValidationError|No such tool|No (?:task|shell) found|is not running, so|status code 404|EISDIR|[Nn]o such file or directory|no matches found|did not match any file|file or directory not found|unknown revision or path|(?:unknown|unrecognized|invalid|illegal) (?:option|flag|argument)/

/** A runner prints one test in several ways, so this strips all but its name. */
const testName = (line: string): string =>
  line
    .replace(
      /^(?:--- FAIL:|FAILED|FAIL:?|ERROR:?|[●✕✗×✖✘](?: \d+(?= \[))?|\d+\)|not ok \d+ -?|Failed|rspec|\(fail\)|test(?= \S+ \.{3})) /,
      '',
    )
    .replace(/(?: \.{3})? FAILED$/, '')
    .replace(/^(\S+::\S+) .*/, '$1')

function failureOf(line: string, identities: string[]): Failure {
  return {
    signature: oneLine(signatureOf(line), SIGNATURE_LENGTH),
    line: oneLine(line, LINE_LENGTH),
    problems: [...new Set(identities)].slice(0, MOST_PROBLEMS).map((identity) => crc32(identity)),
  }
}

/** Go also reports the parent of each failing subtest, which stays the same while one subtest after another is fixed. */
const withoutParents = (tests: Diagnostic[]): Diagnostic[] =>
  tests.filter(({ line }, at) => !tests[at + 1]?.line.startsWith(`${line.replace(/ \(.*/, '')}/`))

/** Returns the diagnostics that say what went wrong, with the main one first. */
function mainDiagnostics(diagnostics: Diagnostic[]): Diagnostic[] {
  const ofKind = (kind: Diagnostic['kind']): Diagnostic[] =>
    diagnostics.filter((found) => found.kind === kind)
  const tests = withoutParents(ofKind('test'))
  if (tests.length) {
    // Passing tests log errors too, so only one printed under a failing test is its cause.
    const firstTest = diagnostics.indexOf(tests[0]!)
    const cause = diagnostics.find(
      ({ kind, line }, at) => kind === 'fatal' && (at > firstTest || line.startsWith('E ')),
    )
    return cause && !ASSERTION.test(cause.line) ? [cause, ...tests] : tests
  }
  const located = ofKind('located')
  if (located.length) return located
  // Of a chain of exceptions, the last is the one that ended the program.
  const fatal = ofKind('fatal').reverse()
  if (fatal.length) return fatal
  const errors = ofKind('error')
  return errors.length ? errors.slice(0, 3) : ofKind('hint').slice(0, 1)
}

/** `| tail` often cuts off the failing test's name, but a command that runs one test contains that name. */
function chosenTests(step: Step | undefined, { summary, diagnostics }: ParsedOutput): string[] {
  if (summary !== 'failed' || diagnostics.some(({ kind }) => kind === 'test' || kind === 'located')) return []
  return step?.operands.filter((operand) => /^Test[A-Z_]|\w::\w/.test(operand)).map(identityOf) ?? []
}

/** How many lines around a message hold its details. */
const DETAILS = { above: 4, below: 6 }
/** Words with a digit or a slash are times, ids and paths, which differ from run to run. */
const LASTING_WORD = /(?<!\S)[^\s\d/\\]+(?!\S)/g

function detailsAt(lines: string[], at: number): number {
  const near = lines.slice(Math.max(0, at - DETAILS.above), at + DETAILS.below + 1)
  const said = near.filter((line) => !line.startsWith('Exit code ')).map(tidy)
  return crc32(said.join(' ').match(LASTING_WORD)?.join(' ') ?? '')
}

/** A test's name, a place in the code or an exception identifies a problem. Any other message may be only a heading. */
const mayBeHeading = ({ kind, line }: Diagnostic): boolean =>
  kind === 'error' || kind === 'hint' || (kind === 'fatal' && ASSERTION.test(line))

export function commandFailure(step: Step | undefined, lines: string[], parsed: ParsedOutput): Failure {
  const found = mainDiagnostics(parsed.diagnostics)
  const [main] = found
  const vague = {
    signature: oneLine(`${step?.activity ?? 'command'} failed`, SIGNATURE_LENGTH),
    minor: 'vague',
  } as const
  if (!main) {
    const said = parsed.failedLine ?? lines.findLast((line) => line.trim() && !line.startsWith('Exit code '))
    // A test runner's last line is only a summary, but another program's last line is often its error.
    const identities =
      said && !parsed.summary && /\p{L}{2}/u.test(said) ? [identityOf(tidy(said))] : chosenTests(step, parsed)
    // With nothing else to go by, the same number of failures from the same runner is the same problem.
    if (!identities.length && parsed.count) identities.push(`${step?.activity} ${parsed.count}`)
    const failure = failureOf(said ? tidy(said) : vague.signature, identities)
    if (!parsed.summary) failure.details = detailsAt(lines, lines.length - 1)
    return { ...failure, ...vague, ...(parsed.count > 1 && { count: parsed.count }) }
  }
  const identities = found.map(({ kind, line }) => identityOf(kind === 'test' ? testName(line) : line))
  const failure = failureOf(main.line.replace(/^(?:E|┃) /, ''), [...identities, ...chosenTests(step, parsed)])
  const count = parsed.count || new Set(identities.slice(main.kind === 'fatal' ? 1 : 0)).size
  if (count > 1) failure.count = count
  if (main.kind !== 'hint') failure.source = main.kind
  if (mayBeHeading(main)) failure.details = detailsAt(lines, main.at)
  if (main.kind === 'fatal' && found[1]?.kind === 'test') failure.hasCause = true
  if (main.kind === 'test')
    failure.signature = oneLine(`FAIL ${signatureOf(testName(main.line))}`, SIGNATURE_LENGTH)
  if (SLIP.test(main.line)) failure.minor = 'slip'
  else if (failure.signature.replace(/<\w+>|\P{L}/gu, '').length < FEWEST_LETTERS)
    return { ...failure, ...vague }
  return failure
}

/** A tool other than the shell says what is wrong in its first line. `target` is its file or address. */
export function toolFailure(tool: string, target: string, lines: string[]): Failure {
  const said = lines
    .slice(0, 5)
    .map((line) => tidy(line).replace(/<\/?(?:tool_use_)?error>/g, ''))
    .find((line) => line && !line.startsWith('#'))
  if (!said) return { ...failureOf(`${tool} failed`, []), minor: 'vague' }
  const failure = failureOf(said, [`${target} ${identityOf(said)}`])
  if (SLIP.test(said)) failure.minor = 'slip'
  return failure
}
