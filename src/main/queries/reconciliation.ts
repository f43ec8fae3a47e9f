import { PRICES_DATE } from '../../shared/models.ts'
import type { Reconciliation } from '../../shared/results/report.ts'
import { countLines } from './counts.ts'
import { IN_SLICE, sliceValues } from './observed.ts'
import type { Scope } from './scope.ts'
import { usageIn, type Slice } from './slice.ts'

type Kind = Reconciliation['kinds'][number]

/** Explains why a total differs from another tool's. */
export function reconcile(scope: Scope, slice: Slice): Reconciliation {
  const { store } = scope
  const { where, values } = usageIn(slice)
  const kinds = store.all<Kind & { lines: number; floors: number; unpriced: number }>(
    `SELECT kind, total(calls) AS calls, total(tokens) AS tokens, total(cost) AS costUsd, total(lines) AS lines,
       total(floors) AS floors, total(unpriced) AS unpriced
     FROM shown_usage WHERE ${where} GROUP BY kind ORDER BY costUsd DESC`,
    ...values,
  )
  const sum = (field: 'calls' | 'lines' | 'floors' | 'unpriced'): number =>
    kinds.reduce((total, kind) => total + kind[field], 0)
  // The client's own total has no time, so it is dated at the session's end. Forks are left out, as they inherit a
  // total.
  const client = store.get<Reconciliation['client']>(
    `SELECT count(*) AS sessions, total(max(0, client_tokens - tokens)) AS tokens,
       total(iif(client_tokens > tokens, max(0, client_usd - cost), 0)) AS costUsd
     FROM (SELECT client_tokens, client_usd, project, ended AS time,
             (SELECT total(tokens) FROM shown_usage WHERE session = s.id) AS tokens,
             (SELECT total(cost) FROM shown_usage WHERE session = s.id) AS cost
           FROM shown_sessions s WHERE client_tokens IS NOT NULL AND NOT has_copies)
     WHERE ${IN_SLICE}`,
    sliceValues(slice),
  )!
  const { lines, skippedLines } = countLines(scope)
  return {
    usageLines: sum('lines'),
    calls: sum('calls'),
    duplicatesMerged: sum('lines') - sum('calls'),
    kinds: kinds.map(({ kind, calls, tokens, costUsd }) => ({ kind, calls, tokens, costUsd })),
    floorCalls: sum('floors'),
    unpricedTokens: sum('unpriced'),
    client,
    linesRead: lines,
    skippedLines,
    pricesDate: PRICES_DATE,
  }
}

/** Returns the times at which a limit was hit. Retries within a minute, and copies in forks, count as one hit. */
export const rateLimitHits = ({ store }: Scope, slice: Slice): number[] =>
  store.column<number>(
    `SELECT min(time) FROM rate_limits CROSS JOIN shown_sessions ON key = session WHERE ${IN_SLICE} GROUP BY time / 60000`,
    sliceValues(slice),
  )
