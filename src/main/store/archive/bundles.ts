/**
 * A small file compresses badly alone, so the small files that one step archives are compressed together.
 *
 * Such a bundle is a row of `archive` that belongs to no file. It lists its files itself, so that a recovery needs no
 * other row. Each of those files has one chunk, which only names the bundle:
 *
 *     file  start  length  codec    data
 *     0     7      900     bundle   the list [[7, 400], [8, 500]], then the bytes of both files
 *     7     0      400     bundled  7
 *     8     0      500     bundled  7
 *
 * A file leaves its bundle when it grows or is erased, so no byte is ever kept twice.
 */
import { sumOver } from '../../../shared/sum.ts'
import { compress, decompress, pack, unpack } from '../compression.ts'
import { Damaged } from '../faults.ts'
import type { Store } from '../store.ts'

export const BUNDLE = 'bundle'
export const BUNDLED = 'bundled'
const NO_FILE = 0
/** The data starts with the size of the packed list, in this many bytes. */
const SIZE_BYTES = 4

/** The bytes of each file in a bundle, by the file's id. */
export type Bundle = Map<number, Buffer>

/** Every bundle is put together here, because a new buffer for each would keep the garbage collector busy. */
let joined = Buffer.alloc(0)

export function packTogether(contents: Buffer[]): Buffer {
  const length = sumOver(contents, (bytes) => bytes.length)
  if (length > joined.length) joined = Buffer.allocUnsafe(length)
  let at = 0
  for (const bytes of contents) at += bytes.copy(joined, at)
  return compress(joined.subarray(0, length))
}

function saveRow(
  store: Store,
  id: number,
  bundle: Bundle,
  packed = packTogether([...bundle.values()]),
): void {
  const members = Array.from(bundle, ([file, bytes]) => [file, bytes.length] as const)
  const list = pack(members)
  const data = Buffer.concat([Buffer.alloc(SIZE_BYTES), list, packed])
  data.writeUInt32LE(list.length)
  const length = sumOver(members, ([, bytes]) => bytes)
  store.run('INSERT INTO archive VALUES (?, ?, ?, ?, ?)', NO_FILE, id, length, BUNDLE, data)
}

/** Saves the whole content of new files. `packed` is what `packTogether` made of them, if that is at hand. */
export function saveBundle(store: Store, bundle: Bundle, packed?: Buffer): void {
  // The ids of files are never used again, so neither are those of bundles.
  const id = bundle.keys().next().value!
  saveRow(store, id, bundle, packed)
  const name = Buffer.from(String(id))
  for (const [file, bytes] of bundle)
    store.run('INSERT INTO archive VALUES (?, 0, ?, ?, ?)', file, bytes.length, BUNDLED, name)
}

/** Throws `Damaged` unless the list and the bytes pass their checksums. */
export function unpackBundle(data: Buffer): Bundle {
  const listEnd = SIZE_BYTES + (data.length > SIZE_BYTES ? data.readUInt32LE() : 0)
  const members = unpack<[file: number, length: number][]>(data.subarray(SIZE_BYTES, listEnd))
  const bytes = decompress(
    data.subarray(listEnd),
    sumOver(members, ([, length]) => length),
  )
  let end = 0
  return new Map(members.map(([file, length]) => [file, bytes.subarray(end, (end += length))]))
}

/** Reads the bundle that a file's chunk names. */
export function readBundle(store: Store, file: number, name: Buffer): Bundle {
  const data = store.value<Buffer>(
    'SELECT data FROM archive WHERE file = ? AND start = ?',
    NO_FILE,
    Number(name.toString()),
  )
  const bundle = data && unpackBundle(data)
  if (!bundle?.has(file)) throw new Damaged(`the bundle of file ${file} is missing`)
  return bundle
}

/** Takes files out of their bundles. Call it before their chunks are replaced or deleted, in the same transaction. */
export function leaveBundles(store: Store, files: number[]): void {
  const chunks = store.all<{ file: number; data: Buffer }>(
    'SELECT file, data FROM archive WHERE file IN (SELECT value FROM json_each(?)) AND start = 0 AND codec = ?',
    JSON.stringify(files),
    BUNDLED,
  )
  for (const [id, leaving] of Map.groupBy(chunks, ({ data }) => Number(data.toString()))) {
    const bundle = readBundle(store, leaving[0]!.file, leaving[0]!.data)
    for (const { file } of leaving) bundle.delete(file)
    store.run('DELETE FROM archive WHERE file = ? AND start = ?', NO_FILE, id)
    if (bundle.size) saveRow(store, id, bundle)
  }
}
