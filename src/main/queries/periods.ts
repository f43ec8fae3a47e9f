/** Adds usage up by day, week or month. Each period is one range of the index, so nothing has to be sorted into periods. */
import { SLOT_MS } from '../../shared/calendar.ts'
import { UNKNOWN_KEY, type Period } from '../../shared/results/usage.ts'
import type { Scope } from './scope.ts'
import { IN_PROJECT, slotsIn, type Slice } from './slice.ts'

/** The part of a period that lies in a slice, from slot `from` up to just before slot `to`. */
export interface PeriodSlots {
  key: string
  from: number
  to: number
}

function startOf({ calendar }: Scope, period: Period, time: number): { key: string; from: number } {
  if (period === 'week') {
    const key = calendar.weekOf(time)
    return { key, from: calendar.week(key).from }
  }
  const key = calendar.dayOf(time).slice(0, period === 'day' ? 10 : 7)
  return { key, from: calendar.day(period === 'day' ? key : `${key}-01`).from }
}

/** Returns the period that a slot lies in, up to that slot. */
export function periodUpTo(scope: Scope, period: Period, { span }: Slice, slot: number): PeriodSlots {
  if (!slot) return { key: UNKNOWN_KEY, from: 0, to: 1 }
  const { key, from } = startOf(scope, period, slot * SLOT_MS)
  return {
    key,
    from: Math.max(1, slotsIn(span).from, Math.min(slot, Math.ceil(from / SLOT_MS))),
    to: slot + 1,
  }
}

/** Lists the periods of a slice in which any project was worked on, the latest first. */
export function periodsWithUsage(scope: Scope, period: Period, slice: Slice): PeriodSlots[] {
  const { from, to } = slotsIn(slice.span)
  const latestBefore = (slot: number): number | undefined =>
    scope.store.value<number>(
      'SELECT slot FROM shown_usage WHERE slot >= ? AND slot < ? ORDER BY slot DESC LIMIT 1',
      from,
      slot,
    )
  const periods: PeriodSlots[] = []
  for (let slot = latestBefore(to); slot !== undefined; slot = latestBefore(periods.at(-1)!.from))
    periods.push(periodUpTo(scope, period, slice, slot))
  return periods
}

/** Returns rows of `[the period's index, ...groups, ...sums]`. */
export function sumsInPeriods<Row extends [number, ...unknown[]]>(
  { store }: Scope,
  periods: PeriodSlots[],
  project: string | undefined,
  sums: string,
  groups: string[] = [],
): Row[] {
  const by = ['period.rowid', ...groups].join()
  return store.tuples<Row>(
    `SELECT ${by}, ${sums} FROM json_each(?) period
     CROSS JOIN shown_usage ON slot >= period.value ->> 0 AND slot < period.value ->> 1
     ${project === undefined ? '' : `WHERE +${IN_PROJECT}`} GROUP BY ${by}`,
    JSON.stringify(periods.map(({ from, to }) => [from, to])),
    ...(project === undefined ? [] : [project]),
  )
}
