/** Names the files in the data folder. Only their owner may read them. */
import { closeSync, existsSync, openSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { codeOf } from '../../shared/user-error.ts'

const NAMES = {
  database: 'tidemark.db',
  backup: 'backup.db',
  beforeMigration: 'before-migration.db',
  forgotten: 'forgotten.json',
  forgetRequests: 'forgetting.json',
  damaged: 'damaged',
  recovering: 'recovering',
  lock: 'upkeep.lock',
  demoChoices: 'demo-choices.json',
  cookies: 'cookies',
  live: 'live',
  limits: 'limits',
  launcher: 'claude-code',
  preferences: 'status-line.json',
}

export const dataFile = (dataDir: string, name: keyof typeof NAMES): string => join(dataDir, NAMES[name])

/**
 * SQLite gives a database's journals the same mode. A file that exists is never opened here: closing
 * any descriptor of it would drop the locks of every connection in this process.
 */
export function createPrivate(path: string): void {
  try {
    closeSync(openSync(path, 'wx', 0o600))
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error
  }
}

/** The identity changes when a recovery puts a new database in place. It is empty while there is no database. */
export const databaseIdentity = (dataDir: string): string =>
  String(statSync(dataFile(dataDir, 'database'), { bigint: true, throwIfNoEntry: false })?.ino ?? '')

/** Tells whether there was a database before. If so, a missing or empty one is a loss and not a first run. */
export const hadDatabase = (dataDir: string): boolean =>
  (['backup', 'forgotten', 'damaged'] as const).some((name) => existsSync(dataFile(dataDir, name)))

export const hasForgetRequests = (dataDir: string): boolean => existsSync(dataFile(dataDir, 'forgetRequests'))

/** The databases that were set aside as damaged, oldest first. */
export function setAsideDatabases(dataDir: string): string[] {
  const root = dataFile(dataDir, 'damaged')
  const folders = existsSync(root) ? readdirSync(root).sort() : []
  return folders.map((folder) => dataFile(join(root, folder), 'database')).filter((path) => existsSync(path))
}
