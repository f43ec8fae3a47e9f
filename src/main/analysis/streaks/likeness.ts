/** Tells whether two failures are the same problem although they were printed differently. */
import { fileName } from '../../text/file-name.ts'
import type { Failure } from '../../tool-output/failure.ts'
import { commandOf, problemOf, type Run } from '../timeline/runs.ts'

/** The share of their words that two messages must have in common. */
const ALIKE = 0.5

const WORD = /[\p{L}_][\p{L}\d_]{2,}/gu
const QUOTED_NAME = /['"`]([^'"`\s]+)['"`]/g
/** The program was kept from its work: something is missing, locked, forbidden or out of reach. */
const OBSTACLE =
  /not found|no such file|not installed|no module named|cannot find|denied|forbid|unauthori[sz]ed|authenticat|log ?in\b|token|credential|certificate|connect|timed? ?out|refused|unreachable|resolve host|not (?:available|allowed|permitted|running)|in use|locked|\b(?:40[139]|429|50[0234])\b/i

const COULD_NOT_START =
  /command not found|: not found$|is not recognized as|No module named \w|[Mm]issing script|Script not found|ECONNREFUSED|Connection refused|Cannot connect|EADDRINUSE|Permission denied|^Command timed out/

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(WORD))
const namesIn = (line: string): string[] => Array.from(line.matchAll(QUOTED_NAME), (found) => found[1]!)

function overlap(one: string, other: string): number {
  const [a, b] = [wordsOf(one), wordsOf(other)]
  return a.intersection(b).size / (a.union(b).size || 1)
}

function sharesName(one: Failure, other: Failure): boolean | undefined {
  const [names, otherNames] = [namesIn(one.line), namesIn(other.line)]
  return names.length && otherNames.length ? names.some((name) => otherNames.includes(name)) : undefined
}

/** Two messages are alike when most of their words are the same, unless they are about different names. */
export function inLikeWords(one: Failure, other: Failure): boolean {
  if (one.minor === 'vague' || other.minor === 'vague') return one.line === other.line
  return sharesName(one, other) !== false && overlap(one.signature, other.signature) >= ALIKE
}

/** Not every compiler quotes its names. When one word has taken the place of another, that word is the name. */
function namesAnother(one: Failure, other: Failure): boolean {
  const [a, b] = [wordsOf(one.signature), wordsOf(other.signature)]
  return !(sharesName(one, other) ?? (a.difference(b).size !== 1 || b.difference(a).size !== 1))
}

const PLACE = /^(\S+\.\w+)[:(](\d+)/
/** A fix moves the code around it by a few lines. */
const NEAR_LINES = 3

/** The only error has been reworded, by a fix that did not work or by another program, but it is not gone. */
export function isReworded(run: Run, earlier: Run): boolean {
  const [now, before] = [problemOf(run)!, problemOf(earlier)!]
  if ([now, before].some(({ source, minor, count }) => source === 'test' || minor || count)) return false
  if (namesAnother(now, before)) return false
  const [[, file, line] = [], [, fileBefore, lineBefore] = []] = [now, before].map(
    (each) => PLACE.exec(each.line) ?? undefined,
  )
  if (!file || !fileBefore) return inLikeWords(now, before)
  const distance = Math.abs(Number(line) - Number(lineBefore))
  return file === fileBefore && (distance === 0 || (distance <= NEAR_LINES && inLikeWords(now, before)))
}

/** When a pipe cut off the reason for a failure, it is taken to be that of the same check's last run. */
export function isCutOff(run: Run): boolean {
  const { minor, line, problems } = problemOf(run)!
  // If no failure is counted, the tests passed and something else failed, such as a coverage limit.
  const testsPassed = !problems.length && /\d passed/.test(line)
  return minor === 'vague' && !testsPassed && run.result.check === 'failed' && !!commandOf(run)?.masked
}

export const meetsObstacle = (run: Run): boolean => OBSTACLE.test(problemOf(run)!.line)

/** Checks that ran are left out, because a check that fails in one way after another is usually making progress. */
export function hasAim(run: Run): boolean {
  const { failure } = run.result
  if (run.group !== 'shell') return !!failure && (run.group !== 'read' || !failure.minor)
  const purpose = commandOf(run)?.main?.purpose
  if (purpose === 'check') return COULD_NOT_START.test(problemOf(run)!.line)
  // A script can run a check too, which only its output shows.
  const { source, count } = problemOf(run)!
  return source !== 'test' && source !== 'located' && !count && (purpose === 'run' || !!failure)
}

const serverOf = ({ name }: Run): string | undefined => name.split('__')[1]

/** Tells whether `run` is another way to do what `earlier` failed to do. */
export function hasSameAim(run: Run, earlier: Run): boolean {
  if (earlier.path) return run.path ? run.path === earlier.path : run.text.includes(fileName(earlier.path))
  if (run.path) return false
  if (run.group === 'mcp' && earlier.group === 'mcp') return serverOf(run) === serverOf(earlier)
  if (inLikeWords(problemOf(run)!, problemOf(earlier)!)) return true
  if (!run.result.failure) return false
  // A wrong path is an obstacle too, but two of them under different commands have nothing to do with each other.
  if ([run, earlier].every((each) => meetsObstacle(each) && problemOf(each)!.minor !== 'slip')) return true
  if (run.group !== 'shell' || earlier.group !== 'shell') return run.name === earlier.name
  return commandOf(run)?.main?.activity === commandOf(earlier)?.main?.activity
}
