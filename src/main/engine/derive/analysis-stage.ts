/**
 * Analyses one file, a step at a time, and saves its pages, observations and passages.
 *
 * A file can hold several threads, so each line is first given to its own. Each thread goes on from its last two
 * stored pages, and only the pages that changed are saved. After a rewrite, the archive holds many records a second
 * time. Those are skipped, so that no call or prompt counts twice.
 */
import { digestEntry, newDigest, type Digest } from '../../analysis/digest.ts'
import type { Changes } from '../../store/derived/changes.ts'
import { saveUses } from '../../store/derived/overhead.ts'
import { oneLine } from '../../text/excerpt.ts'
import { outlinePage } from '../../analysis/timeline/outline.ts'
import { MAIN, type InlineEnds } from '../../analysis/timeline/routing.ts'
import { Passages } from '../../analysis/passages.ts'
import { Thread } from '../../analysis/timeline/thread.ts'
import { recordsOf, type Page } from '../../analysis/timeline/timeline.ts'
import { isRecordsFault, readPages, replayThreads, route, type Routed } from '../../queries/pages.ts'
import { currentStart, type ArchivedFile, type ArchiveReader } from '../../store/archive/archive.ts'
import { pack } from '../../store/compression.ts'
import { readCheckpoint } from '../../store/derived/cursors.ts'
import { saveObservations, type PageObservations } from '../../store/derived/observations.ts'
import { saveLeafTitle, type SessionRef } from '../../store/derived/sessions.ts'
import type { Store } from '../../store/store.ts'
import {
  saveThread,
  storedPages,
  storedState,
  threadsOfFile,
  type StoredThread,
} from '../../store/derived/threads.ts'
import { roleOf } from '../../tail/layout.ts'
import type { Entry } from '../../transcript/entry.ts'
import type { LineFault } from '../../transcript/line.ts'
import { useIn, type Use } from '../../transcript/loaded.ts'
import { readLine, type Line } from '../../transcript/split.ts'
import { editedLines, type EditedLines } from './edited-lines.ts'
import { observePage } from './page-observations.ts'
import { saveLineCounts, type LineCounts, type SkippedLine } from '../../store/derived/line-counts.ts'
import { isShort, type StageRun } from './stage.ts'

/** All are counted, but only this many are listed. Otherwise a binary file would fill the database with them. */
const MOST_LISTED = { skippedLines: 100, unknownTypes: 50 }
/**
 * A file of this size still counts as short until it is seen to grow, which most never do. Analysing it again takes
 * 50 ms. That is little for opening a session, but too much for every new line.
 */
const SHORT_AT_REST_BYTES = 2 * 1024 * 1024

export interface AnalysisState extends LineCounts {
  /** The number of line ends since the file was last rewritten. */
  lineEnds: number
  digest: Digest
  inlineEnds: InlineEnds
  /** The checksum of the edits that were known when the analysis began. */
  edits?: number
  /** A rewrite has repeated a record since the edits were last compared. */
  mayBeEdited?: true
}

interface OpenThread {
  id?: number
  toolUse: string
  fold: Thread
}

export class AnalysisStage implements StageRun {
  readonly state: AnalysisState
  readonly #store: Store
  readonly #file: ArchivedFile
  readonly #isShort: boolean
  readonly #stored: Map<string, StoredThread>
  readonly #threads = new Map<string, OpenThread>()
  readonly #passages = new Passages()
  /** The servers and skills that any thread called on, subagents included. */
  readonly #uses = new Map<string, Use>()
  readonly #skipped: SkippedLine[] = []
  readonly #leafTitles: { leaf: string; text: string }[] = []
  /** The records and calls that a rewritten file held before the rewrite. */
  readonly #earlier = new Set<string>()
  readonly #reader: ArchiveReader
  #edited: EditedLines | undefined

  constructor(store: Store, reader: ArchiveReader, file: ArchivedFile, position: number) {
    this.#reader = reader
    this.#store = store
    this.#file = file
    this.#isShort = position ? isShort(file) : isShort(file, SHORT_AT_REST_BYTES)
    const fresh = { lineEnds: 0, lines: 0, skipped: 0, unknown: [], digest: newDigest(), inlineEnds: [] }
    this.state = (position && readCheckpoint<AnalysisState>(store, file.id, 'analysis')) || fresh
    const stored = position ? threadsOfFile(store, file.id) : []
    this.#stored = new Map(stored.map((thread) => [thread.agent, thread]))
    // All of a short file's threads are opened, so that all are stored once it is no longer short.
    if (stored[0]?.isReplayed) {
      for (const [agent, fold] of replayThreads(reader, file, position))
        this.#threads.set(agent, { toolUse: '', fold })
    }
    if (file.rewrites.includes(position)) this.state.lineEnds = 0
    if (position >= (file.rewrites[0] ?? Infinity)) this.#recallEarlier()
    if (position < currentStart(file)) this.#edited = editedLines(reader, file)
    if (!position) this.state.edits = this.#edited?.checksum
  }

  wants(): boolean {
    return true
  }

  add(read: Entry | LineFault | undefined, line: Line): void {
    const { state } = this
    if (read) state.lines++
    const latest = this.#edited?.latest(line) ?? line
    const entry = latest === line ? read : (readLine(latest) as Entry)
    const fault = typeof entry === 'object' ? this.#tryEntry(entry, latest) : entry
    if (fault && roleOf(this.#file.name) !== 'meta' && state.skipped++ < MOST_LISTED.skippedLines) {
      this.#skipped.push({ offset: line.offset, line: state.lineEnds + 1, fault })
    }
    if (line.terminated) state.lineEnds++
  }

  /** Tells whether records were edited after they were analysed. Ask at the end of the file, before `finish`. */
  isOutdated(): boolean {
    if (!this.state.mayBeEdited) return false
    delete this.state.mayBeEdited
    return (this.#edited ?? editedLines(this.#reader, this.#file)).checksum !== (this.state.edits ?? 0)
  }

  finish(): (changes: Changes, session: SessionRef) => void {
    const file = this.#file.id
    const isReplayed = this.#isShort
    const threads = [...this.#threads].map(([agent, open]) => ({
      thread: {
        file,
        agent,
        toolUse: open.toolUse,
        lastPage: open.fold.pages.at(-1)!.n,
        calls: open.fold.state.calls,
        info: open.fold.state.info,
        state: isReplayed ? null : JSON.stringify(open.fold.state),
      },
      pages: open.fold.pages
        .filter((page) => page.n >= open.fold.changedFrom)
        .map((page) => ({
          n: page.n,
          outline: outlinePage(page),
          data: isReplayed ? undefined : pack(page),
        })),
      observations: agent === MAIN ? this.#observe(open) : [],
    }))
    this.#threads.clear()

    return (changes, session) => {
      const { store } = changes
      for (const { thread, pages, observations } of threads) {
        const id = saveThread(store, session.key, thread, pages)
        for (const page of observations) saveObservations(store, changes.rates, session.key, id, page)
      }
      for (const passage of this.#passages.all)
        changes.passages.push({ ...passage, session: session.key, file })
      for (const { leaf, text } of this.#leafTitles) {
        for (const key of saveLeafTitle(store, leaf, text, file)) changes.sessions.add(key)
      }
      saveUses(store, session.key, this.#uses.values())
      saveLineCounts(store, file, this.state, this.#skipped)
      changes.sessions.add(session.key)
    }
  }

  #recallEarlier(): void {
    for (const thread of this.#stored.values()) {
      for (let n = 0; n <= thread.lastPage; n++) {
        for (const page of readPages(this.#store, thread, n, n)) {
          for (const call of page.calls) this.#earlier.add(call.messageId)
          for (const record of page.items.flatMap(recordsOf)) if (record) this.#earlier.add(record)
        }
      }
    }
  }

  #tryEntry(entry: Entry, { offset, bytes }: Line): LineFault | undefined {
    try {
      this.#addEntry(entry, offset, bytes!.length)
      return undefined
    } catch (error) {
      if (isRecordsFault(error)) return 'not-a-record'
      throw error
    }
  }

  #addEntry(entry: Entry, offset: number, length: number): void {
    const { state } = this
    if (!entry.known) this.#countUnknown(oneLine(entry.type, 60))
    if (this.#earlier.has(entry.uuid)) state.mayBeEdited = true
    digestEntry(state.digest, entry)
    if (entry.bookkeeping?.kind === 'leaf-title')
      this.#leafTitles.push({ leaf: entry.bookkeeping.leaf, text: oneLine(entry.bookkeeping.text, 140) })
    const routed = route(this.#file, entry, state.inlineEnds)
    if (routed) this.#fold(routed, offset, length)
  }

  #fold({ agent, entry, toolUse }: Routed, offset: number, length: number): void {
    if (this.#earlier.has(entry.uuid)) return
    const thread = this.#open(agent, toolUse).fold
    const repeatsOldCall =
      entry.response && this.#earlier.has(entry.response.id) && !thread.knowsCall(entry.response.id)
    const items = thread.add(repeatsOldCall ? { ...entry, response: undefined } : entry, offset, length)
    if (!items.length) return
    for (const part of entry.parts) {
      const use = useIn(part)
      if (use) this.#uses.set(`${use.kind} ${use.name}`, use)
    }
    const finished = items.find((item) => item.kind === 'tool' && item.result?.failure)
    this.#passages.add(
      agent,
      entry,
      finished?.kind === 'tool' ? finished.result?.failure?.line : undefined,
      offset,
      length,
    )
  }

  #open(agent: string, toolUse: string): OpenThread {
    let open = this.#threads.get(agent)
    if (!open) {
      const stored = this.#stored.get(agent)
      const fold = stored
        ? new Thread(
            storedState(this.#store, stored.id),
            storedPages(this.#store, stored.id, stored.lastPage - 1, stored.lastPage),
          )
        : new Thread()
      this.#threads.set(agent, (open = { id: stored?.id, toolUse, fold }))
    }
    return open
  }

  #countUnknown(type: string): void {
    const { unknown } = this.state
    const counted = unknown.find(([known]) => known === type) ?? unknown[MOST_LISTED.unknownTypes - 1]
    if (counted) counted[1]++
    else unknown.push([type, 1])
  }

  /** A change to a page can change what is seen on the page before it. */
  #observe({ id, fold }: OpenThread): PageObservations[] {
    if (fold.changedFrom === Infinity) return []
    const first = Math.max(0, fold.changedFrom - 1)
    const older: Page[] =
      id === undefined ? [] : storedPages(this.#store, id, first - 1, fold.pages[0]!.n - 1)
    const pages = [...older, ...fold.pages]
    return pages.flatMap((page, index) =>
      page.n < first
        ? []
        : [observePage(page, pages.slice(Math.max(0, index - 1), index + 2), fold.state.info)],
    )
  }
}
