/** A failure stops when a tool is upgraded, the project changes, or the user adds the line. It then needs no line. */
import { sumOver } from '../../../shared/sum.ts'
import type { Case } from './cases.ts'

/** When one of a project's sessions ended, and how many API calls it made. */
export interface Work {
  id: string
  ended: number
  calls: number
}

/** A failure has stopped when so long a pause would come about by chance less often than this. */
const BY_CHANCE = 0.1
/** One long session on something else shows little. */
const LEAST_QUIET_SESSIONS = 3

/**
 * Had the failure gone on, each session that met it could have fallen anywhere in the work since its first case.
 * This asks how likely it is that they all fell before the pause. `cases` are the latest first.
 */
export function hasStopped(cases: Case[], sessions: Work[]): boolean {
  const failed = new Set(cases.map(({ sessionId }) => sessionId))
  const sinceFirst = sessions.filter(({ ended }) => ended >= cases.at(-1)!.time)
  const quiet = sinceFirst.filter(({ id, ended }) => ended > cases[0]!.time && !failed.has(id))
  const callsOf = (some: Work[]): number => sumOver(some, ({ calls }) => calls)
  const shareBefore = 1 - callsOf(quiet) / callsOf(sinceFirst)
  // The first session only opens the period, so it counts half.
  return quiet.length >= LEAST_QUIET_SESSIONS && shareBefore ** Math.max(1, failed.size - 0.5) < BY_CHANCE
}
