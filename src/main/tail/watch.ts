import { statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { watch, type FSWatcher } from 'chokidar'
import { isToolResult, locate } from './layout.ts'
import { projectsOf, Sweep } from './sweep.ts'

/** A watch costs memory, and a descriptor on macOS, so only files that are likely to change get one. */
const MOST_WATCHED = 48
/** chokidar drops the second of two quick appends, so the file is checked again after each event. */
const LOOK_AGAIN_MS = 100

/**
 * Each poll checks the projects that changed last, and a share of the others in turn.
 * Checking all of 5,000 every second would take 3% of a core.
 */
const PROJECTS_PER_POLL = { recent: 32, inTurn: 200 }

export interface Hints {
  /** These files, below `projects/`, may have changed. */
  files(paths: string[]): void
  /** A prompt was typed somewhere, perhaps in a session that has long been quiet. */
  anything(): void
  /** The system reported an event, which took room in the queue that all the watches of this thread share. */
  event?(): void
}

function stamp(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false })
    return stats ? `${stats.mtimeMs} ${stats.size}` : ''
  } catch {
    return 'unreadable'
  }
}

/** Reports changes in one Claude folder quickly. It may miss some, and the regular sweep then finds them. */
export class Watch {
  readonly #claudeDir: string
  readonly #root: string
  readonly #hints: Hints
  /** The watched files are ordered so that the least recently changed comes first. */
  readonly #watched = new Set<string>()
  readonly #stamps = new Map<string, string>()
  #projects: string[] = []
  /** The index of the next project whose turn it is. */
  #turn = 0
  /** The least recently changed project comes first. */
  readonly #recentProjects = new Set<string>()
  #events: FSWatcher | undefined

  constructor(claudeDir: string, hints: Hints, useEvents: boolean) {
    this.#claudeDir = claudeDir
    this.#root = projectsOf(claudeDir)
    this.#hints = hints
    if (useEvents) this.#listen()
    this.poll(false)
  }

  #listen(): void {
    const changed = (path: string): void => {
      const hint = (): void => this.#hints.files([path.slice(this.#root.length + 1).replaceAll('\\', '/')])
      hint()
      setTimeout(hint, LOOK_AGAIN_MS).unref()
    }
    this.#events = watch([], { ignoreInitial: true })
      .on('change', changed)
      .on('raw', () => this.#hints.event?.())
      // The system has run out of watches or descriptors. Polling continues without events.
      .on('error', () => void this.close())
  }

  /** Watches these files, in place of those that have been quiet the longest. */
  follow(paths: string[]): void {
    for (const path of paths.filter((path) => !isToolResult(locate(path).name)).slice(-MOST_WATCHED)) {
      if (!this.#watched.delete(path) && takesEvents(path)) this.#events?.add(join(this.#root, path))
      this.#watched.add(path)
      this.#noteRecent(path.split('/')[0]!)
    }
    for (const path of this.#watched) {
      if (this.#watched.size <= MOST_WATCHED) break
      this.#watched.delete(path)
      this.#stamps.delete(join(this.#root, subagentsOf(path)))
      this.#stamps.delete(join(this.#root, path))
      if (takesEvents(path)) this.#events?.unwatch(join(this.#root, path))
    }
  }

  /** Checks the times of folders to find new files, and checks the watched files in case an event was lost. */
  poll(report = true): void {
    const changed = (path: string): boolean => {
      const before = this.#stamps.get(path) ?? ''
      const now = stamp(path)
      this.#stamps.set(path, now)
      return before !== now
    }
    const sweep = new Sweep(this.#claudeDir)
    const listed = changed(this.#root) ? (this.#projects = sweep.projects()) : []
    const added = listed.filter((project) => !this.#stamps.has(join(this.#root, project)))
    const folders = new Set([
      ...added,
      ...this.#recentProjects,
      ...this.#nextInTurn(),
      ...[...this.#watched].map(subagentsOf),
    ])
    const grown = [...folders].filter((folder) => changed(join(this.#root, folder)))
    const files = [...this.#watched].filter((path) => changed(join(this.#root, path)))
    const prompted = changed(join(this.#claudeDir, 'history.jsonl'))
    if (!report) return
    if (prompted) this.#hints.anything()
    const paths = [...files, ...grown.flatMap((folder) => sweep.files(folder).map(({ path }) => path))]
    if (paths.length) this.#hints.files(paths)
  }

  #nextInTurn(): string[] {
    if (this.#turn >= this.#projects.length) this.#turn = 0
    return this.#projects.slice(this.#turn, (this.#turn += PROJECTS_PER_POLL.inTurn))
  }

  #noteRecent(project: string): void {
    const recent = this.#recentProjects
    recent.delete(project)
    recent.add(project)
    if (recent.size > PROJECTS_PER_POLL.recent) recent.delete(recent.values().next().value!)
  }

  async close(): Promise<void> {
    const events = this.#events
    this.#events = undefined
    await events?.close()
  }
}

/**
 * On Windows a watch holds its folder open, and no folder above that one can then be renamed. Claude Code
 * renames a session's folder, so the files inside it are only polled.
 */
const takesEvents = (path: string): boolean => path.split('/').length === 2

const subagentsOf = (path: string): string =>
  path.split('/').length === 2 ? `${path.replace(/\.jsonl$/, '')}/subagents` : dirname(path)
