/**
 * The archive keeps every byte that a transcript ever held, as one stream for each file.
 *
 * The stream only grows. When a file is rewritten its new content follows the old, and `rewrites` notes
 * where it starts. So the file on disk equals the stream from the last rewrite on, and nothing that was seen is lost.
 */
import { isToolResult } from '../../tail/layout.ts'
import { fromJson } from '../codec.ts'
import { CODEC, compress, decompress } from '../compression.ts'
import { Damaged } from '../faults.ts'
import type { Store } from '../store.ts'
import { BUNDLED, leaveBundles, readBundle, type Bundle } from './bundles.ts'

/** At level 1, zstd finds repeats only within this distance, so larger chunks would save little and slow every lookup. */
export const CHUNK_BYTES = 512 * 1024

/** This byte stands in for forgotten text. It is a tab, which a record never holds unescaped. */
export const FILLER = 0x09

export interface FileKey {
  folder: number
  session: string
  /** The name is empty for the session's own transcript. */
  name: string
}

export interface ArchivedFile extends FileKey {
  id: number
  /** This is where the file was last seen, relative to `projects/`. */
  path: string
  size: number
  rewrites: number[]
  modified: number
}

export interface Chunk {
  start: number
  bytes: Buffer
  packed: Buffer
}

type FileRow = Omit<ArchivedFile, 'rewrites'> & { rewrites: string }
const fromRow = (row: FileRow): ArchivedFile => ({ ...row, rewrites: fromJson(row.rewrites) })

export function fileById(store: Store, id: number): ArchivedFile | undefined {
  const row = store.get<FileRow>('SELECT * FROM files WHERE id = ?', id)
  return row && fromRow(row)
}

export const isArchived = (store: Store, id: number): boolean =>
  store.value('SELECT 1 FROM files WHERE id = ?', id) === 1

export const allFiles = (store: Store): ArchivedFile[] =>
  store.all<FileRow>('SELECT * FROM files').map(fromRow)

/** Returns where each version of a file lies in its stream, oldest first. */
export const versionsOf = ({ rewrites, size }: ArchivedFile): [from: number, to: number][] =>
  [0, ...rewrites].map((from, n) => [from, rewrites[n] ?? size])

export function fileByKey(store: Store, { folder, session, name }: FileKey): ArchivedFile | undefined {
  const row = store.get<FileRow>(
    'SELECT * FROM files WHERE session = ? AND folder = ? AND name = ?',
    session,
    folder,
    name,
  )
  return row && fromRow(row)
}

/** Says whether the file holds a thread's records, one on each line. */
export const isConversation = ({ name }: FileKey): boolean =>
  !name || (name.endsWith('.jsonl') && !isToolResult(name))

export const filesWithToolResults = (store: Store, session: string, folder: number): ArchivedFile[] =>
  store
    .all<FileRow>('SELECT * FROM files WHERE session = ? AND folder = ? ORDER BY name', session, folder)
    .map(fromRow)

export const filesOfSession = (store: Store, session: string, folder: number): ArchivedFile[] =>
  filesWithToolResults(store, session, folder).filter(({ name }) => !isToolResult(name))

/** Returns the offset at which the file's present content starts in its stream. */
export const currentStart = (file: ArchivedFile): number => file.rewrites.at(-1) ?? 0

export const toChunk = (start: number, bytes: Buffer): Chunk => ({ start, bytes, packed: compress(bytes) })

/** Saves a file's row and its new chunks, the first of which may replace a shorter one. Returns its id. */
export function saveChunks(store: Store, file: Omit<ArchivedFile, 'id'>, chunks: Chunk[]): number {
  const id = store.value<number>(
    `INSERT INTO files (folder, session, name, path, size, rewrites, modified) VALUES (?, ?, ?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET
       path = excluded.path, size = excluded.size, rewrites = excluded.rewrites, modified = excluded.modified
     RETURNING id`,
    file.folder,
    file.session,
    file.name,
    file.path,
    file.size,
    JSON.stringify(file.rewrites),
    Math.floor(file.modified),
  )!
  if (chunks[0]?.start === 0) leaveBundles(store, [id])
  for (const { start, bytes, packed } of chunks) {
    store.run('INSERT OR REPLACE INTO archive VALUES (?, ?, ?, ?, ?)', id, start, bytes.length, CODEC, packed)
  }
  return id
}

/** Reads streams, and keeps the latest chunks unpacked. A chunk only ever grows, so a kept one is never wrong. */
export class ArchiveReader {
  readonly #store: Store
  readonly #mostBytes: number
  readonly #unpacked = new Map<string, Buffer>()
  #bytes = 0
  #lastBundle: { name: Buffer; files: Bundle } | undefined

  constructor(store: Store, mostBytes = 8 * CHUNK_BYTES) {
    this.#store = store
    this.#mostBytes = mostBytes
  }

  /** Keeps bytes that were just archived, so that they need not be unpacked again. */
  keep(file: number, start: number, bytes: Buffer): void {
    const key = `${file}:${start}`
    this.#bytes += bytes.length - (this.#unpacked.get(key)?.length ?? 0)
    this.#unpacked.set(key, bytes)
    for (const [oldest, held] of this.#unpacked) {
      if (this.#bytes <= this.#mostBytes) break
      this.#unpacked.delete(oldest)
      this.#bytes -= held.length
    }
  }

  /** Returns the chunk that holds the byte at `offset`. */
  chunkAt(file: number, offset: number): { start: number; bytes: Buffer } {
    const store = this.#store
    // Most reads begin where a chunk that was just archived does.
    const start = this.#unpacked.get(`${file}:${offset}`)
      ? offset
      : (store.value<number>('SELECT max(start) FROM archive WHERE file = +? AND start <= ?', file, offset) ??
        0)
    const kept = this.#unpacked.get(`${file}:${start}`)
    const isKept = kept && start + kept.length > offset
    return { start, bytes: isKept ? kept : store.read(() => this.#unpack(file, start, offset)) }
  }

  #unpack(file: number, start: number, offset: number): Buffer {
    const store = this.#store
    const row = store.get<{ length: number; codec: string; data: Buffer }>(
      'SELECT length, codec, data FROM archive WHERE file = ? AND start = ?',
      file,
      start,
    )
    if (!row || start + row.length <= offset) {
      const Fault = offset >= 0 && offset < (fileById(store, file)?.size ?? 0) ? Damaged : RangeError
      throw new Fault(`the archive has no byte ${offset} of file ${file}`)
    }
    const bytes = row.codec === BUNDLED ? this.#fromBundle(file, row.data) : decompress(row.data, row.length)
    if (bytes.length !== row.length) throw new Damaged(`a chunk of file ${file} has the wrong length`)
    this.keep(file, start, bytes)
    return bytes
  }

  /** The last bundle is kept, because its files are mostly read one after another. */
  #fromBundle(file: number, name: Buffer): Buffer {
    if (!this.#lastBundle?.name.equals(name) || !this.#lastBundle.files.has(file))
      this.#lastBundle = { name, files: readBundle(this.#store, file, name) }
    // A copy, so that a kept file does not hold on to its whole bundle.
    return Buffer.from(this.#lastBundle.files.get(file)!)
  }

  *pieces(file: number, from: number, to: number): Generator<Buffer> {
    while (from < to) {
      const { start, bytes } = this.chunkAt(file, from)
      const piece = bytes.subarray(from - start, to - start)
      from += piece.length
      yield piece
    }
  }

  slice(file: number, offset: number, length: number): Buffer {
    const pieces = [...this.pieces(file, offset, offset + length)]
    return pieces.length === 1 ? pieces[0]! : Buffer.concat(pieces)
  }
}
