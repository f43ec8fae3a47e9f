/** Sees to it that a project gets lines only for its own, lasting failures: none twice, and one for each checker. */
import type { Prevention } from '../../../shared/lessons.ts'
import { maskSecrets } from '../../text/secrets.ts'
import type { Case } from './cases.ts'
import { checkerLine } from './checker-line.ts'
import { preventionOf } from './choose.ts'
import { isElsewhere } from '../folder.ts'
import { hasStopped, type Work } from './stale.ts'

/** A script hides which checker it starts. Two commands start the same one when they share a linter or a complaint. */
const marksOf = ({ what: { broke, message } }: Case): string[] =>
  broke?.length ? broke.map(({ linter }) => linter) : message ? [message.replace(/\d+/g, '')] : []

const isOwn = ({ what, project, started }: Case): boolean => !isElsewhere(what.place, project, started)

const FORMATTER = /prettier|black|ruff.format|cargo.fmt/i

/** A formatter's own check, a script and a hook can all fail, and the same formatter is the cure. */
function subjectOf({ lesson }: Prevention): string {
  const whole = JSON.stringify(lesson)
  return (lesson.kind === 'format' && FORMATTER.exec(whole)?.[0].toLowerCase().replace('-', ' ')) || whole
}

const holdsSecret = (value: unknown): boolean =>
  typeof value === 'string' ? maskSecrets(value) !== value : Object.values(value ?? {}).some(holdsSecret)

/**
 * Returns a function that gives the line for each of one project's groups. Call it for the costliest group first: a
 * line then does not depend on where the list is cut. `checkerCases` reads the cases of all the project's checkers,
 * and `sessions` reads all its sessions.
 */
export function linesOfProject(
  checkerCases: () => Case[],
  sessions: () => Work[],
): (cases: Case[]) => Prevention | null {
  const told = new Set<string>()
  let ofCheckers: Case[] | undefined
  let work: Work[] | undefined

  function forChecker(cases: Case[]): Prevention | null {
    const marks = new Set(cases.flatMap(marksOf))
    if ([...marks].some((mark) => told.has(mark))) return null
    const others = (ofCheckers ??= checkerCases().filter(isOwn)).filter(
      (other) =>
        other.what.signature !== cases[0]!.what.signature &&
        marksOf(other).length &&
        marksOf(other).every((mark) => marks.has(mark)),
    )
    return checkerLine(cases, [...cases, ...others])
  }

  return (seen) => {
    const cases = seen.filter(isOwn)
    if (cases.length < 2) return null
    const ofChecker = cases.filter(({ what }) => what.checker)
    const line = ofChecker.length ? forChecker(ofChecker) : preventionOf(cases)
    if (!line || told.has(subjectOf(line)) || holdsSecret(line)) return null
    if (hasStopped(cases, (work ??= sessions()))) return null
    for (const mark of [subjectOf(line), ...ofChecker.flatMap(marksOf)]) told.add(mark)
    return line
  }
}
