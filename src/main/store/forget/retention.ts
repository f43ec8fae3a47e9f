/**
 * Decides which sessions have passed the retention limit.
 *
 * An erasure cannot be undone, and a system clock can be wrong by years. So ages are measured from the last day
 * that is believed. A day is believed at once if it follows a believed day. After a longer step, which may be a
 * holiday or a wrong clock, it is believed only when Tidemark has run on three later days as well.
 */
import { DAY } from '../../../shared/calendar.ts'
import { IS_TRANSCRIPT } from '../archive/folders.ts'
import { reconsiderPassedOver } from '../archive/file-stamps.ts'
import { fromJson } from '../codec.ts'
import type { Store } from '../store.ts'

const CONFIRMING_DAYS = 3

/** Days are counted from 1970, in UTC. */
interface Clock {
  believed: number
  doubted: number[]
}

const dayOf = (time: number): number => Math.floor(time / DAY)

const saveClock = (store: Store, clock: Clock): void => store.setMeta('retentionClock', JSON.stringify(clock))

/** Call this when the user chooses a limit. The day of the last import serves as a check on today's date. */
export function startRetentionClock(store: Store): void {
  const now = Date.now()
  saveClock(store, { believed: dayOf(Math.min(now, store.meta<number>('archivedAt') ?? now)), doubted: [] })
}

function advanceClock(store: Store): number {
  const today = dayOf(Date.now())
  const saved = store.meta<string>('retentionClock')
  const clock: Clock = saved ? fromJson(saved) : { believed: 0, doubted: [] }
  // The clock was set back, so transcripts that are still on disk may be within the limit again.
  if (today < clock.believed) reconsiderPassedOver(store)
  const doubted = [...clock.doubted.filter((day) => day < today), today]
  let { believed } = clock
  while (doubted.length && (doubted[0]! <= believed + 1 || doubted.length > CONFIRMING_DAYS))
    believed = doubted.shift()!
  saveClock(store, { believed, doubted })
  return believed
}

/**
 * Moves the clock on, and returns the sessions to erase. A starred session is never one of them.
 * A session is as old as its last record. Where that is not known, the time of its newest file is used.
 */
export const expiredSessions = (store: Store, days: number): string[] =>
  store.column<string>(
    `SELECT f.session FROM files f
       LEFT JOIN sessions s ON (s.id, s.folder) = (f.session, f.folder)
       LEFT JOIN cursors ON file = f.id AND stage = 'analysis'
     WHERE ${IS_TRANSCRIPT} AND f.session NOT IN (SELECT session FROM stars)
     GROUP BY f.session HAVING max(iif(seen = size AND ended > 0, ended, max(modified, coalesce(ended, 0)))) < ?`,
    (advanceClock(store) - days) * DAY,
  )
