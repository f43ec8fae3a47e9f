import { setImmediate } from 'node:timers/promises'
import type { Status } from '../../shared/results/status.ts'
import { isUpkeepDue } from '../store/upkeep.ts'
import { isBusy, isDamage } from '../store/faults.ts'
import { readSettings } from '../store/settings.ts'
import { isUnchanged, newestPaths } from '../store/archive/file-stamps.ts'
import type { Store } from '../store/store.ts'
import { explainUnreadable, Sweep } from '../tail/sweep.ts'
import { Watch } from '../tail/watch.ts'
import { findBacklog, taskFor, type Backlog, type Folder, type Task } from './import/backlog.ts'
import { workOff } from './import/catch-up.ts'
import { jobOf, weightOf } from './import/jobs.ts'
import type { Pool } from './import/pool.ts'
import type { Informant } from './informant.ts'
import { pausedBy, statusOf } from './status.ts'

const POLL_MS = 1000
/** The pause after a sweep grows with the sweep's length, so sweeps take a small share of a core on any history. */
const SWEEP = { restFactor: 300, soonFactor: 10, leastMs: 2000, mostMs: 120_000, sliceMs: 8 }
/** More work than this is an import of history, which shows progress and sends no notifications. */
const IMPORT_BYTES = 4 * 1024 * 1024
/** This many of the files that changed last are watched. */
const WATCHED_AT_ONCE = 32

export interface FollowerOptions {
  /** When this is false, changes are found by polling alone. */
  watchEvents?: boolean
}

interface Listener {
  /** This is called every second, because another host may have written. */
  changed(): void
  /** The database is damaged, or is no longer the one in place. */
  damaged(): void
  /** A sweep has ended, so it is a good time to look for new Claude folders. */
  swept(): void
}

/**
 * Keeps the store up to date with the files, for as long as a host runs.
 *
 * Changes are found in two ways. A watch reports the files that are likely to change, at once, but it can miss some.
 * A regular sweep compares every file with its stamp, and finds the rest. Workers do the reading and the writing, so
 * this thread stays free to answer requests.
 */
export class Follower {
  status: Status
  readonly #store: Store
  readonly #pool: Pool
  readonly #informant: Informant | undefined
  readonly #listener: Listener
  readonly #watches = new Map<Folder, Watch>()
  /** Files that changed while an earlier change was being read. */
  readonly #hinted = new Map<string, { folder: Folder; path: string }>()
  readonly #timer: NodeJS.Timeout
  #rebuilds: number
  #reading = false
  #sweeping = false
  #hasSwept = false
  #stopped = false
  #lastSweep = { end: 0, ms: 0 }
  #nextSweep = 0

  constructor(
    store: Store,
    pool: Pool,
    folders: Folder[],
    listener: Listener,
    {
      watchEvents = true,
      incompleteUntil,
      informant,
    }: FollowerOptions & Pick<Status, 'incompleteUntil'> & { informant?: Informant },
  ) {
    this.status = { ...statusOf('starting'), incompleteUntil }
    this.#rebuilds = store.rebuilds
    this.#store = store
    this.#pool = pool
    this.#informant = informant
    this.#listener = listener
    pool.warmUp()
    for (const folder of folders) {
      const hints = {
        files: (paths: string[]) => this.#hint(folder, paths),
        anything: () => this.sweepSoon(),
        event: () => informant?.countEvent(),
      }
      this.#watches.set(folder, new Watch(folder.path, hints, watchEvents))
    }
    this.#timer = setInterval(() => this.#tick(), POLL_MS)
    // The first sweep is delayed, because it calls the listener, whose owner is still being constructed.
    queueMicrotask(() => void this.#sweep())
  }

  /** Watches files that the user is looking at, however long they have been quiet. */
  follow(folderId: number, paths: string[]): void {
    for (const [folder, watch] of this.#watches) if (folder.id === folderId) watch.follow(paths)
  }

  sweepSoon(): void {
    const { end, ms } = this.#lastSweep
    this.#nextSweep = Math.min(
      this.#nextSweep,
      Math.max(performance.now() + POLL_MS / 2, end + ms * SWEEP.soonFactor),
    )
  }

  /**
   * Checks whether another host has dropped the derived tables. Inside a snapshot, `status` then describes that
   * snapshot.
   */
  noticeRebuild(): void {
    const { rebuilds } = this.#store
    if (rebuilds === this.#rebuilds) return
    this.#rebuilds = rebuilds
    this.status = { ...statusOf('importing'), fromArchive: true, incompleteUntil: Date.now() }
    this.#nextSweep = 0
    queueMicrotask(() => this.#tell())
  }

  async stop(): Promise<void> {
    this.#stopped = true
    clearInterval(this.#timer)
    await Promise.all([...this.#watches.values()].map((watch) => watch.close()))
  }

  #set(status: Partial<Status>): void {
    this.status = { ...this.status, ...status }
    this.#tell()
  }

  #tell(): void {
    try {
      if (!this.#stopped) this.#listener.changed()
    } catch (error) {
      if (isDamage(error)) this.#listener.damaged()
      // Another host's lock is no fault, because the next tick tries again.
      else if (!isBusy(error)) this.status = { ...this.status, ...pausedBy(error, this.#store.dataDir) }
    }
  }

  /** Nothing is lost by a failed write, so the next sweep just tries again. */
  #pause(error: unknown): void {
    if (this.#stopped) return
    if (isDamage(error) || this.#store.isReplaced) return this.#listener.damaged()
    this.#set(pausedBy(error, this.#store.dataDir))
  }

  #tick(): void {
    if (this.#store.isReplaced) return this.#listener.damaged()
    for (const watch of this.#watches.values()) watch.poll()
    if (!this.#sweeping && performance.now() >= this.#nextSweep) void this.#sweep()
    this.#tell()
  }

  #hint(folder: Folder, paths: string[]): void {
    if (this.#stopped) return
    for (const path of paths) this.#hinted.set(`${folder.id} ${path}`, { folder, path })
    if (!this.#reading) void this.#readHinted()
  }

  #takeHinted(): Task[] {
    const tasks: Task[] = []
    for (const { folder, path } of this.#hinted.values()) {
      const found = new Sweep(folder.path).file(path)
      if (!found || isUnchanged(this.#store, { folder: folder.id, ...found })) continue
      tasks.push(taskFor(folder, found))
    }
    this.#hinted.clear()
    return tasks.sort((a, b) => b.modified - a.modified)
  }

  async #readHinted(): Promise<void> {
    this.#reading = true
    try {
      while (this.#hinted.size && !this.#stopped) {
        const tasks = this.#takeHinted()
        // A folder full of new files is history, which the sweep imports with progress.
        if (tasks.length > 16) this.sweepSoon()
        const newest = tasks.slice(0, 16)
        if (!newest.length) continue
        this.#watchNewest(newest)
        await this.#pool.run('ingest', jobOf(newest, 'analysis'), { urgent: true })
        this.#set({})
      }
    } catch (error) {
      this.#pause(error)
      this.sweepSoon()
    } finally {
      this.#reading = false
    }
  }

  #watchNewest(newestFirst: Task[]): void {
    for (const { source } of newestFirst.slice(0, WATCHED_AT_ONCE).reverse()) {
      if (typeof source !== 'number') this.follow(source.folder, [source.path])
    }
  }

  /** Works in slices, so that requests are answered in between. */
  async #findBacklog(): Promise<Backlog | undefined> {
    const folders = [...this.#watches.keys()]
    const search = this.#informant?.findBacklog(folders) ?? findBacklog(this.#store, folders, 'analysis')
    let spent = 0
    for (let slice = performance.now(); !this.#stopped;) {
      const step = search.next()
      const ms = performance.now() - slice
      if (!step.done && ms < SWEEP.sliceMs) continue
      spent += ms
      if (step.done) {
        this.#lastSweep.ms = spent
        return step.value
      }
      await setImmediate()
      slice = performance.now()
    }
    return undefined
  }

  async #sweep(): Promise<void> {
    this.#sweeping = true
    this.#nextSweep = Infinity
    const started = performance.now()
    try {
      this.noticeRebuild()
      const rebuilds = this.#rebuilds
      const backlog = await this.#findBacklog()
      if (backlog) await this.#workOff(backlog, rebuilds)
      const ended = performance.now()
      if (!this.#stopped) this.#listener.swept()
      this.#lastSweep.ms += performance.now() - ended
    } catch (error) {
      this.#pause(error)
    }
    this.#lastSweep.end = performance.now()
    // An attempt that fails may fill the disk first, so long ones are not repeated at once.
    const rest =
      this.status.phase === 'paused'
        ? (this.#lastSweep.end - started) * SWEEP.soonFactor
        : this.#lastSweep.ms * SWEEP.restFactor
    const due = this.#lastSweep.end + Math.min(Math.max(rest, SWEEP.leastMs), SWEEP.mostMs)
    // Another sweep may have been asked for while this one ran.
    this.#nextSweep = Math.min(this.#nextSweep, due)
    this.#sweeping = false
  }

  async #workOff({ tasks, unreadable, gone }: Backlog, rebuilds: number): Promise<void> {
    // After a rebuild this backlog is no longer all that is left to do, so it must not report progress or an end.
    const report = (status: Partial<Status>): void => {
      this.noticeRebuild()
      this.#set(rebuilds === this.#rebuilds ? status : {})
    }
    const first = !this.#hasSwept
    this.#hasSwept = true
    const behind = first || this.status.incompleteUntil !== undefined
    const importing = weightOf(tasks) > IMPORT_BYTES || (behind && tasks.length > 0)
    if (importing) {
      const archived = tasks.filter(({ source }) => typeof source === 'number')
      const totalBytes = tasks.reduce((sum, task) => sum + task.bytes, 0)
      report({
        ...(this.status.phase !== 'paused' && { phase: 'importing', doneBytes: 0, totalBytes }),
        fromArchive: 2 * weightOf(archived) > weightOf(tasks),
        incompleteUntil: tasks[0]!.modified,
      })
    }
    const work = workOff(this.#pool, tasks, 'analysis', (doneBytes, totalBytes, incompleteUntil) =>
      this.#set(
        importing && rebuilds === this.#rebuilds
          ? { phase: 'importing', problems: [], doneBytes, totalBytes, incompleteUntil }
          : {},
      ),
    )
    if (first)
      for (const [{ id }, watch] of this.#watches)
        watch.follow(newestPaths(this.#store, id, WATCHED_AT_ONCE).reverse())
    this.#watchNewest(tasks)
    const denied = [...unreadable, ...(await work)]
    if (this.#stopped) return
    report({ incompleteUntil: undefined })
    if (gone.size) await this.#pool.run('noteGone', gone)
    if (!this.#stopped && isUpkeepDue(this.#store, readSettings(this.#store).retentionDays))
      await this.#pool.run('keepUp', { retention: true })
    report({
      fromArchive: undefined,
      phase: 'watching',
      problems: denied.slice(0, 20).map((problem) => ({ ...problem, message: explainUnreadable(problem) })),
    })
    // Commands check the imported files themselves, until a sweep has found them in order.
    if (importing) this.sweepSoon()
    if ((importing || first) && !this.#stopped) this.#pool.rest()
  }
}
