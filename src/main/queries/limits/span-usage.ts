/**
 * Usage between any two instants. The roll-up is by quarter hour, but a window can open at 5:40. So whole
 * quarter hours come from the roll-up, and the two at the edges from the calls themselves.
 */
import { SLOT_MS, type Span } from '../../../shared/calendar.ts'
import type { CallKind } from '../../analysis/usage/usage-reader.ts'
import { PRICED, type Scope } from '../scope.ts'

export interface UsageRow {
  session: string
  model: string
  kind: CallKind
  calls: number
  tokens: number
  unpriced: number
  cost: number
}

type CallUsage = UsageRow & { time: number }
type Copy = CallUsage & { id: string }

function copiesSql({ folders }: Scope): string {
  const select = `SELECT a.id AS session, message_id AS id, time, kind, 1 AS calls, ${PRICED} FROM active a`
  const chosen = `s.folder IN (${folders.map(({ id }) => id).join()})
    AND time >= @slot * ${SLOT_MS} AND time < (@slot + 1) * ${SLOT_MS}`
  return `WITH active AS MATERIALIZED (SELECT DISTINCT session AS id FROM shown_usage WHERE slot = +@slot)
    ${select} CROSS JOIN sessions s ON s.id = a.id CROSS JOIN call_copies usage ON usage.session = s.key
      CROSS JOIN rates r ON r.id = rate WHERE owner IS NULL AND ${chosen}
    UNION ALL ${select} CROSS JOIN call_copies usage ON owner = a.id CROSS JOIN sessions s ON s.key = usage.session
      CROSS JOIN rates r ON r.id = rate WHERE ${chosen}`
}

export const sumOf = (rows: UsageRow[], field: 'calls' | 'tokens' | 'unpriced' | 'cost'): number =>
  Math.round(rows.reduce((sum, row) => sum + row[field], 0) * 1e8) / 1e8

/** An instance caches the quarter hours that it has read, so it must not be kept beyond one question. */
export class SpanUsage {
  readonly scope: Scope
  readonly #slots = new Map<number, Copy[]>()
  readonly #copiesSql: string

  constructor(scope: Scope) {
    this.scope = scope
    this.#copiesSql = copiesSql(scope)
  }

  /** Returns the copies of one quarter hour's calls, in order of time. A fork can hold the only copy. */
  #copiesIn(slot: number): Copy[] {
    let copies = this.#slots.get(slot)
    if (copies) return copies
    copies = this.scope.store.all<Copy>(this.#copiesSql, { slot }).sort((a, b) => a.time - b.time)
    this.#slots.set(slot, copies)
    return copies
  }

  /** Returns the calls of one quarter hour, each once and at its largest, in order of time. */
  callsIn(slot: number): CallUsage[] {
    const copies = this.#copiesIn(slot)
    const largest = new Map<string, Copy>()
    for (const copy of copies)
      if (copy.tokens > (largest.get(copy.id)?.tokens ?? -1)) largest.set(copy.id, copy)
    return copies.filter((copy) => largest.get(copy.id) === copy)
  }

  /** Returns the first quarter hour with a call, from `slot` on. */
  nextSlot(slot: number): number | undefined {
    return this.scope.store.value<number>(
      'SELECT slot FROM shown_usage WHERE slot >= ? ORDER BY slot LIMIT 1',
      Math.max(1, slot),
    )
  }

  readonly nextCall = (time: number): number | undefined => {
    for (let slot = this.nextSlot(Math.floor(time / SLOT_MS)); slot; slot = this.nextSlot(slot + 1)) {
      const first = this.#copiesIn(slot).find((copy) => copy.time >= time)
      if (first) return first.time
    }
    return undefined
  }

  /** Returns the time of the first call that one of these sessions made at or after `time`. */
  nextCallOf(sessions: string[], time: number): number | undefined {
    const next = this.scope.store.value<number | null>(
      `SELECT min((SELECT min(time) FROM call_copies WHERE session = key AND time >= ?))
       FROM shown_sessions WHERE id IN (SELECT value FROM json_each(?))`,
      time,
      JSON.stringify(sessions),
    )
    return next ?? undefined
  }

  within(span: Span): UsageRow[] {
    const { whole, edges } = slotsOf(span)
    return [
      ...this.scope.store.all<UsageRow>(
        `SELECT session, model, kind, total(calls) AS calls, total(tokens) AS tokens, total(unpriced) AS unpriced,
           total(cost) AS cost FROM shown_usage WHERE slot >= ? AND slot < ? GROUP BY +session, rate, kind`,
        whole.from / SLOT_MS,
        whole.to / SLOT_MS,
      ),
      ...edges.flatMap((slot) =>
        this.callsIn(slot).filter(({ time }) => time >= span.from && time < span.to),
      ),
    ]
  }
}

/** Splits a span into the whole quarter hours that it covers, and those that it covers in part. */
export function slotsOf({ from, to }: Span): { whole: Span; edges: number[] } {
  const first = Math.ceil(from / SLOT_MS) * SLOT_MS
  const edges = [from, to].filter((time) => time % SLOT_MS).map((time) => Math.floor(time / SLOT_MS))
  return {
    whole: { from: first, to: Math.max(first, Math.floor(to / SLOT_MS) * SLOT_MS) },
    edges: [...new Set(edges)],
  }
}
