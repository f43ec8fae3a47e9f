import { DAY, SLOT_MS } from '../../shared/calendar.ts'
import type { Grouping, UsageChart } from '../../shared/results/usage.ts'
import { periodUpTo, sumsInPeriods, type PeriodSlots } from './periods.ts'
import type { Scope } from './scope.ts'
import { usageIn, type Slice } from './slice.ts'
import { groupingOf, isPeriod, labelsOf } from './usage.ts'

const MOST = { columns: 60, series: 6 }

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
  const { columns, keyOf } = groupingOf(scope, stackedBy, slice)

  const periods: (PeriodSlots & { costs: Map<string, number> })[] = []
  for (
    let slot = last;
    slot && slot >= first && periods.length < MOST.columns;
    slot = periods.at(-1)!.from - 1
  )
    periods.push({ ...periodUpTo(scope, period, slice, slot), costs: new Map() })
  const totals = new Map<string, number>()
  for (const row of sumsInPeriods<[number, string, ...number[]]>(
    scope,
    periods,
    slice.project,
    'total(cost)',
    columns,
  )) {
    const [name, cost] = [keyOf(row[1], row[2]!), row.at(-1) as number]
    const { costs } = periods[row[0]]!
    costs.set(name, (costs.get(name) ?? 0) + cost)
    totals.set(name, (totals.get(name) ?? 0) + cost)
  }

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
