import { ALL_TIME, DAY } from '../../shared/calendar.ts'
import type { Overview } from '../../shared/results/report.ts'
import { failureCounts } from './failures.ts'
import { failureGroups } from './failure-groups.ts'
import { dailyUsage, edgeOfHistory, weekFigures } from './report/figures.ts'
import type { Scope } from './scope.ts'
import { sessionRows } from './sessions.ts'

const SHOWN = 5
const DAYS = 28

/** Covers the latest four weeks of work. They end today, or on the last active day if nothing has happened lately. */
export function overview(scope: Scope, now = Date.now()): Overview {
  const { calendar, store } = scope
  const last = Math.min(edgeOfHistory(scope, 'last') ?? now, now)
  const end = now - last < (DAYS * DAY) / 2 ? now : last
  const span = calendar.between(calendar.dayOf(end - (DAYS - 1) * DAY), calendar.dayOf(end))
  const week = calendar.weekOf(now)

  const toClear = (from: number): string[] =>
    store.column<string>(
      `SELECT id FROM shown_sessions WHERE verdict != 'fine' AND ended >= ? ORDER BY saved_usd DESC, id LIMIT ?`,
      from,
      SHOWN,
    )
  const recurring = (over: typeof span): Overview['failures'] => {
    const counts = failureCounts(scope, { span: over }).filter(
      ({ routine, sessionCount }) => !routine && sessionCount > 1,
    )
    return failureGroups(scope, { span: over }, SHOWN, counts)
  }
  // Four quiet weeks would leave both lists empty, so they fall back on all history.
  const [recentIds, recentFailures] = [toClear(span.from), recurring(span)]
  return {
    figures: weekFigures(scope, week, undefined, now),
    lastActiveWeek: calendar.weekOf(last) === week ? null : calendar.weekOf(last),
    days: dailyUsage(scope, { span }, now),
    toClear: {
      recent: recentIds.length > 0,
      rows: sessionRows(scope, recentIds.length ? recentIds : toClear(0)),
    },
    failures: recentFailures.groups.length ? recentFailures : recurring(ALL_TIME),
  }
}
