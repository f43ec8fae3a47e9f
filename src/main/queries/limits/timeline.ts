import { DAY, SLOT_MS } from '../../../shared/calendar.ts'
import type { LimitsTimeline, LimitWindow } from '../../../shared/results/limits.ts'
import { edgeOfHistory } from '../report/figures.ts'
import type { Scope } from '../scope.ts'
import { sessionParts } from './contents.ts'
import { isOnPlan, PlanHistory } from './plan-history.ts'
import { sumOf } from './span-usage.ts'

const DAYS = 7
const LATEST_LOCKOUTS = 30

export function withSessions(
  plan: PlanHistory,
  windows: Omit<LimitWindow, 'costUsd' | 'tokens' | 'sessions'>[],
): LimitWindow[] {
  const partsOf = sessionParts(plan.usage.scope)
  return windows.map((window) => {
    const used = plan.usage.within({ from: window.start, to: window.end })
    return {
      ...window,
      costUsd: sumOf(used, 'cost'),
      tokens: sumOf(used, 'tokens'),
      sessions: partsOf(used),
    }
  })
}

/** Returns the seven days that end with `until`. By default they end today, or with the last work if that is older. */
export function limitsTimeline(scope: Scope, until: string | undefined, now = Date.now()): LimitsTimeline {
  const { calendar, store } = scope
  const plan = new PlanHistory(scope)
  const moved = (date: string, days: number): string =>
    new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10)
  const latest = Math.min(
    now,
    Math.max(edgeOfHistory(scope, 'last') ?? 0, plan.groups.at(-1)?.start ?? 0) || now,
  )
  const newest = calendar.dayOf(now - latest < DAY ? now : latest)
  const last = until ?? newest
  const { to } = calendar.day(last)
  const span = { from: calendar.day(moved(last, 1 - DAYS)).from, to }

  // Paging skips the weeks in which nothing happened.
  const before = store.value<number>(
    'SELECT slot FROM shown_usage WHERE slot > 0 AND slot < ? ORDER BY slot DESC LIMIT 1',
    span.from / SLOT_MS,
  )
  const after = plan.usage.nextSlot(to / SLOT_MS)
  const listed = plan.groups.filter(
    ({ start }, at) => at >= plan.groups.length - LATEST_LOCKOUTS || (start >= span.from && start < to),
  )
  return {
    onPlan: isOnPlan(scope),
    span,
    days: calendar.daysOf(span).map((date) => ({ date, from: calendar.day(date).from })),
    earlier: before ? calendar.dayOf(before * SLOT_MS) : null,
    later:
      last >= newest
        ? null
        : [after ? moved(calendar.dayOf(after * SLOT_MS), DAYS - 1) : newest, newest].sort()[0]!,
    windows: withSessions(plan, plan.windowsIn(span)),
    lockouts: listed.map((group) => plan.describe(group)).reverse(),
  }
}
