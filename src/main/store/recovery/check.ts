import { messageOf } from '../../../shared/user-error.ts'
import type { DatabaseCheck } from '../../../shared/results/health.ts'
import { decompress } from '../codec.ts'
import { isDamage } from '../faults.ts'
import type { Store } from '../store.ts'

const MOST_PROBLEMS = 20

const structure = (store: Store): string[] =>
  store.column<string>(`PRAGMA main.integrity_check(${MOST_PROBLEMS})`).filter((line) => line !== 'ok')

const gaps = (store: Store): string[] =>
  store.column<string>(
    `SELECT 'The archive lacks part of ' || path FROM files
     WHERE size != (SELECT total(length) FROM chunks WHERE file = files.id)`,
  )

/** SQLite checks how its pages are linked, and not what they hold. */
function checksums(store: Store): string[] {
  const packed = store.db.prepare(
    `SELECT path, data, length FROM chunks JOIN files ON id = file
     UNION ALL SELECT 'a timeline', data, NULL FROM pages WHERE data IS NOT NULL
     UNION ALL SELECT 'a timeline', sketch, NULL FROM pages WHERE sketch IS NOT NULL`,
  )
  const problems = new Set<string>()
  for (const [what, data, length] of packed.raw().iterate() as Iterable<[string, Buffer, number | null]>) {
    try {
      decompress(data, length ?? undefined)
    } catch {
      problems.add(`The copy of ${what} fails its checksum`)
    }
  }
  return [...problems]
}

/** Reads the whole database, so it takes seconds for each gigabyte. */
export function checkDatabase(store: Store): DatabaseCheck {
  const problems = [structure, gaps, checksums].flatMap((check) => {
    try {
      return check(store)
    } catch (error) {
      if (!isDamage(error)) throw error
      return [messageOf(error)]
    }
  })
  return { ok: !problems.length, problems: [...new Set(problems)].slice(0, MOST_PROBLEMS) }
}
