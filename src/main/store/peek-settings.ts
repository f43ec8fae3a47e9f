import Database from 'better-sqlite3'
import { DEFAULT_SETTINGS, type Settings } from '../../shared/settings.ts'
import { dataFile } from './data-files.ts'

/**
 * Reads the settings of a database that cannot be opened yet, so that the wait is shown in the user's language
 * and theme. Every format has this table. A database that is damaged or locked gives the defaults.
 */
export function peekSettings(dataDir: string): Settings {
  let db: Database.Database | undefined
  try {
    db = new Database(dataFile(dataDir, 'database'), { fileMustExist: true, timeout: 0 })
    const stored = db
      .prepare('SELECT json_group_object(key, json(value)) FROM settings')
      .pluck()
      .get() as string
    return { ...DEFAULT_SETTINGS, ...(JSON.parse(stored) as Partial<Settings>) }
  } catch {
    return DEFAULT_SETTINGS
  } finally {
    db?.close()
  }
}
