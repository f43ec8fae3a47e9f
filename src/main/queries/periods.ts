/** Adds usage up by day, week or month. Each period is one range of the index, so nothing has to be sorted into periods. */
import { SLOT_MS, SLOTS_PER_DAY, type Span } from '../../shared/calendar.ts'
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

/** Splits a range of slots into the whole UTC days in it, and what lies before and after them. */
function splitAtDays({ from, to }: Span): { days: Span[]; rest: Span[] } {
  const first = Math.ceil(from / SLOTS_PER_DAY) * SLOTS_PER_DAY
  const end = Math.floor(to / SLOTS_PER_DAY) * SLOTS_PER_DAY
  if (first >= end) return { days: [], rest: [{ from, to }] }
  return {
    days: [{ from: first, to: end }],
    rest: [
      { from, to: first },
      { from: end, to },
    ],
  }
}

/** Returns rows of `[the period's index, ...groups, ...sums]`. Several rows may belong to one group of a period. */
export function sumsInPeriods<Row extends [number, ...unknown[]]>(
  { store }: Scope,
  periods: Span[],
  project: string | undefined,
  sums: string,
  groups: 'model'[] = [],
): Row[] {
  const by = ['part.rowid', ...groups].join()
  const sumsIn = (view: string, rangesOfPeriods: Span[][]): Row[] => {
    const ranges = rangesOfPeriods.flatMap((own, period) => own.map(({ from, to }) => [from, to, period]))
    const rows = store.tuples<Row>(
      `SELECT ${by}, ${sums} FROM json_each(?) part
       CROSS JOIN ${view} ON slot >= part.value ->> 0 AND slot < part.value ->> 1
       ${project === undefined ? '' : `WHERE +${IN_PROJECT}`} GROUP BY ${by}`,
      JSON.stringify(ranges),
      ...(project === undefined ? [] : [project]),
    )
    for (const row of rows) row[0] = ranges[row[0]]![2]!
    return rows
  }
  // The daily sums do not know sessions, and so no projects either.
  if (project !== undefined)
    return sumsIn(
      'shown_usage',
      periods.map((period) => [period]),
    )
  const parts = periods.map(splitAtDays)
  return [
    ...sumsIn(
      'shown_daily_usage',
      parts.map(({ days }) => days),
    ),
    ...sumsIn(
      'shown_usage',
      parts.map(({ rest }) => rest),
    ),
  ]
}
