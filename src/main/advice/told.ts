import type { Evidence } from '../../shared/results/live.ts'

const MOST_RECORDS = 400

/**
 * `told` holds the records that the user has been warned of. Any one of them marks a finding as known:
 * the first record of a long loop drops out of the pages in view, and its key changes with it.
 */
export const isNews = (told: string[], { records }: Evidence): boolean =>
  !records.some((record) => told.includes(record))

/** Returns `told` itself when there is nothing to add. */
export function withTold(told: string[], { records }: Evidence): string[] {
  const added = records.slice(-MOST_RECORDS).filter((record) => !told.includes(record))
  return added.length ? [...told, ...added].slice(-MOST_RECORDS) : told
}
