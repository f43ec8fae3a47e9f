import type { Stage } from '../../store/derived/cursors.ts'
import { STEP_BYTES } from '../steps.ts'
import type { Task } from './backlog.ts'
import type { Job } from './ingest.ts'

/** Jobs start small, so that the newest sessions show at once, and double up to a full step. */
const FIRST_JOB_BYTES = 512 * 1024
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
  let mostBytes = FIRST_JOB_BYTES
  for (let from = 0; from < tasks.length; mostBytes = Math.min(2 * mostBytes, STEP_BYTES)) {
    let to = from
    for (let weight = 0; to < tasks.length && weight < mostBytes; to++) weight += weightOf([tasks[to]!])
    batches.push(tasks.slice(from, to))
    from = to
  }
  return batches
}
