import type { Selection } from '../../../../shared/results/sessions.ts'
import { contentsOf, sessionParts } from '../../../queries/limits/contents.ts'
import { currentLimits } from '../../../queries/limits/current.ts'
import { isOnPlan, PlanHistory } from '../../../queries/limits/plan-history.ts'
import { summarise } from '../../../queries/limits/summary.ts'
import { withSessions } from '../../../queries/limits/timeline.ts'
import { ask, type CommonOptions } from '../history.ts'
import { print, printJson } from '../terminal.ts'

/** Text shows this many of the latest lockouts and windows, so only those are filled in. */
const SHOWN_IN_TEXT = 10

export async function run(options: CommonOptions & Pick<Selection, 'since' | 'until'>): Promise<void> {
  const now = Date.now()
  const first = options.json ? 0 : -SHOWN_IN_TEXT
  const {
    answer: { windowCount, ...answer },
    format,
  } = await ask(options, 'analysis', (scope) => {
    const span = scope.calendar.between(options.since, options.until)
    const [plan, partsOf] = [new PlanHistory(scope), sessionParts(scope)]
    const lockouts = plan.lockoutsIn(span)
    const windows = plan.windowsIn(span)
    return {
      onPlan: isOnPlan(scope),
      lockouts: lockouts.slice(first).map((lockout) => ({
        ...lockout,
        ...contentsOf(plan.usage, lockout.filled, partsOf),
      })),
      summary: summarise(plan, lockouts),
      windows: withSessions(plan, windows.slice(first)),
      windowCount: windows.length,
      current: currentLimits(scope, now, plan),
    }
  })
  if (options.json) return printJson(answer)
  const { limitsText } = await import('../limits-text.ts')
  print(limitsText({ ...answer, windowCount }, format, now))
}
