/** Tells a file that only grew from one that was edited, by comparing it with the archive byte for byte. */
import { currentStart, FILLER, type ArchivedFile, type ArchiveReader } from '../../store/archive/archive.ts'
import type { OpenFile } from '../../tail/open-file.ts'

/** A larger file takes too long to compare after every line that a running session appends. */
const ALWAYS_COMPARED_BYTES = 4 * 1024 * 1024
/** After a full comparison of such a file, only its ends are compared for this many times as long as that took. */
const REST_FACTOR = 30
const END_BYTES = 64 * 1024

/** The times are in seconds since the process began. `performance` would take a command 2 ms to load. */
const restingUntil = new Map<number, number>()

/** `unchecked` means that the middle of the file was skipped, so the file has to be compared again later. */
export type Comparison = 'continued' | 'unchecked' | 'rewritten'

/** A file is continued if it holds the archived bytes, or only the start of them. */
export function compareFile(reader: ArchiveReader, file: ArchivedFile, disk: OpenFile): Comparison {
  const start = currentStart(file)
  const archived = file.size - start
  const length = Math.min(disk.size, archived)
  let memory = Buffer.alloc(0)
  const same = (from: number, to: number): boolean => {
    for (const piece of reader.pieces(file.id, start + from, start + to)) {
      if (memory.length < piece.length) memory = Buffer.allocUnsafe(piece.length)
      const found = disk.fill(memory.subarray(0, piece.length), from)
      if (!piece.equals(found) && piece.some((byte, n) => byte !== found[n] && byte !== FILLER)) return false
      from += piece.length
    }
    return true
  }

  const began = process.uptime()
  if (length > ALWAYS_COMPARED_BYTES && disk.size >= archived) {
    // A large file is imported in several steps, and this one has not changed since the last step.
    const midImport = disk.size > archived && Math.floor(disk.modified) === file.modified
    if (midImport || began < (restingUntil.get(file.id) ?? 0)) {
      if (!same(0, END_BYTES) || !same(length - END_BYTES, length)) return 'rewritten'
      return midImport && !restingUntil.has(file.id) ? 'continued' : 'unchecked'
    }
  }
  if (!same(0, length)) return 'rewritten'
  if (length > ALWAYS_COMPARED_BYTES)
    restingUntil.set(file.id, began + (process.uptime() - began) * REST_FACTOR)
  return 'continued'
}
