/** Copies files from the disk into the archive. Files are read and packed outside the lock, and saved inside it. */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import {
  CHUNK_BYTES,
  currentStart,
  fileByKey,
  saveChunks,
  toChunk,
  type ArchivedFile,
  type ArchiveReader,
  type Chunk,
} from '../../store/archive/archive.ts'
import { scheduleUpkeep } from '../../store/upkeep.ts'
import { forgottenProjects, isForgotten } from '../../store/forget/forgotten.ts'
import { reconsiderErased, saveStamp, type FileStamp } from '../../store/archive/file-stamps.ts'
import type { Store } from '../../store/store.ts'
import { isToolResult } from '../../tail/layout.ts'
import { withFile, type OpenFile } from '../../tail/open-file.ts'
import { projectsOf } from '../../tail/sweep.ts'
import { compareFile } from './compare-file.ts'
import { isInProjects, keyOf, type DiskFile } from './disk-session.ts'
import { withoutForgottenCopies } from '../forget/forgotten-copies.ts'
import type { Scratch } from './scratch.ts'
import { isSmall, type SmallFile } from './small-files.ts'

export interface Intake {
  bytes: number
  /** `save` leaves the content of such a file to be saved in a bundle. */
  small?: SmallFile
  /**
   * Call this inside a transaction, and only if nothing was forgotten meanwhile.
   * In the result, `file` has new lines to derive, and `readAgain` has to be archived
   * once more. `done` is false when there is more to read, or another host did this step first.
   */
  save(): { file?: number; readAgain?: DiskFile; done: boolean }
}

/**
 * Packs the new bytes. A short last chunk is packed again with them, so a file that grows line by line still packs
 * well.
 */
function readChunks(
  disk: OpenFile,
  scratch: Scratch,
  start: number,
  size: number,
  mostBytes: number,
  short?: Buffer,
): Chunk[] {
  const chunks: Chunk[] = []
  const end = start + disk.size
  for (let at = size; at < end && at - size < mostBytes; short = undefined) {
    const kept = short?.length ?? 0
    const bytes = scratch.take(Math.min(CHUNK_BYTES, kept + end - at))
    short?.copy(bytes)
    disk.fill(bytes.subarray(kept), at - start)
    chunks.push(toChunk(at - kept, bytes))
    at += bytes.length - kept
  }
  return chunks
}

/** A session can lie in two project folders, for example after its repository was moved. The better copy keeps its place. */
function isStaleCopy(archived: ArchivedFile, source: DiskFile, disk: OpenFile, differs: boolean): boolean {
  if (archived.path === source.path) return false
  const shorter = disk.size < archived.size - currentStart(archived)
  if (disk.modified < archived.modified) return shorter || differs
  return shorter && existsSync(join(projectsOf(source.claudeDir), archived.path))
}

export function takeIn(
  store: Store,
  reader: ArchiveReader,
  scratch: Scratch,
  source: DiskFile,
  mostBytes: number,
): Intake {
  return withFile(join(projectsOf(source.claudeDir), source.path), (disk) => {
    const stamp: FileStamp = {
      folder: source.folder,
      path: source.path,
      size: disk.size,
      modified: disk.modified,
    }
    const passOver = (): { done: true } => {
      saveStamp(store, stamp, null)
      return { done: true }
    }
    const key = keyOf(source, disk)
    if (!key || isForgotten(store, 'session', key.session)) return { bytes: 0, save: passOver }
    const projects = forgottenProjects(store)
    if (projects.length && isInProjects(store, projects, source, key, disk))
      return { bytes: 0, save: passOver }

    const before = fileByKey(store, key)
    const size = before?.size ?? 0
    const comparison = before && compareFile(reader, before, disk)
    const rewritten = comparison === 'rewritten'
    const better = before && isStaleCopy(before, source, disk, rewritten) ? before : undefined
    const rewrites = [...(before?.rewrites ?? []), ...(rewritten ? [size] : [])]
    const start = rewrites.at(-1) ?? 0
    const last =
      before && size > start && start + disk.size > size ? reader.chunkAt(before.id, size - 1) : undefined
    const short =
      last && size - last.start < CHUNK_BYTES ? last.bytes.subarray(0, size - last.start) : undefined
    const wanted = withoutForgottenCopies(store, key, disk, size - start, mostBytes)
    const small: SmallFile | undefined =
      !before && isSmall(wanted.size) ? { bytes: wanted.fill(scratch.take(wanted.size), 0) } : undefined
    const chunks = small ? [] : readChunks(wanted, scratch, start, size, mostBytes, short)
    const read = small ? [{ start: 0, bytes: small.bytes }] : chunks
    const newSize = read.length ? read.at(-1)!.start + read.at(-1)!.bytes.length : size
    const toDerive = (file?: number): number | undefined => (isToolResult(key.name) ? undefined : file)

    return {
      bytes: newSize - size,
      small,
      save() {
        const now = fileByKey(store, key)
        if (now?.id !== before?.id || now?.size !== before?.size)
          return { file: toDerive(now?.id), done: false }
        if (!before) reconsiderErased(store, key.session)
        if (rewritten || start + disk.size < size) scheduleUpkeep(store, 'backup')
        const { path, modified } = better ?? stamp
        const file = saveChunks(store, { ...key, path, size: newSize, rewrites, modified }, chunks)
        if (small) small.file = file
        for (const chunk of read) reader.keep(file, chunk.start, chunk.bytes)
        const done = newSize >= start + wanted.size
        // A stamp without a time makes the next sweep come back to the file.
        if (done) saveStamp(store, comparison === 'unchecked' ? { ...stamp, modified: 0 } : stamp, file)
        // The stream must end with the newer copy, because a restore prefers later text.
        const readAgain = better && rewritten && disk.modified < modified ? { ...source, path } : undefined
        return { file: toDerive(file), readAgain, done }
      },
    }
  })
}
