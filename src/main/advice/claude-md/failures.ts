/** Describes each failed tool call, for grouping over a project's sessions. */
import type { Lesson } from '../../../shared/lessons.ts'
import type { FailureObservation } from '../../../shared/loops.ts'
import { oneLine } from '../../text/excerpt.ts'
import { messageOf } from '../../tool-output/signature.ts'
import type { Timeline } from '../../analysis/timeline/timeline.ts'
import { isRun, type Run } from '../../analysis/timeline/runs.ts'
import { changedFile } from '../../analysis/timeline/turns.ts'
import { wasteOfCalls } from '../../analysis/findings/wasted-calls.ts'
import type { Observed } from '../../analysis/findings/detector.ts'
import { callsItOld } from '../old-failure.ts'
import { checkLesson, fixerIn } from './check-command.ts'
import {
  chainsCheckers,
  checkerOf,
  howLate,
  isComplaint,
  mendedIn,
  rulesOf,
  WRONG_COMMAND,
} from './checkers.ts'
import { otherForm, outsideSandbox, recoveryOf, rightFolder, setUpStep, type LaterSuccess } from './cures.ts'
import { isLayout } from './conventions.ts'
import { placeOf } from '../folder.ts'
import { habitLesson } from './habits.ts'
import { knownLesson, sharedSignature } from './known-errors.ts'

/** A success that comes more than this many tool calls after a failure is not taken to be its cure. */
const LOOK_AHEAD = 40
const LOOK_BACK = 40
const EXPLAINED_WITHIN = 8
const MOST_FILES = 5
const COMMAND_LENGTH = 200

const isAboutCode = ({ result }: Run): boolean => ['test', 'located'].includes(result.failure!.source ?? '')

function lessonOf(failed: Run, following: Run[], recovery: LaterSuccess | undefined): Lesson | undefined {
  const { source, minor, line } = failed.result.failure!
  const known = knownLesson(failed, following)
  if (failed.group !== 'shell' || (known && known.kind !== 'missing')) return known
  const place = outsideSandbox(failed, following) ?? rightFolder(failed, following)
  if (place || (minor === 'vague' && !WRONG_COMMAND.test(line))) return place ?? known
  // Another form of the command can only hide a failing test or a compiler's error.
  const cure = isAboutCode(failed) ? undefined : otherForm(failed, following)
  const onlyOmits = known && cure?.kind === 'instead' && cure.failed.endsWith(` ${cure.command}`)
  if (cure && !onlyOmits) return cure
  return known ?? (recovery && source !== 'test' ? setUpStep(failed, recovery) : undefined)
}

function ofChecker(run: Run, checker: string, before: Run[], following: Run[]): Partial<FailureObservation> {
  const message = isComplaint(run, checker) ? messageOf(run.result.failure!.line) : ''
  const broke = rulesOf(run, checker)
  return {
    signature: `${checker} failed`,
    message,
    routine: false,
    checker,
    broke,
    mended: mendedIn(run, checker, message, following),
    lesson: checkLesson(checker, following),
    ...(broke.some(isLayout) && { fixer: fixerIn(following) }),
    late: howLate(run, checker, before),
  }
}

function observe(run: Run, before: Run[], following: Run[]): FailureObservation {
  const { signature, line, minor } = run.result.failure!
  const recovery = minor && run.group !== 'shell' ? undefined : recoveryOf(run, following)
  const lesson = habitLesson(run, before) ?? lessonOf(run, following, recovery)
  const checker = lesson ? undefined : checkerOf(run, following)
  const edited = recovery?.between.filter(changedFile).map(({ path }) => path!) ?? []
  return {
    signature:
      sharedSignature(lesson, line) ??
      (minor === 'vague' && chainsCheckers(run) ? 'a chain of checks failed' : signature),
    line,
    message: minor === 'vague' && !lesson ? '' : messageOf(line),
    tool: run.name,
    command: oneLine(run.text.replaceAll('\n', ' ↵ '), COMMAND_LENGTH),
    record: run.result.record,
    routine: minor !== undefined && !lesson,
    place: placeOf(run),
    files: [...new Set(edited)].slice(0, MOST_FILES),
    ...(checker ? ofChecker(run, checker, before, following) : lesson && { lesson }),
  }
}

/** Claude often looks into an error for a few calls before it says whose it is. */
function isCalledOld(run: Run, { items }: Timeline): boolean {
  const from = items.indexOf(run)
  return items
    .slice(from, from + EXPLAINED_WITHIN)
    .some(({ kind, text }) => kind === 'reply' && callsItOld(text))
}

/** `records` limits the work to the failures in those records. */
export function failureObservations(
  timeline: Timeline,
  records?: Set<string>,
): Observed<FailureObservation>[] {
  const runs = timeline.items.filter(isRun)
  const toolsOfCall = new Map<number, number>()
  for (const { call } of runs) toolsOfCall.set(call, (toolsOfCall.get(call) ?? 0) + 1)

  return runs.flatMap((run, at) => {
    if (!run.result.failure || (records && !records.has(run.result.record))) return []
    const before = runs.slice(Math.max(0, at - LOOK_BACK), at)
    const what = observe(run, before, runs.slice(at + 1, at + 1 + LOOK_AHEAD))
    if (what.checker && isCalledOld(run, timeline)) what.isOld = true
    // The call that asked for the tool is the one before the call that sent its result.
    const waste = wasteOfCalls(timeline, run.call - 1, run.call, 1 / toolsOfCall.get(run.call)!)
    return { what, time: run.result.time, call: run.call, waste }
  })
}
