/**
 * Reads a thread's pages.
 *
 * Those of a short file are not stored, and are made again from the archive. That takes up to 50 ms, whereas
 * storing them would slow the import and take up to half as much room as the archive. Most files of a real history are short.
 */
import { threadOf, type InlineEnds } from '../analysis/timeline/routing.ts'
import { Thread } from '../analysis/timeline/thread.ts'
import type { Page } from '../analysis/timeline/timeline.ts'
import { ArchiveReader, fileById, type ArchivedFile } from '../store/archive/archive.ts'
import { positionOf } from '../store/derived/cursors.ts'
import { storedPages, type StoredThread } from '../store/derived/threads.ts'
import type { Store } from '../store/store.ts'
import { agentOf } from '../tail/layout.ts'
import type { Entry } from '../transcript/entry.ts'
import { readLine, splitLines } from '../transcript/split.ts'

export interface Routed {
  agent: string
  entry: Entry
  /** The tool call that started the thread, when the line says. */
  toolUse: string
}

/** Says which of a file's threads takes an entry, if any does. */
export function route({ name }: ArchivedFile, line: Entry, ends: InlineEnds): Routed | undefined {
  if (name.endsWith('.json') || name.endsWith('.record')) return undefined
  const { entry = line, toolUseId = '' } = line.nested ?? {}
  const agent = line.nested ? entry.agentId || 'nested' : name ? agentOf(name) || name : threadOf(entry, ends)
  return entry.parts.length || entry.response || entry.bookkeeping
    ? { agent, entry, toolUse: toolUseId }
    : undefined
}

/** A record that throws such an error is skipped. Otherwise it would stop every later import at the same line. */
export const isRecordsFault = (error: unknown): boolean =>
  error instanceof TypeError || error instanceof RangeError

/** Makes a short file's threads again, by agent, as they were when the analysis had reached `position`. */
export function replayThreads(
  reader: ArchiveReader,
  file: ArchivedFile,
  position: number,
): Map<string, Thread> {
  const threads = new Map<string, Thread>()
  const ends: InlineEnds = []
  for (const line of splitLines(reader.pieces(file.id, 0, position), 0)) {
    const entry = readLine(line)
    const routed = typeof entry === 'object' && route(file, entry, ends)
    if (!routed) continue
    if (!threads.has(routed.agent)) threads.set(routed.agent, new Thread())
    try {
      threads.get(routed.agent)!.add(routed.entry, line.offset, line.bytes!.length)
    } catch (error) {
      if (!isRecordsFault(error)) throw error
    }
  }
  return threads
}

export function readPages(store: Store, thread: StoredThread, from = 0, to = thread.lastPage): Page[] {
  if (!thread.isReplayed) return storedPages(store, thread.id, from, to)
  const position = positionOf(store, thread.file, 'analysis')
  const threads = replayThreads(new ArchiveReader(store), fileById(store, thread.file)!, position)
  return threads.get(thread.agent)?.pages.filter(({ n }) => n >= from && n <= to) ?? []
}
