import { DAY, SLOT_MS } from '../../shared/calendar.ts'
import type { Grouping, UsageChart } from '../../shared/results/usage.ts'
import { periodUpTo, sumsInPeriods, type PeriodSlots } from './periods.ts'
import type { Scope } from './scope.ts'
import { usageIn, type Slice } from './slice.ts'
import { costOfPart, isPeriod, labelsOf, partsOf, type SessionGrouping } from './usage.ts'

const MOST = { columns: 60, series: 6 }

type Cost = [period: number, key: string, usd: number]

/** Nearly every part lies within one period, so only the few others are read again. `periods` are the latest first. */
function costsOfParts(scope: Scope, by: SessionGrouping, slice: Slice, periods: PeriodSlots[]): Cost[] {
  const { rows, keys } = partsOf(scope, by, slice)
  const earliest = periods.at(-1)?.from ?? Infinity
  const periodOf = (slot: number): number => periods.findIndex(({ from }) => from <= slot)
  const costs: Cost[] = []
  rows.forEach((row, at) => {
    const [session, leg, first, last] = row
    if (last < earliest) return
    const period = periodOf(last)
    if (first >= periods[period]!.from) return void costs.push([period, keys[at]!, costOfPart(row)])
    for (const [slot, cost] of scope.store.tuples<[number, number]>(
      `SELECT slot, cost FROM shown_usage
       WHERE session = +@session ${leg === null ? '' : 'AND leg = +@leg'} AND +slot BETWEEN @earliest AND @last`,
      { session, leg, earliest, last },
    ))
      costs.push([periodOf(slot), keys[at]!, cost])
  })
  return costs
}

/**
 * Returns the cost over time, for the latest periods of a slice. Days, weeks and months are stacked by model.
 * Any other grouping is stacked by its own costliest rows, over days if they fit and over weeks if not.
 */
export function usageChart(scope: Scope, by: Grouping, slice: Slice): UsageChart {
  const { store } = scope
  const { where, values } = usageIn(slice)
  const edge = (order: string): number =>
    store.value<number>(
      `SELECT slot FROM shown_usage WHERE slot > 0 AND ${where} ORDER BY slot ${order} LIMIT 1`,
      ...values,
    ) ?? 0
  const [first, last] = [edge('ASC'), edge('DESC')]
  const period = isPeriod(by) ? by : (last - first) * SLOT_MS < (MOST.columns - 1) * DAY ? 'day' : 'week'
  const stackedBy = isPeriod(by) ? 'model' : by

  const periods: (PeriodSlots & { costs: Map<string, number> })[] = []
  for (
    let slot = last;
    slot && slot >= first && periods.length < MOST.columns;
    slot = periods.at(-1)!.from - 1
  )
    periods.push({ ...periodUpTo(scope, period, slice, slot), costs: new Map() })
  for (const [at, key, cost] of stackedBy === 'model'
    ? sumsInPeriods<Cost>(scope, periods, slice.project, 'total(cost)', [stackedBy])
    : costsOfParts(scope, stackedBy, slice, periods)) {
    const { costs } = periods[at]!
    costs.set(key, (costs.get(key) ?? 0) + cost)
  }
  const totals = new Map<string, number>()
  for (const { costs } of periods)
    for (const [key, cost] of costs) totals.set(key, (totals.get(key) ?? 0) + cost)

  const series = [...totals]
    .filter(([, cost]) => cost > 0)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST.series)
    .map(([key]) => key)
  const labelOf = labelsOf(scope, stackedBy, series)
  return {
    period,
    stackedBy,
    series: series.map((key) => ({ key, label: labelOf(key) })),
    columns: periods.reverse().map(({ key, costs }) => ({
      key,
      costs: series.map((name) => costs.get(name) ?? 0),
      others: [...costs].reduce((sum, [name, cost]) => sum + (series.includes(name) ? 0 : cost), 0),
    })),
  }
}
