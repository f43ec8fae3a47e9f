/** Fills the derived tables from the archive, one step at a time. Each line is parsed once for all stages. */
import { fileById, isArchived, type ArchivedFile, type ArchiveReader } from '../../store/archive/archive.ts'
import type { Changes } from '../../store/derived/changes.ts'
import { positionOf, saveCursor, type Stage } from '../../store/derived/cursors.ts'
import { dropAnalysis } from '../../store/derived/drop-analysis.ts'
import { ensureSession } from '../../store/derived/sessions.ts'
import type { Store } from '../../store/store.ts'
import { readLine, splitLines } from '../../transcript/split.ts'
import { AnalysisStage } from './analysis-stage.ts'
import { usageStage } from './usage-stage.ts'
import type { StageRun } from './stage.ts'

export interface Derivation {
  bytes: number
  /** Call this inside a transaction. It returns false when there is more to do, or another host did this step first. */
  save(changes: Changes): boolean
}

interface Cursor {
  stage: Stage
  position: number
  run: StageRun
}

function resume(store: Store, reader: ArchiveReader, file: ArchivedFile, stage: Stage): Cursor {
  const position = positionOf(store, file.id, stage)
  return {
    stage,
    position,
    run:
      stage === 'usage'
        ? usageStage(store, reader, file, position)
        : new AnalysisStage(store, reader, file, position),
  }
}

/** Feeds lines up to `end`, or for about `mostBytes`. Returns where it stopped, and whether that was the end. */
function feed(
  pieces: Iterable<Buffer>,
  cursors: Cursor[],
  from: number,
  mostBytes: number,
): { at: number; atEnd: boolean } {
  let at = from
  for (const line of splitLines(pieces, from)) {
    if (at - from >= mostBytes) return { at, atEnd: false }
    const { bytes, offset } = line
    const behind = (cursor: Cursor): boolean => cursor.position <= offset
    if (!line.terminated || !bytes || cursors.some((cursor) => behind(cursor) && cursor.run.wants(bytes))) {
      const read = readLine(line)
      if (read === 'unfinished') break
      for (const cursor of cursors) if (behind(cursor)) cursor.run.add(read, line)
    } else {
      for (const cursor of cursors) if (behind(cursor)) cursor.run.passOver?.(bytes)
    }
    at = line.end
  }
  return { at, atEnd: true }
}

function takeStep(
  store: Store,
  reader: ArchiveReader,
  id: number,
  depth: Stage,
  mostBytes: number,
): Derivation {
  const stages: Stage[] = depth === 'usage' ? ['usage'] : ['analysis', 'usage']
  const { file, cursors } = store.read(() => {
    const file = fileById(store, id)
    return { file, cursors: file ? stages.map((stage) => resume(store, reader, file, stage)) : [] }
  })
  if (!file) return { bytes: 0, save: () => true }
  const from = Math.min(...cursors.map((cursor) => cursor.position))
  const rewrite = file.rewrites.find((start) => start > from)
  const { at, atEnd } = feed(reader.pieces(id, from, rewrite ?? file.size), cursors, from, mostBytes)
  // A line that a rewrite cut short will never be finished.
  const position = atEnd ? (rewrite ?? at) : at
  const done = atEnd && rewrite === undefined
  const isOutdated = done && cursors.some(({ run }) => run instanceof AnalysisStage && run.isOutdated())
  const saves = cursors
    .filter((cursor) => cursor.position <= position)
    .map(({ stage, position: was, run }) => ({ stage, was, state: run.state, save: run.finish() }))

  return {
    bytes: position - from,
    save(changes) {
      if (!isArchived(store, id)) return true
      if (saves.some(({ stage, was }) => positionOf(store, id, stage) !== was)) return false
      const session = ensureSession(store, file.session, file.folder)
      if (isOutdated) {
        dropAnalysis(store, file, session.key)
        return false
      }
      for (const { stage, state, save } of saves) {
        saveCursor(store, id, stage, position, done ? file.size : -1, state)
        save(changes, session)
      }
      return done
    },
  }
}

/**
 * Takes in about `mostBytes` of a file, on one snapshot of the database if it has to be.
 *
 * SQLite cannot start its log afresh while any snapshot is open, so two workers that always held one would make the log
 * grow without end. Only an analysis that goes on from stored pages needs one. Any other step reads just the archive,
 * which fails if the file is erased meanwhile.
 */
export function derive(
  store: Store,
  reader: ArchiveReader,
  id: number,
  depth: Stage,
  mostBytes: number,
): Derivation {
  const step = (): Derivation => takeStep(store, reader, id, depth, mostBytes)
  if (depth === 'analysis' && positionOf(store, id, 'analysis')) return store.read(step)
  try {
    return step()
  } catch {
    return store.read(step)
  }
}
