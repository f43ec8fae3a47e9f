/**
 * Picks the diagnostics out of a command's output. It reads a bounded head and tail, in lines of bounded
 * length, so no pattern here can be slow on a huge output.
 */
import { stripAnsi } from './signature.ts'

/** The client cuts Bash output at 30,000 characters, so this is all of most outputs. */
const WINDOW = { head: 12_000, tail: 20_000 }
const LONGEST_LINE = 300
const MOST_OF_A_KIND = 40

/**
 * `test` names a failing test, `located` is a compiler's or linter's complaint, `fatal` is how a program dies,
 * `error` is any other message, and `hint` only says that something went wrong.
 */
type Kind = 'test' | 'located' | 'fatal' | 'error' | 'hint'

export interface Diagnostic {
  kind: Kind
  line: string
  /** The index of its line in the output. */
  at: number
}

export interface ParsedOutput {
  /** The diagnostics are in the order in which they were printed. */
  diagnostics: Diagnostic[]
  /** The runner's own total of failures or errors. */
  count: number
  /** What the runner's summary says. A failure anywhere outweighs a pass. */
  summary?: 'passed' | 'failed'
  /** The last line that says that the run failed. In a chain of commands, the lines after it may report a success. */
  failedLine?: string
}

const any = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'))

/** Most lines of a test run match this, and they are skipped. */
const ROUTINE = /^\s{0,12}(?:$|ok\s|\?\s|=== [A-Z]|--- PASS|[✓✔√] |at )/

/** Playwright ends with a list of its failed tests. Only the indent tells them from the headings of passing ones. */
const LISTED_AS_FAILED = /^ {4}\[[\w -]{1,40}\] › /

/** This cheap test comes first, because most lines are none of the kinds below. */
const WORTH_READING =
  /err|fail|fatal|panic|exception|pass|succe|\bok\b|not |no such|found|denied|refused|blocked|cannot|can't|could|unable|invalid|illegal|unrecog|unknown|undefined|timed? ?out|conflict|reject|ignored by|fault|problem|issue|offense|\w[:(]\d|[✕✗✘×✖●❌┃]|오류|에러|실패|エラー|失[败敗]|错误|錯誤|SQLSTATE|\[E\]|^ *(?:\d+\) |E |! |rspec )|^[a-z]{1,4}\d{3,4} /i

/** Task runners and build tools put their own name before each line. */
const PREFIX =
  /^(?:\[[a-z][\w:.-]*\] (?<!\[(?:warn|error)\] )|\S+:(?:build|test|lint|typecheck): |\S+ (?:build|test|lint|typecheck): |#\d+ (?:\d+\.\d+ )?|\d+\.\d{2,3} |remote: )/

/** These lines can mention a failure without reporting one. */
const INNOCENT = any(
  /^(?:[✓✔√] |--- (?:PASS|SKIP)|=== [A-Z]|at |File "|[>$+|] |\d+ ?[|│] |\/\/|hint:|help:|note:|= |raise |throw |return |if |except |console\.|● Console|● \S+(?:\.service| ·) |For more information|Error Context:|Some errors have|× Some \w+ were emitted)/,
  /^(?:npm )?(?:warn(?:ing)?|WARN(?:ING)?|Warning|INFO|DEBUG)\b|\d\)?:? (?:- )?(?:warning|note|info(?:rmation)?)\b|\wWarning: /,
  /(?:[Ee]rrors?|[Ff]ailed|오류|에러|실패|エラー|失[败敗]|错误|錯誤)[:：] ?(?:0(?:\.\d+)?|[Nn]one|없음|なし|[无無])$/,
  / (?:PASSED|SKIPPED|XFAIL)\b|\.\.\. ok$|level=(?:warn|info|debug)| (?:WARN|INFO|DEBUG) /,
)

const COUNTS = [
  /^(?:Tests?:? |=+ |test result: .*?|Failed! .*?|\d+ passed.*?)?(\d+) (?:failed|failing)\b/, // Jest, Vitest, pytest, Mocha, Playwright, Cargo
  /\b\d+ passed[,;|/ ]+(\d+) failed\b/, // test scripts of a project's own
  /^(?:\d+ \w+, ){1,3}(\d+) failures?\b/, // RSpec, Minitest, ExUnit
  /^(?:\[\w+\] )?Tests(?: run)?: \d+,.*? (?:Failures|Errors): ([1-9]\d*)/, // JUnit, PHPUnit
  /(?:^|, |= )(\d+) errors? in [\d.]+s\b/, // pytest, when a fixture or an import fails
  /^FAILED \((?:failures|errors)=(\d+)/, // unittest
  /^Failed! +- Failed: +(\d+)/, // .NET
  /^(?:[#ℹ] fail (\d+)|(\d+) fail)$/, // node:test, Bun
  /(?:tests completed, |Executed \d+ tests?, with |tests passed, )(\d+) (?:tests? )?fail/, // Gradle, XCTest, CTest
  /^(?:\[ERROR\] )?(?:Found|Total errors:) (\d+)(?: errors?| diagnostics?|,)/, // tsc, mypy, Ruff, PHPStan, Dialyzer
  /^(?:✖ \d+ problems? \()?(\d+) (?:errors?(?:,| generated|$)|Error\(s\)|issues?:)/, // ESLint, Pyright, Clang, MSBuild, golangci-lint
  /due to (\d+) previous error|inspected, (\d+) offenses? detected(?!.*corrected)/, // rustc, RuboCop
]
const ALL_FIXED = / fixed, 0 remaining\)/
const ANY_COUNT = any(...COUNTS)

/** A runner's closing line says that the run failed, but not why. */
const FAILED = any(
  /^(?:FAIL|FAILED|FAILURES!|FAILURE: Build failed.*|Failed to compile\.?|Build FAILED\.|error during build:)$|^FAIL \S+(?: [\d.]+s| \(.*\)| \[.*\])?$/,
  /\bBUILD FAIL(?:ED|URE)\b|\*\* TEST FAILED|^test result: FAILED|ERROR task failed|ELIFECYCLE|ERR_PNPM_RECURSIVE|^Test Files \d+ failed|^Test Suites: \d+ failed|^⎯+ Failed (?:Tests|Suites)|^\d+ tests? failed:$/,
  /^g?make(?:\[\d+\])?: \*\*\* .*Error \d|^ninja: build stopped|^error: (?:could not compile|aborting due|test failed|[Rr]ecipe .* failed|script ".*" exited)|^error Command failed/,
  /^npm (?:ERR!|error) (?:Lifecycle script|Test failed|command failed)|^husky - .*(?:failed|exited)|^Pre-commit .*failed|^Traceback \(most recent|^FAIL Required test coverage|mods\/funs, found \d/,
)
const PASSED = any(
  /^(?:Tests?:? |=+ )?\d+ (?:passed|passing|pass)\b|^(?:ok \S|PASS\b|OK\b|Passed!)|^test result: ok|\b0 (?:failures|errors|issues)\b/,
  /BUILD SUCCE|[Bb]uild succeeded|All checks passed|^Success: no issues|[Cc]ompiled successfully|found no issues|no offenses/,
)

const SOURCE = /(?:[A-Za-z]:)?[^\s:()]+\.[A-Za-z]\w{0,5}/.source
const KINDS: [Kind, RegExp][] = [
  [
    'test',
    any(
      /^--- FAIL: \S|^(?:FAILED|ERROR) \S+(?:::|\.py)|^\S+::\S+ FAILED|^(?:FAIL|ERROR): \w+ \(/, // Go, pytest, unittest
      /^FAIL \S+ \S+.*[a-z]|^● (?!Test suite failed)\S|^[✕✗×✖✘] (?!\[ERROR|failing tests|Failed to|\d+ problem)\S|^\(fail\) |^not ok \d/, // Vitest, Jest, Bun, TAP
      /^\d+\) (?:test |doctest |(?:\[\w[\w -]*\]|\S+:\d+) › |\S+::\w)|^rspec \S+ # /, // ExUnit, Playwright, PHPUnit, RSpec
      /^test \S+ \.\.\. FAILED|^\S+ > .* FAILED$|^(?:Failed|실패|失[败敗]) \S+ \[|^Test Case '.*' failed|^\[ FAILED \] \w+\.|^\[ERROR\] .* <<< (?:FAILURE|ERROR)!/, // Cargo, Gradle, .NET, XCTest, GoogleTest, Maven
      /^\d\d:\d\d \+\d+.*: .* \[E\]$|^\S+#test_\S+ \[\S+:\d+\]:$|^FAILED \S+ > \S/, // Dart, Minitest, Pest
    ),
  ],
  [
    'located',
    any(
      new RegExp(
        `^${SOURCE}(?::\\d+:\\d+(?::| -) ?[^\\s\\d]|:\\d+: (?:fatal )?error|\\(\\d+(?:,\\d+)?\\): error)`,
      ),
      new RegExp(`^(?:\\[ERROR\\] |e: (?:file://)?)${SOURCE}:`), // Maven, Kotlin
      /\.\w+(?:\(\d+,\d+\): error [A-Z]+\d|:\d+:\d+: error: )|^error • /, // a path with spaces, Dart
      /^\d+:\d+ error \S|^error(?:\[[\w-]+\]| TS\d+):|^┃ \[[A-Z]\] . \S|^[A-Z]{1,4}\d{3,4} (?:\[\*\] )?[A-Z`]/, // ESLint, rustc, Credo, Ruff
      /^(?:✘ \[ERROR\]|Type error:|Module not found:|ERROR in) \S|undefined reference to|^\S.*\.{5}Failed$/, // bundlers, linkers, pre-commit
    ),
  ],
  [
    'fatal',
    any(
      /^(?:E |Uncaught |Caused by: |Unhandled exception\. |Exception in thread "[^"]*" )?(?:[\w$]+(?:\.|::|\\))*[A-Z]\w*(?:Error|Exception)(?: \[\w+\])?: \S/,
      /^(?:Exception|(?:[a-z_]\w*\.){2,}(?:[A-Z]\w*\.)?[A-Z][a-z]\w+): \S|^SQLSTATE\[|^terminate called |Assertion .* failed\.$/,
      /^(?:fatal|panic|fatal error|(?:PHP )?(?:Fatal|Parse) error): |^thread '.*' .*panicked at|^\*\* \([\w.]+\) |^CONFLICT \(|^! \[(?:remote )?rejected\]/,
      /command not found|^(?:\S*\/)?sh: .*: not found$|is not recognized as |Segmentation fault|^Cannot connect to the Docker|^Error response from daemon|^ERR_PNPM_\w+ |^npm (?:ERR!|error) (?:ERESOLVE|Missing script|404|enoent) /,
    ),
  ],
  [
    'error',
    any(
      /^(?:\S+:? )?\[?(?:[Ee]rror|ERROR|FATAL)\]?(?: \[?\w+\]?)?: ?\S|^(?:\[ERROR\]|ERROR|error|E|❌|×|FAILED:|FAIL:) \S|^\[[A-Z]+\] .*\bnot\b/,
      /^Error (?:in|from|at|while|[a-z]+ing) |^[A-Z]\w+ Error (?:in|at) |^An error occurred|^AssertionError$|FullyQualifiedErrorId|^! (?:.*Error: |[A-Z][^:]*\.$)|^npm (?:ERR!|error) code /,
      /(?:오류|에러|실패|エラー|失[败敗]|错误|錯誤)[:：] ?[^\s\d]/,
      /^(?:\{.*")?Internal [Ss]erver [Ee]rror\b|^HTTP\/[\d.]+ 5\d\d/, // A status of 4xx may be just what Claude is testing for.
      /^\S+_test\.go:\d+: .*(?:expected|want|got|should|fail)|^\S+\.rb:\d+:in .*\(\S+\)$/,
      /\bE(?:CONN[A-Z]+|ADDRINUSE|ACCES|NOENT|PERM|NOTFOUND|TIMEDOUT)\b|[Pp]ermission denied|[Nn]o such file or directory|Connection refused|^Command timed out|^curl: \(\d+\)|No rule to make target|^\w+: (?:illegal|invalid|unrecognized) option|^The following paths are ignored|^● Test suite failed/,
    ),
  ],
  [
    'hint',
    /\b(?:[Ee]rror|ERROR|[Ff]ail(?:ed|ure)|FAIL(?:ED)?|[Cc]annot|[Cc]an't|[Cc]ould not|[Uu]nable to|[Ii]nvalid|[Uu]nknown|[Nn]ot [Ff]ound|denied|refused|blocked|timed out|[Nn]o \w+ found|not \w+ed)\b/,
  ],
]

/** The client adds these lines. They are not the command's output. */
const CLIENT_FOOTER =
  /\n?(?:Shell cwd was reset to [^\n]*|Command failed with no output|\[This command modified [^\n]*)\s*$/

export function linesOf(output: string): string[] {
  const isWhole = output.length <= WINDOW.head + WINDOW.tail
  const window = isWhole ? output : `${output.slice(0, WINDOW.head)}\n${output.slice(-WINDOW.tail)}`
  const plain = stripAnsi(window).replace(CLIENT_FOOTER, '')
  // Some hooks print each line break as two characters.
  return (plain.slice(0, 80).includes(':\\n') ? plain.replaceAll('\\n', '\n') : plain).split('\n')
}

/** GitHub Actions puts the job, the step and the time before each line of a log. */
const CI_PREFIX = /^[^\t]{1,80}\t[^\t]{1,80}\t\uFEFF?\d{4}-[\d-]+T[\d:.]+Z /

export const tidy = (line: string): string =>
  line
    .slice(0, LONGEST_LINE)
    .replace(CI_PREFIX, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?[─━=_-]{5,} ?$/, '')
    .trim()

/** Joins a diagnostic with the part of it that is printed on another line. */
function completed(line: string, lines: string[], at: number): string {
  const next = tidy(lines[at + 1] ?? '')
  // rustc and Ruff put the place below the message; ESLint puts the file above its messages.
  if (next.startsWith('--> ')) return `${next.slice(4)}: ${line}`
  if (/^\d+:\d+ /.test(line)) {
    const file = lines.slice(Math.max(0, at - MOST_OF_A_KIND), at).findLast((each) => /^\S/.test(each))
    return file ? `${tidy(file)}:${line.replace(' ', ': ')}` : line
  }
  // javac names the missing symbol below the source line, and Jest says below its heading why a file did not load.
  if (line.endsWith('cannot find symbol'))
    return `${line} ${tidy(lines[at + 3] ?? '').replace('symbol: ', '')}`.trim()
  if (line.startsWith('● Test suite failed')) return tidy(lines[at + 2] ?? '') || line
  // Next.js puts the place above the message.
  const above = line.startsWith('Type error:') ? tidy(lines[at - 1] ?? '') : ''
  if (/^\S+:\d+:\d+$/.test(above)) return `${above}: ${line}`
  // Biome puts the place and the rule in a heading above the message.
  const heading = line.startsWith('× ')
    ? lines.slice(Math.max(0, at - 2), at).find((each) => each.includes(' ━━'))
    : ''
  if (heading) return `${line} (${tidy(heading).replace(/ FIXABLE$/, '')})`
  // Rust's panics and Dialyzer put the message below the place.
  return /:$|:\d+:[a-z_]+$/.test(line) && !/:\d+:/.test(next) ? `${line} ${next}`.trim() : line
}

export function readOutput(lines: string[]): ParsedOutput {
  const parsed: ParsedOutput = { diagnostics: [], count: 0 }
  const seen: Record<Kind, number> = { test: 0, located: 0, fatal: 0, error: 0, hint: 0 }
  for (let at = 0; at < lines.length; at++) {
    const raw = lines[at]!
    if (ROUTINE.test(raw)) {
      if (raw.startsWith('ok')) parsed.summary ??= 'passed'
      continue
    }
    if (LISTED_AS_FAILED.test(raw)) {
      if (seen.test++ < MOST_OF_A_KIND) parsed.diagnostics.push({ kind: 'test', line: tidy(raw), at })
      continue
    }
    if (!WORTH_READING.test(raw.length > LONGEST_LINE ? raw.slice(0, LONGEST_LINE) : raw)) continue
    const line = tidy(raw).replace(PREFIX, '')
    const counted = ALL_FIXED.test(line) ? null : ANY_COUNT.exec(line)
    const count = counted ? Number(counted.slice(1).find(Boolean)) : 0
    if (count || FAILED.test(line)) {
      parsed.summary = 'failed'
      parsed.failedLine = line
      parsed.count = Math.max(parsed.count, count)
    } else if (counted || PASSED.test(line)) parsed.summary ??= 'passed'
    else if (!INNOCENT.test(line)) {
      const kind = KINDS.find(([, pattern]) => pattern.test(line))?.[0]
      if (kind && seen[kind]++ < MOST_OF_A_KIND)
        parsed.diagnostics.push({ kind, line: completed(line, lines, at), at })
    }
  }
  return parsed
}
