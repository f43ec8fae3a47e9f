import { SLOT_MS, ALL_TIME, type Span } from '../../shared/calendar.ts'
import type { Selection } from '../../shared/results/sessions.ts'
import { findProject } from './projects.ts'
import type { Scope } from './scope.ts'

/** A span of time, in all projects or in one. */
export interface Slice {
  span: Span
  /** A project's key. */
  project?: string
}

export const sliceOf = (scope: Scope, { project, week, since, until }: Selection): Slice => ({
  span: week ? scope.calendar.week(week) : scope.calendar.between(since, until),
  project: project ? findProject(scope, project) : undefined,
})

export const isBounded = (span: Span): boolean => span.from > ALL_TIME.from || span.to < ALL_TIME.to

/** Slot 0 holds the calls without a time, which are in no range. */
export const slotsIn = (span: Span): Span =>
  isBounded(span)
    ? { from: Math.max(1, Math.ceil(span.from / SLOT_MS)), to: Math.ceil(span.to / SLOT_MS) }
    : { from: 0, to: Number.MAX_SAFE_INTEGER }

/** A condition on `shown_usage`, which takes a project's key. */
export const IN_PROJECT = 'session IN (SELECT id FROM shown_sessions WHERE project = ?)'

/**
 * Returns a condition on `shown_usage`, with its values. It omits needless terms, so that SQLite picks the right
 * index.
 */
export function usageIn({ span, project }: Slice): { where: string; values: unknown[] } {
  const bounded = isBounded(span)
  const { from, to } = slotsIn(span)
  const terms = [bounded && 'slot >= ? AND slot < ?', project !== undefined && IN_PROJECT]
  return {
    where: terms.filter(Boolean).join(' AND ') || 'true',
    values: [...(bounded ? [from, to] : []), ...(project === undefined ? [] : [project])],
  }
}
