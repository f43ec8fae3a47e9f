/** Judges what happened between two runs that show the same problem. */
import { changesThings, commandOf, problemOf, repeats, type Run } from '../timeline/runs.ts'
import { hasAim, inLikeWords, meetsObstacle } from './likeness.ts'

/** Only the two ends of a long script are kept, so reading a file into a variable has to stand for rewriting it. */
const REWRITES_FILE =
  /\.(?:read|write)_text\(|\bwriteFileSync\(|\bopen\([^)\n]*["'][wa]["']|= ?open\(\S+\)\.read\(\)/
/** The word must be in the name of the MCP tool, not in that of its server. */
const EDITING_TOOL = /_(?:edit|write|replace|insert|patch|apply)(?!.*__)/

/** A build that is run again from scratch tries the guess that a cache is to blame. */
const FROM_SCRATCH = / (?:clean|--no-cache|--cache-clear|--rerun-tasks)(?!\S)/

const SETS_CODE_ASIDE = /\bgit stash(?! pop| apply| list)|\bcp \S+ \S*(?:\/tmp\/|\.bak\b|\.orig\b)/

/**
 * Claude stashes its changes to see whether a test failed before them, and breaks a file that it has backed up to see
 * whether a test notices. Neither run is meant to pass.
 */
export const isExperiment = (run: Run): boolean =>
  (!!run.result.check || problemOf(run)!.source === 'test') && SETS_CODE_ASIDE.test(run.text)

/** Tells whether the run may have changed something in order to fix a problem. */
export function isAttempt(run: Run): boolean {
  if (run.group === 'mcp') return !run.result.failure && EDITING_TOOL.test(run.name)
  if (run.group === 'shell' && REWRITES_FILE.test(run.text)) return true
  // `sed -i … && npm test` is both an attempt and its result. A failing `npm install` is only a result.
  return changesThings(run) && (!problemOf(run) || commandOf(run)?.main?.purpose !== 'change')
}

/** A log keeps its old lines, so an error with the same time on it has not happened again. */
export function isOldNews({ result: { symptom } }: Run, previous: Run): boolean {
  return !!symptom && symptom.line === problemOf(previous)!.line && /\d\d:\d\d:\d\d/.test(symptom.line)
}

/** The check could not do its job, so it says nothing about the code, and other options may well help. */
function isNoVerdict(run: Run): boolean {
  const { source, minor, count } = problemOf(run)!
  return source !== 'test' && source !== 'located' && !minor && !count
}

/**
 * A check that found faults is tried again only after a change, because other flags just show more of its output. The
 * same holds for a log. Any other command that failed is run again in the hope that it now works, so that run is itself
 * an attempt.
 */
export function followsAttempt(run: Run, previous: Run, lastChange: number): boolean {
  if (lastChange > previous.n) return true
  if (run.call === previous.call) return false
  if (run.group !== 'shell') return !!run.result.failure
  const purpose = commandOf(run)?.main?.purpose
  // A query that was refused is reworded like any other command. Looking for a file in another place is only searching.
  const onlyLooks = purpose === 'look' && (!run.result.failure || run.result.failure.minor === 'slip')
  // After a pause, the same command only asks whether something is ready yet.
  if (onlyLooks || commandOf(run)?.steps[0]?.purpose === 'wait') return false
  const core = ({ text }: Run): string => text.replace(/ 2>&1|\|.*/g, '').trim()
  if (purpose === 'check') {
    if (FROM_SCRATCH.test(run.text) && !FROM_SCRATCH.test(previous.text)) return true
    return hasAim(run) ? run.text !== previous.text : isNoVerdict(run) && core(run) !== core(previous)
  }
  if (!run.result.failure && !previous.result.failure) return run.group !== previous.group
  return run.text === previous.text || core(run) !== core(previous)
}

/** One heading, such as "Build failed", stands over many errors. The words around it show whether the error is new. */
export function hasOtherDetails(run: Run, previous: Run): boolean {
  const [now, before] = [problemOf(run)!.details, problemOf(previous)!.details]
  return now !== undefined && before !== undefined && now !== before
}

/**
 * Tells whether a try at an aim brought it no nearer. When the same command is run again after a change, another
 * error is progress, as when one missing package after another is installed.
 */
export function isNoNearer(run: Run, previous: Run, isRerun: boolean): boolean {
  const [now, before] = [problemOf(run)!, problemOf(previous)!]
  if (isRerun && now.problems[0] !== before.problems[0]) return false
  return inLikeWords(now, before) || (meetsObstacle(run) && meetsObstacle(previous))
}

/** A list of this many errors is worked through one by one, and a compiler may print no more than its first ten. */
const LONG_LIST = 5

/** It is progress when there are fewer failures, when some of a long list are gone, or when tests fail for a new reason. */
export function isProgress(run: Run, previous: Run): boolean {
  const [now, before] = [problemOf(run)!, problemOf(previous)!]
  if (now.hasCause && before.hasCause && now.problems[0] !== before.problems[0]) return true
  if (now.minor === 'vague') return now.problems.length > 0 && (now.count ?? 1) < (before.count ?? 1)
  const [count, countBefore] = [now.count ?? 1, before.count ?? 1]
  if (countBefore < LONG_LIST) return count < countBefore && repeats(run, previous)
  return count < countBefore || before.problems.some((problem) => !now.problems.includes(problem))
}
