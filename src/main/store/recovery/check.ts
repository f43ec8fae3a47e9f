import { messageOf } from '../../../shared/user-error.ts'
import type { DatabaseCheck } from '../../../shared/results/health.ts'
import { ArchiveReader } from '../archive/archive.ts'
import { decompress } from '../compression.ts'
import { isDamage } from '../faults.ts'
import type { Store } from '../store.ts'

const MOST_PROBLEMS = 20

const structure = (store: Store): string[] =>
  store.column<string>(`PRAGMA main.integrity_check(${MOST_PROBLEMS})`).filter((line) => line !== 'ok')

const gaps = (store: Store): string[] =>
  store.column<string>(
    `SELECT 'The archive lacks part of ' || path FROM files
     WHERE size != (SELECT total(length) FROM archive WHERE file = files.id)`,
  )

/** SQLite checks how its pages are linked, and not what they hold. */
function checksums(store: Store): string[] {
  const problems = new Set<string>()
  const check = (what: string, read: () => unknown): void => {
    try {
      read()
    } catch {
      problems.add(`The copy of ${what} fails its checksum`)
    }
  }
  const rows = <Row>(sql: string): Iterable<Row> => store.db.prepare(sql).raw().iterate() as Iterable<Row>
  const reader = new ArchiveReader(store)
  for (const [path, file, start] of rows<[string, number, number]>(
    'SELECT path, file, start FROM archive JOIN files ON id = file',
  ))
    check(path, () => reader.chunkAt(file, start))
  for (const packed of rows<(Buffer | null)[]>('SELECT data, sketch FROM pages'))
    for (const data of packed) if (data) check('a timeline', () => decompress(data))
  return [...problems]
}

/** Reads the whole database, so it takes seconds for each gigabyte. */
export function checkDatabase(store: Store): DatabaseCheck {
  const problems = [structure, gaps, checksums].flatMap((check) => {
    try {
      return store.read(() => check(store))
    } catch (error) {
      if (!isDamage(error)) throw error
      return [messageOf(error)]
    }
  })
  return { ok: !problems.length, problems: [...new Set(problems)].slice(0, MOST_PROBLEMS) }
}
