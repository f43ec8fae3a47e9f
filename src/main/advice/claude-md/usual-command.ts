import type { CheckCommand } from '../../../shared/lessons.ts'
import type { FailureObservation } from '../../../shared/loops.ts'
import { byReach, type Case } from './cases.ts'
import { withinProject } from '../folder.ts'

/** Picks a command whose folder is known. One for the whole project wins, and then the most usual. */
export function usualCommand(
  cases: Case[],
  commandIn: (what: FailureObservation) => CheckCommand | undefined,
): CheckCommand | undefined {
  const placed = cases.flatMap(({ what, sessionId, project, started }) => {
    const used = commandIn(what)
    const folder = used && withinProject(used.folder, project, started)
    return used && folder !== undefined ? { sessionId, used: { ...used, folder } } : []
  })
  return byReach(placed, ({ used }) => used)
    .map(([{ used }]) => used)
    .sort((a, b) => Number(a.onFiles) - Number(b.onFiles))[0]
}
