import type { Stage } from '../../store/derived/cursors.ts'
import { STEP_BYTES } from '../steps.ts'
import type { Task } from './backlog.ts'
import type { Job } from './ingest.ts'

/** Jobs start small, so that the newest sessions show at once, and then double. */
const FIRST_JOB_BYTES = 512 * 1024
/** A job of several steps waits less for the lock. But a running session's new lines wait for the end of a job. */
const MOST_JOB_BYTES = 4 * STEP_BYTES
/** Near the end, jobs shrink so that this many are left. All workers then finish at about the same time. */
const JOBS_LEFT = 6
const LAST_JOB_BYTES = STEP_BYTES / 3
/** Opening and recording a file takes as long as reading this many bytes. */
const FILE_OVERHEAD_BYTES = 16 * 1024

export const weightOf = (tasks: Task[]): number =>
  tasks.reduce((sum, task) => sum + task.bytes + FILE_OVERHEAD_BYTES, 0)

export const jobOf = (tasks: Task[], depth: Stage): Job => ({
  depth,
  changed: tasks.flatMap(({ source }) => (typeof source === 'number' ? [] : [source])),
  unread: tasks.flatMap(({ source }) => (typeof source === 'number' ? [source] : [])),
})

/** Cuts the tasks into the parts that each make one job. */
export function intoBatches(tasks: Task[]): Task[][] {
  const batches: Task[][] = []
  let left = weightOf(tasks)
  for (let from = 0, growing = FIRST_JOB_BYTES; from < tasks.length; growing *= 2) {
    const shrinking = Math.max(LAST_JOB_BYTES, left / JOBS_LEFT)
    const mostBytes = Math.min(growing, shrinking, MOST_JOB_BYTES)
    let to = from
    let weight = 0
    while (to < tasks.length && weight < mostBytes) weight += weightOf([tasks[to++]!])
    batches.push(tasks.slice(from, to))
    left -= weight
    from = to
  }
  return batches
}
