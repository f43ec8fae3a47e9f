/** Finds a checker's old error, which Claude looks into again in session after session. */
import type { Prevention } from '../../../shared/lessons.ts'
import { byReach, isHalf, quotable, sessionsOf, type Case } from './cases.ts'

const LEAST_SESSIONS = 3
const FILE = /[\w@./-]+\.[a-z]{1,5}(?=[:(]\d)/

/** The error has to make up half of the cases, and be there still in the latest session that failed. */
export function standingLine(cases: Case[]): Prevention | null {
  const fileOf = ({ what }: Case): string | undefined => FILE.exec(what.line)?.[0]
  const placed = cases.filter((each) => each.what.message && fileOf(each))
  const [same] = byReach(placed, (each) => [fileOf(each), each.what.message])
  if (!same || sessionsOf(same) < LEAST_SESSIONS || !isHalf(same, cases)) return null
  const { checker, message, mended } = same[0].what
  const wasMended = same.some(({ what }) => what.lesson) && mended?.includes(message)
  if (wasMended || same[0].sessionId !== cases[0]!.sessionId) return null
  return { lesson: { kind: 'standing', checker: checker!, file: fileOf(same[0])!, said: quotable(message) } }
}
