/**
 * The backup holds what cannot be read again: the user's choices, and the files that the disk no longer holds in
 * full. After a recovery the rest is read from the transcripts, so an import does not have to write it twice. The
 * backup has no size limit, because a file that it left out would have no second copy.
 */
import { rmSync } from 'node:fs'
import Database from 'better-sqlite3'
import { ArchiveReader } from '../archive/archive.ts'
import { CODEC, compress } from '../compression.ts'
import { createPrivate, dataFile } from '../data-files.ts'
import { isDamage } from '../faults.ts'
import { migratePermanentTables, MIGRATIONS } from '../migrations.ts'
import type { Store } from '../store.ts'
import { USER_TABLES } from '../user-tables.ts'

const slots = (row: unknown[]): string => row.map(() => '?').join()

/** Returns a pragma's answer, or `undefined` when the file is too damaged to give one. */
function inquire(backup: Database.Database, pragma: string): unknown {
  try {
    return backup.pragma(pragma, { simple: true })
  } catch (error) {
    if (isDamage(error)) return undefined
    throw error
  }
}

/** An unreadable backup is replaced by an empty one. A backup of an older format is kept, since it may hold the only sound copy of a file. */
function openBackup(path: string): Database.Database {
  createPrivate(path)
  const backup = new Database(path)
  if (Number(inquire(backup, 'user_version')) <= MIGRATIONS.length) return backup
  backup.close()
  removeBackup(path)
  createPrivate(path)
  return new Database(path)
}

function removeBackup(path: string): void {
  for (const suffix of ['-journal', '']) rmSync(path + suffix, { force: true })
}

/** Returns the rows of the files that the disk no longer holds in full, by id. */
function irreplaceableFiles(store: Store): Map<number, unknown[]> {
  const rows = store.tuples<[id: number, ...unknown[]]>(
    `SELECT * FROM files f
     WHERE NOT EXISTS (SELECT 1 FROM file_stamps s WHERE (s.folder, s.path, s.size) = (f.folder, f.path, f.size))`,
  )
  return new Map(rows.map((row) => [row[0], row]))
}

function copyChanges(store: Store, backup: Database.Database): void {
  const statements: Record<string, Database.Statement> = {}
  const insert = (table: string, row: unknown[]): unknown =>
    (statements[table] ??= backup.prepare(`INSERT INTO ${table} VALUES (${slots(row)})`)).run(row)
  for (const table of ['folders', ...Object.keys(USER_TABLES)]) {
    backup.exec(`DELETE FROM ${table}`)
    for (const row of store.tuples(`SELECT * FROM ${table}`)) insert(table, row)
  }
  const wanted = irreplaceableFiles(store)
  for (const held of backup.prepare('SELECT * FROM files').raw().all() as [number, ...unknown[]][]) {
    const [id] = held
    if (JSON.stringify(held) === JSON.stringify(wanted.get(id))) wanted.delete(id)
    else backup.exec(`DELETE FROM archive WHERE file = ${id}; DELETE FROM files WHERE id = ${id}`)
  }
  const reader = new ArchiveReader(store)
  const chunksOf = store.db.prepare('SELECT start, codec, data FROM archive WHERE file = ?').raw()
  for (const [id, row] of wanted) {
    insert('files', row)
    for (const [start, codec, data] of chunksOf.iterate(id) as Iterable<[number, string, Buffer]>) {
      // Unpacking checks the chunk, so that damage is not copied into the backup. The backup has no bundles.
      const { bytes } = reader.chunkAt(id, start)
      insert('archive', [id, start, bytes.length, CODEC, codec === CODEC ? data : compress(bytes)])
    }
  }
}

/** Updates the backup from one snapshot of the database, in one transaction. */
export function updateBackup(store: Store): void {
  const path = dataFile(store.dataDir, 'backup')
  const backup = openBackup(path)
  try {
    migratePermanentTables(backup)
    backup.transaction(() => store.read(() => copyChanges(store, backup))).immediate()
  } catch (error) {
    // The damage may be in the backup itself. Then the backup is made again, and the database is left alone.
    if (!isDamage(error) || inquire(backup, 'integrity_check(1)') === 'ok') throw error
    backup.close()
    removeBackup(path)
    updateBackup(store)
  } finally {
    backup.close()
  }
}
