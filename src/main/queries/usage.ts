import { modelName } from '../../shared/models.ts'
import {
  UNKNOWN_KEY,
  type ChangeGrouping,
  type Grouping,
  type Period,
  type Usage,
  type UsageRow,
  type UsageTable,
} from '../../shared/results/usage.ts'
import { changeKeys, changeLabels } from './changes.ts'
import { periodsWithUsage, sumsInPeriods } from './periods.ts'
import { projectNames, projectsOfSessions } from './projects.ts'
import { remembered } from './remembered.ts'
import type { Scope } from './scope.ts'
import { isBounded, slotsIn, usageIn, type Slice } from './slice.ts'

/** The columns of `shown_usage` that add up, in the order that `usageOf` takes them. */
export const SUMS = `total(input), total(output), total(write5m + write1h), total(read), total(cost), total(unpriced),
  total(calls), total(iif(kind = 'subagent', tokens, 0)), total(active_ms), total(without_usage)`

/** These are the same sums, as fields of `Usage`. */
const SUMMED_FIELDS = [
  'input',
  'output',
  'cacheWrite',
  'cacheRead',
  'costUsd',
  'unpricedTokens',
  'calls',
  'subagentTokens',
  'activeMs',
  'callsWithoutUsage',
] as const

export function usageOf(sums: number[]): Usage {
  const [
    input = 0,
    output = 0,
    cacheWrite = 0,
    cacheRead = 0,
    cost = 0,
    unpricedTokens = 0,
    calls = 0,
    subagentTokens = 0,
    activeMs = 0,
    callsWithoutUsage = 0,
  ] = sums
  const sent = input + cacheWrite + cacheRead
  const tokens = sent + output
  return {
    input,
    output,
    cacheWrite,
    cacheRead,
    // The cost is rounded far below a cent, so that the order of adding does not change the result.
    costUsd: Math.round(cost * 1e8) / 1e8,
    unpricedTokens,
    calls,
    callsWithoutUsage,
    subagentTokens,
    activeMs,
    tokens,
    subagentShare: tokens && subagentTokens / tokens,
    cacheHitRate: sent && cacheRead / sent,
  }
}

/** Adds up rows of `[...columns, ...SUMS]` under the key that each is given. */
export function sumBy<Row extends unknown[]>(
  rows: Row[],
  columns: number,
  keyOf: (row: Row, at: number) => string,
): Map<string, number[]> {
  const groups = new Map<string, number[]>()
  rows.forEach((row, at) => {
    const key = keyOf(row, at)
    const sums = groups.get(key)
    if (!sums) groups.set(key, row.slice(columns) as number[])
    else for (let index = 0; index < sums.length; index++) sums[index]! += row[index + columns] as number
  })
  return groups
}

export const addUsage = (parts: Usage[]): Usage =>
  usageOf(SUMMED_FIELDS.map((field) => parts.reduce((sum, part) => sum + part[field], 0)))

export const isChange = (by: Grouping): by is ChangeGrouping => by === 'branch' || by === 'pull-request'

export const isPeriod = (by: Grouping): by is Period => by === 'day' || by === 'week' || by === 'month'

export function titlesOf({ store }: Scope, ids: string[]): (id: string) => string {
  const titles = new Map(
    store.tuples<[string, string]>(
      'SELECT s.id, title FROM json_each(?) wanted CROSS JOIN shown_sessions s ON s.id = wanted.value',
      JSON.stringify(ids),
    ),
  )
  return (id) => titles.get(id) ?? ''
}

export function totalUsage({ store }: Scope, slice: Slice): Usage {
  const { where, values } = usageIn(slice)
  return usageOf(store.tuples<number[]>(`SELECT ${SUMS} FROM shown_usage WHERE ${where}`, ...values)[0]!)
}

/** These groupings follow from a call's session, or from its leg. */
export type SessionGrouping = Exclude<Grouping, Period | 'model'>

/** The usage of one session, or of one leg. `leg` is null where the grouping does not depend on it. */
export type PartRow = [
  session: string,
  leg: number | null,
  firstSlot: number,
  lastSlot: number,
  ...sums: number[],
]

const PART_COLUMNS = 4
export const costOfPart = (row: PartRow): number =>
  row[PART_COLUMNS + SUMMED_FIELDS.indexOf('costUsd')] as number

function keysOf(scope: Scope, by: SessionGrouping, slice: Slice, rows: PartRow[]): string[] {
  if (by === 'session') return rows.map(([id]) => id)
  if (by === 'project') {
    const projects = projectsOfSessions(scope)
    return rows.map(([id]) => projects.get(id) || UNKNOWN_KEY)
  }
  const keyOf = changeKeys(scope, by, slice)
  return rows.map(([id, leg]) => keyOf(id, leg!))
}

/** Returns the parts that a grouping's table and its chart are both made from, and the group of each. */
export const partsOf = (
  scope: Scope,
  by: SessionGrouping,
  slice: Slice,
): { rows: PartRow[]; keys: string[] } =>
  remembered(scope, ['parts', by, slice], () => {
    const { where, values } = usageIn(slice)
    const [leg, groups] = isChange(by) ? ['leg', 'session, leg'] : ['NULL', 'session']
    const [view, slots] = isBounded(slice.span)
      ? ['shown_usage', 'min(slot), max(slot)']
      : ['shown_leg_usage', 'min(first_slot), max(last_slot)']
    const rows = scope.store.tuples<PartRow>(
      `SELECT session, ${leg}, ${slots}, ${SUMS} FROM ${view} WHERE ${where} GROUP BY ${groups}`,
      ...values,
    )
    return { rows, keys: keysOf(scope, by, slice, rows) }
  })

/** Returns a function that labels these keys of a grouping. */
export function labelsOf(scope: Scope, by: Grouping, keys: string[]): (key: string) => string {
  if (isPeriod(by)) return String
  if (isChange(by)) return changeLabels(by, projectNames(scope))
  return by === 'model' ? modelName : by === 'session' ? titlesOf(scope, keys) : projectNames(scope)
}

const sessionsByCost = (rows: PartRow[]): string[] =>
  Array.from(
    sumBy(rows, PART_COLUMNS, ([id]) => id),
    ([id, sums]) => ({ id, cost: usageOf(sums).costUsd }),
  )
    .sort((a, b) => b.cost - a.cost || (a.id < b.id ? -1 : 1))
    .map(({ id }) => id)

/** The sums of each group, by its key. */
type GroupSums = Map<string, number[]>

function sumsOf(scope: Scope, by: Grouping, slice: Slice): GroupSums {
  if (isPeriod(by)) {
    const periods = periodsWithUsage(scope, by, slice)
    const rows = sumsInPeriods<[number, ...number[]]>(scope, periods, slice.project, SUMS)
    return sumBy(rows, 1, ([index]) => periods[index]!.key)
  }
  if (by === 'model') {
    const all = [slotsIn(slice.span)]
    const rows = sumsInPeriods<[number, string, ...number[]]>(scope, all, slice.project, SUMS, [by])
    return sumBy(rows, 2, ([, model]) => model)
  }
  const { rows, keys } = partsOf(scope, by, slice)
  return sumBy(rows, PART_COLUMNS, (_, at) => keys[at]!)
}

/** Periods come oldest first, and other groups costliest first. */
function ranked(sums: GroupSums, by: Grouping): [key: string, Usage][] {
  const byAmount = (a: Usage, b: Usage): number =>
    isPeriod(by) ? 0 : b.costUsd - a.costUsd || b.tokens - a.tokens
  return Array.from(sums, ([key, own]): [string, Usage] => [key, usageOf(own)]).sort(
    (a, b) => byAmount(a[1], b[1]) || (a[0] < b[0] ? -1 : 1),
  )
}

function labelled(scope: Scope, by: Grouping, groups: [string, Usage][]): UsageRow[] {
  const labelOf = labelsOf(
    scope,
    by,
    groups.map(([key]) => key),
  )
  return groups.map(([key, usage]) => ({ key, label: labelOf(key), ...usage }))
}

const totalOf = (sums: GroupSums): Usage => usageOf(sumBy([...sums.values()], 0, () => '').get('') ?? [])

export function usageBy(scope: Scope, by: Grouping, slice: Slice): UsageTable {
  const sums = sumsOf(scope, by, slice)
  const rows = labelled(scope, by, ranked(sums, by))
  if (isChange(by)) {
    const parts = partsOf(scope, by, slice)
    const byKey = Map.groupBy(parts.rows, (_, at) => parts.keys[at]!)
    for (const row of rows) row.sessions = sessionsByCost(byKey.get(row.key)!)
  }
  return { rows, total: totalOf(sums) }
}

/** Returns the rows that a screen shows: the latest or the costliest, without their sessions. `more` counts the rest. */
export function leadingUsage(
  scope: Scope,
  by: Grouping,
  slice: Slice,
  most: number,
): UsageTable & { more: number } {
  const sums = sumsOf(scope, by, slice)
  const all = ranked(sums, by)
  const rows = labelled(scope, by, (isPeriod(by) ? all.reverse() : all).slice(0, most))
  return { rows, total: totalOf(sums), more: all.length - rows.length }
}

/** Models that are not Claude's come first, because the user may have to enter their prices. */
export const usedModels = ({ store }: Scope): string[] =>
  store.column<string>(
    "SELECT model FROM rates WHERE id IN (SELECT rate FROM daily_usage) GROUP BY model ORDER BY model LIKE 'claude-%', model DESC",
  )
