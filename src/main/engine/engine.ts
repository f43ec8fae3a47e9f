import { EventEmitter } from 'node:events'
import { Calendar } from '../../shared/calendar.ts'
import type { Change, Status } from '../../shared/results/status.ts'
import type { Settings } from '../../shared/settings.ts'
import { scopeOf, type Choices, type Scope } from '../queries/scope.ts'
import { filesOfSession } from '../store/archive.ts'
import { reprice } from '../store/changes.ts'
import type { SessionRef } from '../store/sessions.ts'
import { readSettings, writeSettings } from '../store/settings.ts'
import { Store } from '../store/store.ts'
import { Follower, type FollowerOptions } from './follower.ts'
import { Pool } from './pool.ts'

const MOST_LISTED_CHANGES = 200

export interface EngineOptions extends Choices, FollowerOptions {
  dataDir: string
}

/** One history, kept live: its store, its workers, and word of every change, whichever host made it. */
export class Engine extends EventEmitter<{ change: [Change] }> {
  readonly store: Store
  readonly pool: Pool
  scope: Scope
  readonly #options: EngineOptions
  #follower: Follower
  #seen = { dataVersion: 0, revision: 0, sessions: 0, status: '' }

  constructor(options: EngineOptions) {
    super()
    this.#options = options
    this.store = new Store(options.dataDir)
    this.scope = scopeOf(this.store, options)
    this.pool = new Pool(options.dataDir)
    this.#follower = this.#follow()
  }

  get status(): Status {
    return this.#follower.status
  }

  /** Asks a question of one snapshot. */
  ask<Answer>(question: (scope: Scope) => Answer): Answer {
    return this.store.read(() => question(this.scope))
  }

  /** Makes appends to this session arrive at once. */
  watchSession({ id, folder }: SessionRef): void {
    const newest = filesOfSession(this.store, id, folder).sort(
      (a, b) => +!a.name - +!b.name || a.modified - b.modified,
    )
    this.#follower.follow(
      folder,
      newest.slice(-8).map(({ path }) => path),
    )
  }

  updateSettings(changes: Partial<Settings>): void {
    // Refuses an unknown zone before it is stored.
    if (changes.timeZone) new Calendar(changes.timeZone)
    this.store.write(() => {
      writeSettings(this.store, changes)
      if (changes.prices) reprice(this.store)
    })
    this.announce(true)
  }

  /** Tells listeners what changed since the last time. `written` says that this connection wrote. */
  announce(written = false): void {
    const { store } = this
    const seen = this.#seen
    const dataVersion = store.value<number>('PRAGMA data_version')!
    const status = JSON.stringify(this.status)
    if (!written && dataVersion === seen.dataVersion && status === seen.status) return

    const resettled = JSON.stringify(readSettings(store)) !== JSON.stringify(this.scope.settings)
    if (resettled) this.#applySettings()
    const [[revision, count], changed] = store.read(
      () =>
        [
          store.tuples<[number, number]>(
            'SELECT (SELECT coalesce(max(revision), 0) FROM sessions), (SELECT count(*) FROM sessions)',
          )[0]!,
          store.column<string>(
            'SELECT id FROM sessions WHERE revision > ? LIMIT ?',
            seen.revision,
            MOST_LISTED_CHANGES,
          ),
        ] as const,
    )
    const erased = count < seen.sessions || revision < seen.revision
    this.#seen = { dataVersion, revision, sessions: count, status }
    const all = resettled || erased || changed.length === MOST_LISTED_CHANGES
    if (all || changed.length || status !== seen.status)
      this.emit('change', { status: this.status, sessions: all ? 'all' : changed })
  }

  async close(): Promise<void> {
    await this.#follower.stop()
    await this.pool.close()
    this.store.close()
  }

  #follow(): Follower {
    return new Follower(this.store, this.pool, this.scope.folders, () => this.announce(), this.#options)
  }

  #applySettings(): void {
    const before = JSON.stringify(this.scope.folders)
    this.scope = scopeOf(this.store, this.#options)
    if (JSON.stringify(this.scope.folders) === before) return
    void this.#follower.stop()
    this.pool.cancelWaiting(new Error('The folders changed'))
    this.#follower = this.#follow()
  }
}
