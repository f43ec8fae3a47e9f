import Database from 'better-sqlite3'
import { createPrivate, dataFile } from './data-files.ts'

/** The wait is long, because the lock's holder may be copying gigabytes. */
const WAIT_MS = 15 * 60_000

/**
 * Lets only one backup, erasure or recovery run at a time, across all hosts. The lock is an empty database of its
 * own, so that the system releases it when its holder is killed.
 */
export function exclusively<Result>(dataDir: string, work: () => Result): Result {
  const path = dataFile(dataDir, 'lock')
  createPrivate(path)
  const lock = new Database(path, { timeout: WAIT_MS })
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')
    return work()
  } finally {
    lock.close()
  }
}
