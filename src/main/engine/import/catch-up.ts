import type { Stage } from '../../store/derived/cursors.ts'
import type { Store } from '../../store/store.ts'
import type { Unreadable } from '../../tail/sweep.ts'
import { backlogNow, noteGone, type Folder, type Task } from './backlog.ts'
import { askApp } from './cookies.ts'
import { intoBatches, jobOf, weightOf } from './jobs.ts'
import type { Pool } from './pool.ts'

/** Less work than this is finished on the main thread before a worker could have started. */
const WORTH_A_WORKER_BYTES = 4 * 1024 * 1024

/** `incompleteUntil` is the time of the newest file that is not done yet. */
export type OnProgress = (doneBytes: number, totalBytes: number, incompleteUntil: number) => void

/** Runs the tasks on a pool of workers, newest first. */
export async function workOff(
  pool: Pool,
  tasks: Task[],
  depth: Stage,
  onProgress?: OnProgress,
): Promise<Unreadable[]> {
  const total = tasks.reduce((sum, task) => sum + task.bytes, 0)
  let done = 0
  const pending = new Set(intoBatches(tasks))
  // There is memory for long steps only when no other worker is busy.
  const hasLongSteps = pending.size === 1
  const report = (bytes: number): void =>
    onProgress?.(Math.min(total, (done += bytes)), total, pending.values().next().value![0]!.modified)
  try {
    const results = await Promise.all(
      [...pending].map(async (batch) => {
        const job = { ...jobOf(batch, depth), hasLongSteps }
        const unreadable = await pool.run('ingest', job, { onProgress: report })
        pending.delete(batch)
        return unreadable
      }),
    )
    return results.flat()
  } catch (error) {
    pool.cancelWaiting(error)
    throw error
  }
}

/** Brings the store up to date once, for a command. Returns what could not be read. */
export async function catchUp(
  store: Store,
  folders: Folder[],
  depth: Stage,
  onProgress?: OnProgress,
): Promise<Unreadable[]> {
  const { tasks, unreadable, gone } = backlogNow(store, folders, depth, await askApp(store))
  // A full disk must not keep a command from answering, and the next run finds the same files gone.
  if (!store.cannotShare) noteGone(store, gone)
  if (!tasks.length) return unreadable
  // These modules are loaded late, because most runs have nothing to read and start-up is most of their time.
  if (weightOf(tasks) < WORTH_A_WORKER_BYTES || store.cannotShare) {
    const { ingest } = await import('./ingest.ts')
    return [...unreadable, ...ingest(store, jobOf(tasks, depth))]
  }
  const { Pool } = await import('./pool.ts')
  const pool = new Pool(store)
  try {
    return [...unreadable, ...(await workOff(pool, tasks, depth, onProgress))]
  } finally {
    await pool.close()
  }
}
