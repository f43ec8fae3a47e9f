/** Fills a new archive with the best copy of each file that the readable databases have. */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { projectsOf } from '../../tail/sweep.ts'
import { saveChunks } from '../archive/archive.ts'
import { folderId } from '../archive/folders.ts'
import { CODEC } from '../compression.ts'
import { isForgotten } from '../forget/forgotten.ts'
import type { RecoverySource, RecoverableFile, SoundChunk } from './recovery-source.ts'
import type { Store } from '../store.ts'

const bytesIn = (chunks: SoundChunk[]): number => chunks.reduce((sum, chunk) => sum + chunk.length, 0)

function beforeFirstGap(chunks: SoundChunk[]): SoundChunk[] {
  let end = 0
  const gap = chunks.findIndex((chunk) => chunk.start !== (end += chunk.length) - chunk.length)
  return gap < 0 ? chunks : chunks.slice(0, gap)
}

/** The chunks on both sides of a gap are joined, so the two lines that meet there are lost. */
function copyFile(store: Store, source: RecoverySource, file: RecoverableFile, chunks: SoundChunk[]): void {
  const size = bytesIn(chunks)
  const moved = file.rewrites.map((at) => bytesIn(chunks.filter((chunk) => chunk.start < at)))
  const rewrites = [...new Set(moved)].filter((at) => at > 0 && at < size)
  store.write(() => {
    const id = saveChunks(store, { ...file, folder: folderId(store, file.claudeDir), size, rewrites }, [])
    let start = 0
    for (const chunk of chunks) {
      store.run(
        'INSERT INTO archive VALUES (?, ?, ?, ?, ?)',
        id,
        start,
        chunk.length,
        CODEC,
        source.packed(chunk),
      )
      start += chunk.length
    }
  })
}

/** A file counts as lost when a part of it is neither in any source nor on disk. */
export function recoverFiles(
  store: Store,
  sources: RecoverySource[],
): { savedFiles: number; lostFiles: number } {
  const found = sources.flatMap((source) => source.files().map((file) => ({ source, file })))
  const wanted = found.filter(({ file }) => !isForgotten(store, 'session', file.session))
  const counts = { savedFiles: 0, lostFiles: 0 }
  const byKey = Map.groupBy(wanted, ({ file }) => JSON.stringify([file.claudeDir, file.session, file.name]))
  for (const copies of byKey.values()) {
    const latest = copies[0]!.file
    const { source, file } = copies.toSorted((a, b) => bytesIn(b.file.chunks) - bytesIn(a.file.chunks))[0]!
    const onDisk = !latest.rewrites.length && existsSync(join(projectsOf(latest.claudeDir), latest.path))
    // The disk supplies the rest, as if it had been appended.
    const chunks = onDisk ? beforeFirstGap(file.chunks) : file.chunks
    if (chunks.length) copyFile(store, source, { ...file, path: latest.path }, chunks)
    if (bytesIn(chunks) >= latest.size) counts.savedFiles++
    else if (!onDisk) counts.lostFiles++
  }
  return counts
}
