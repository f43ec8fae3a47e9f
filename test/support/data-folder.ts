import { closeSync, openSync, readdirSync, readFileSync, writeSync } from 'node:fs'
import { join, relative } from 'node:path'
import { zstdDecompressSync } from 'node:zlib'
import Database from 'better-sqlite3'
import { BUNDLE, BUNDLED, unpackBundle } from '../../src/main/store/archive/bundles.ts'
import { PAGE_BYTES } from '../../src/main/store/migrations.ts'

const ZSTD_MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd])

export const filesBelow = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()

export const contentsOf = (folder: string) =>
  Object.fromEntries(filesBelow(folder).map((path) => [relative(folder, path), readFileSync(path, 'latin1')]))

export function inDatabase<Result>(path: string, use: (db: Database.Database) => Result) {
  const db = new Database(path, { fileMustExist: true })
  try {
    return use(db)
  } finally {
    db.close()
  }
}

/** Yields all that can be unpacked from any place in the bytes, whether or not a row still points there. */
function* strayFrames(bytes: Buffer) {
  for (let at = 0; (at = bytes.indexOf(ZSTD_MAGIC, at)) >= 0; at++) {
    try {
      yield zstdDecompressSync(bytes.subarray(at))
    } catch {
      // A frame that runs over several pages is found through its row.
    }
  }
}

const packedRows = (path: string) =>
  inDatabase(path, (db) => {
    const hasPages = db.prepare(`SELECT 1 FROM sqlite_schema WHERE name = 'pages'`).get()
    const rows = db
      .prepare(
        `SELECT codec, data FROM archive WHERE codec != '${BUNDLED}'
         ${hasPages ? `UNION ALL SELECT '', data FROM pages WHERE data IS NOT NULL` : ''}`,
      )
      .all() as { codec: string; data: Buffer }[]
    return rows.flatMap(({ codec, data }) =>
      codec === BUNDLE ? [...unpackBundle(data).values()] : [zstdDecompressSync(data)],
    )
  })

/** Lists the files that hold the text, plain or compressed. No host in this process may have them open. */
export const filesHolding = (folder: string, text: string) =>
  filesBelow(folder)
    .map((path) => ({ path, bytes: readFileSync(path) }))
    .filter(({ path, bytes }) =>
      [bytes, ...strayFrames(bytes), ...(path.endsWith('.db') ? packedRows(path) : [])].some((held) =>
        held.includes(text),
      ),
    )
    .map(({ path }) => relative(folder, path))

export function overwrite(path: string, offset: number, bytes: Buffer) {
  const descriptor = openSync(path, 'r+')
  writeSync(descriptor, bytes, 0, bytes.length, offset)
  closeSync(descriptor)
}

/** Pages count from 1. */
export const wreckPage = (path: string, page: number) =>
  overwrite(path, (page - 1) * PAGE_BYTES, Buffer.alloc(PAGE_BYTES, 'wrecked!'))

export const wreckTable = (path: string, table: string) =>
  wreckPage(
    path,
    inDatabase(
      path,
      (db) => db.prepare('SELECT rootpage FROM sqlite_schema WHERE name = ?').pluck().get(table) as number,
    ),
  )
