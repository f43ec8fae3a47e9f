/** Reads what can be read from a database that may be damaged anywhere, and changes nothing in it. */
import {
  closeSync,
  constants,
  copyFileSync,
  existsSync,
  openSync,
  readFileSync,
  readSync,
  writeSync,
} from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import type { ArchivedFile } from '../archive/archive.ts'
import { BUNDLE, unpackBundle, type Bundle } from '../archive/bundles.ts'
import { compress, decompress } from '../compression.ts'
import { createPrivate } from '../data-files.ts'
import { migratePermanentTables, PAGE_BYTES } from '../migrations.ts'

/** Offsets in SQLite's file header. */
const HEADER = { pageCount: 28 }
/** Every page of a table or an index starts with one of these bytes. */
const PAGE_TYPES = [0x02, 0x05, 0x0a, 0x0d]
const FORMAT_1_PAGE_BYTES = 16_384
/** Past a bad page, rows are tried one by one at first, and then in ever longer strides. */
const PROBE = { singleSteps: 1024, lastRow: 2 ** 32 }

export interface SoundChunk {
  row: number
  file: number
  start: number
  length: number
  /** The row is a bundle, which holds other files too. */
  isBundled?: true
}

export interface RecoverableFile extends Omit<ArchivedFile, 'id' | 'folder'> {
  claudeDir: string
  /** The chunks that pass their checksum, in order. */
  chunks: SoundChunk[]
}

/** Before format 3 the archive's table had another name, and a grafted first page gives it that name again. */
const archiveTableOf = (db?: Database.Database): string =>
  db?.prepare(`SELECT 1 FROM sqlite_schema WHERE name = 'chunks'`).get() ? 'chunks' : 'archive'

function openLeniently(path: string): Database.Database | undefined {
  let db: Database.Database | undefined
  try {
    db = new Database(path, { readonly: true }).unsafeMode()
    // Lets SQLite read a file that is shorter than its header says.
    db.exec('PRAGMA writable_schema = ON')
    db.prepare(`SELECT * FROM files, ${archiveTableOf(db)}, folders`)
    return db
  } catch {
    db?.close()
    return undefined
  }
}

/** The header that states the page size may be lost, so this looks for the first byte of pages 2 to 4. */
function pageBytesOf(path: string): number {
  const start = Buffer.alloc(4 * PAGE_BYTES)
  const descriptor = openSync(path, 'r')
  readSync(descriptor, start)
  closeSync(descriptor)
  const found = [1, 2, 3].filter((n) => PAGE_TYPES.includes(start[n * PAGE_BYTES]!))
  return found.length > 1 ? PAGE_BYTES : FORMAT_1_PAGE_BYTES
}

/**
 * The tables of format 1 are made first, so they have the same root pages in every database, and any first
 * page will do for them. The pages of later tables vary, so those tables are recovered from the backup.
 */
function withNewFirstPage(path: string, scratch: string): string {
  const [donor, copy] = [join(scratch, 'donor.db'), join(scratch, 'grafted.db')]
  createPrivate(donor)
  const db = new Database(donor)
  const pageBytes = pageBytesOf(path)
  migratePermanentTables(db, 1, pageBytes)
  db.close()
  const page = readFileSync(donor).subarray(0, pageBytes)
  page.writeUInt32BE(0, HEADER.pageCount)
  for (const suffix of ['', '-wal']) {
    if (existsSync(path + suffix)) copyFileSync(path + suffix, copy + suffix, constants.COPYFILE_FICLONE)
  }
  const descriptor = openSync(copy, 'r+')
  writeSync(descriptor, page, 0, page.length, 0)
  closeSync(descriptor)
  return copy
}

export class RecoverySource {
  /** This is false when the list of files is itself damaged, so that some files may be lost without a trace. */
  listsAllFiles = true
  readonly #db: Database.Database | undefined
  readonly #archive: string
  /** The files of a bundle are mostly asked for one after another. */
  #lastBundle: { row: number; files: Bundle } | undefined

  /** `scratch` is an empty folder, for a copy if one is needed. */
  constructor(path: string, scratch: string) {
    this.#db = openLeniently(path) ?? openLeniently(withNewFirstPage(path, scratch))
    this.#archive = archiveTableOf(this.#db)
  }

  /** Returns the rows up to the first one that cannot be read. */
  rows<Row extends unknown[]>(sql: string): Row[] {
    const rows: Row[] = []
    try {
      for (const row of this.#db?.prepare(sql).raw().iterate() ?? []) rows.push(row as Row)
    } catch {
      // What came before the damage is kept.
    }
    return rows
  }

  files(): RecoverableFile[] {
    const folders = new Map([
      ...this.rows<[number, string]>('SELECT id, path FROM folders INDEXED BY sqlite_autoindex_folders_1'),
      ...this.rows<[number, string]>('SELECT id, path FROM folders NOT INDEXED'),
    ])
    const chunks = Map.groupBy(this.#soundChunks(), (chunk) => chunk.file)
    const files: RecoverableFile[] = []
    const lose = (): void => void (this.listsAllFiles = false)
    for (const row of this.#scan<ArchivedFile & { rewrites: string }>('files', lose)) {
      const claudeDir = folders.get(row.folder)
      if (claudeDir && isFileRow(row)) {
        const own = (chunks.get(row.id) ?? []).sort((a, b) => a.start - b.start)
        files.push({ ...row, claudeDir, rewrites: JSON.parse(row.rewrites) as number[], chunks: own })
      } else lose()
    }
    return files
  }

  packed({ row, file, isBundled }: SoundChunk): Buffer {
    const read = (): Buffer =>
      this.#db!.prepare(`SELECT data FROM ${this.#archive} WHERE rowid = ?`).pluck().get(row) as Buffer
    if (!isBundled) return read()
    if (this.#lastBundle?.row !== row) this.#lastBundle = { row, files: unpackBundle(read()) }
    return compress(this.#lastBundle.files.get(file)!)
  }

  close(): void {
    this.#db?.close()
  }

  /** A chunk that only names its bundle fails the checksum. The bundle gives that chunk in its place. */
  *#soundChunks(): Generator<SoundChunk> {
    for (const { codec, data, ...chunk } of this.#scan<SoundChunk & { codec: string; data: Buffer }>(
      this.#archive,
    )) {
      try {
        if (codec === BUNDLE) {
          for (const [file, { length }] of unpackBundle(data))
            yield { row: chunk.row, file, start: 0, length, isBundled: true }
        } else {
          decompress(data, chunk.length)
          yield chunk
        }
      } catch {
        continue
      }
    }
  }

  /** Yields every row that can be reached, including those beyond a bad page. */
  *#scan<Row>(table: string, onGap = (): void => {}): Generator<Row & { row: number }> {
    const next = this.#db?.prepare(
      `SELECT rowid AS row, * FROM ${table} WHERE rowid >= ? ORDER BY rowid LIMIT 1`,
    )
    if (!next) return onGap()
    for (let from = 0, misses = 0; from < PROBE.lastRow;) {
      let found: (Row & { row: number }) | undefined
      try {
        if (!(found = next.get(from) as typeof found)) return
      } catch {
        onGap()
      }
      if (found && found.row >= from) {
        yield found
        from = found.row + 1
        misses = 0
      } else {
        const stride = 1 + Math.floor(misses / PROBE.singleSteps)
        from += stride
        misses += stride
      }
    }
  }
}

const isFileRow = (row: Record<keyof ArchivedFile, unknown>): boolean =>
  [row.session, row.name, row.path].every((value) => typeof value === 'string') &&
  [row.size, row.modified].every(Number.isSafeInteger) &&
  /^\[(?:(?:[1-9]\d*,)*[1-9]\d*)?\]$/.test(String(row.rewrites))
