import { EventEmitter } from 'node:events'
import { Calendar } from '../../shared/calendar.ts'
import { UserError, type Texts } from '../../shared/user-error.ts'
import type { Change, Status } from '../../shared/results/status.ts'
import { DEFAULT_SETTINGS, type Settings } from '../../shared/settings.ts'
import { scopeOf, type Choices } from './open-scope.ts'
import type { Scope } from '../queries/scope.ts'
import { filesOfSession } from '../store/archive/archive.ts'
import { rememberedFolders } from '../store/archive/moved-folders.ts'
import { reprice } from './derive/derived-changes.ts'
import { explained, isDamage } from '../store/faults.ts'
import { peekSettings } from '../store/peek-settings.ts'
import { changesSince, type SessionRef } from '../store/derived/sessions.ts'
import { readSettings, writeSettings } from '../store/settings.ts'
import { Store } from '../store/store.ts'
import { chooseClaudeDirs } from '../tail/claude-dirs.ts'
import { Follower, type FollowerOptions } from './follower.ts'
import { canPass, Opener } from './opener.ts'
import { Pool } from './import/pool.ts'
import { Informant } from './informant.ts'
import { statusOf, unanalysedUntil } from './status.ts'
import { whenUnlocked } from './when-unlocked.ts'

const MOST_LISTED_CHANGES = 200
const NOTHING_SEEN = { dataVersion: 0, revision: 0, sessions: 0, status: '' }

const RECOVERING: Texts = {
  en: 'The database was damaged and is being repaired. Try again in a moment.',
  ko: '손상된 데이터베이스를 복구하고 있습니다. 잠시 후 다시 시도하세요.',
}
const OPENING: Texts = {
  en: 'The database is being prepared. Try again in a moment.',
  ko: '데이터베이스를 준비하고 있습니다. 잠시 후 다시 시도하세요.',
}
const INCOMPLETE: Texts = {
  en: 'Part of your history has not been read yet, so the totals would be too low. Try again when that is done.',
  ko: '아직 읽지 않은 기록이 있어 합계가 실제보다 적게 나옵니다. 모두 읽은 뒤에 다시 시도하세요.',
}

export interface EngineOptions extends Choices, FollowerOptions {
  dataDir: string
}

interface Running {
  scope: Scope
  pool: Pool
  informant: Informant | undefined
  follower: Follower
}

/**
 * Keeps one history up to date, and announces every change to it, whichever host made the change.
 *
 * Nothing here makes the thread wait. The engine exists before its database is open, and also while that is
 * upgraded or recovered. `status` and `settings` can always be read, and `scope`, `store` and `pool` then throw.
 */
export class Engine extends EventEmitter<{ change: [Change] }> {
  /** Settles when the database is open, or the first attempt to open it has failed. */
  opened = Promise.resolve()
  #options: EngineOptions
  readonly #opener: Opener
  #running: Running | undefined
  /** These two fields stand in for the status and the settings while the database is not open. */
  #held: Status = { ...statusOf('starting'), closed: true }
  #lastSettings = DEFAULT_SETTINGS
  /** This is set while the disk is too full to share the database. Each question then opens its own connection. */
  #unshared: { incompleteUntil?: number; scope?: Scope } | undefined
  #seen = NOTHING_SEEN
  #closed = false

  constructor(options: EngineOptions) {
    super()
    this.#options = options
    this.#opener = new Opener(options.dataDir, {
      open: (resizes) => this.#open(resizes),
      show: (status) => this.#hold(status),
    })
    try {
      this.#open(true)
    } catch (error) {
      if (!canPass(error)) throw explained(error, options.dataDir)
      this.#lastSettings = peekSettings(options.dataDir)
      this.opened = this.#opener.open()
    }
  }

  /** A recovery replaces the scope, its store and the pool, so do not keep any of them. */
  get scope(): Scope {
    return this.#running?.scope ?? this.#borrowScope()
  }

  get store(): Store {
    return this.scope.store
  }

  get pool(): Pool {
    if (!this.#running) throw this.#unavailable()
    return this.#running.pool
  }

  get dataDir(): string {
    return this.#options.dataDir
  }

  get settings(): Settings {
    return this.#running?.scope.settings ?? this.#lastSettings
  }

  get status(): Status {
    if (this.#running) return this.#running.follower.status
    return this.#unshared
      ? { ...this.#held, closed: false, incompleteUntil: this.#unshared.incompleteUntil }
      : this.#held
  }

  /** Asks a question of one snapshot. Afterwards `status` says whether that snapshot was complete. */
  ask<Answer>(question: (scope: Scope) => Answer): Answer {
    try {
      const { scope } = this
      return scope.store.read(() => {
        this.#running?.follower.noticeRebuild()
        return question(scope)
      })
    } catch (error) {
      throw isDamage(error) ? this.handle(error) : error
    }
  }

  /**
   * Refuses to answer while the history is incomplete. Exports use it, because a file cannot show that notice later.
   */
  askOfWhole<Answer>(question: (scope: Scope) => Answer): Answer {
    return this.ask((scope) => {
      if (this.status.incompleteUntil !== undefined) throw new UserError('state', INCOMPLETE)
      return question(scope)
    })
  }

  /** Starts a recovery if the error calls for one. Returns the error to show. */
  handle(error: unknown): unknown {
    if (!isDamage(error)) return explained(error, this.dataDir)
    void this.recover()
    return this.#unavailable()
  }

  /** Recovers the database, or moves to the one that has replaced it. Settles after the first attempt. */
  recover(): Promise<void> {
    const running = this.#running
    if (!running) return this.opened
    const { identity, isReplaced } = running.scope.store
    this.#held = { ...statusOf(isReplaced ? 'starting' : 'recovering'), closed: true }
    const stopped = this.#stop()
    this.emit('change', { status: this.status, sessions: [] })
    return (this.opened = stopped.then(() => this.#opener.open(identity)))
  }

  /** Tries again after the engine has given up opening the database. */
  retry(): Promise<void> {
    if (this.status.phase !== 'stopped') return this.opened
    this.#hold({ ...statusOf('starting'), closed: true })
    return (this.opened = this.#opener.open())
  }

  sweepSoon(): void {
    this.#running?.follower.sweepSoon()
  }

  /** Watches a session's files, so that its new lines show at once. */
  watchSession({ id, folder }: SessionRef): void {
    if (!this.#running) return
    const { pool, follower, scope } = this.#running
    pool.warmUp()
    const newest = filesOfSession(scope.store, id, folder).sort(
      (a, b) => +!a.name - +!b.name || a.modified - b.modified,
    )
    follower.follow(
      folder,
      newest.slice(-8).map(({ path }) => path),
    )
  }

  updateSettings(changes: Partial<Settings>): Promise<void> {
    return whenUnlocked(() => {
      // This refuses an unknown zone before it is stored.
      if (changes.timeZone) new Calendar(changes.timeZone)
      this.store.write(() => {
        writeSettings(this.store, changes)
        if (changes.prices) reprice(this.store)
      })
      this.announce(true)
      // The sweep also updates the backup and applies the retention limit.
      this.sweepSoon()
    })
  }

  /** Changes the folders or the time zone that the engine was started with, and checks the remembered folders again. */
  choose(choices: Partial<Choices> = {}): void {
    // This refuses an unknown zone before it is kept.
    if (choices.timeZone) new Calendar(choices.timeZone)
    this.#options = { ...this.#options, ...choices }
    if (this.#running) this.#applySettings(this.#running)
    this.announceAll()
  }

  /** Use this for a change that no session's revision shows. */
  announceAll(): void {
    this.emit('change', { status: this.status, sessions: 'all' })
  }

  /** Tells listeners what changed since the last time. `written` says that this connection wrote. */
  announce(written = false): void {
    if (!this.#running) return
    const { store } = this
    const seen = this.#seen
    const { dataVersion } = store
    if (dataVersion !== seen.dataVersion) this.#running.follower.noticeRebuild()
    const status = JSON.stringify(this.status)
    if (!written && dataVersion === seen.dataVersion && status === seen.status) return

    const resettled = JSON.stringify(readSettings(store)) !== JSON.stringify(this.settings)
    if (resettled) this.#applySettings(this.#running)
    const { revision, count, changed } = changesSince(store, seen.revision, MOST_LISTED_CHANGES)
    const erased = count < seen.sessions || revision < seen.revision
    this.#seen = { dataVersion, revision, sessions: count, status }
    const all = resettled || erased || changed.length === MOST_LISTED_CHANGES
    if (all || changed.length || status !== seen.status)
      this.emit('change', { status: this.status, sessions: all ? 'all' : changed })
  }

  async close(): Promise<void> {
    this.#closed = true
    await Promise.all([this.#opener.stop(), this.#stop()])
    await this.opened
  }

  #connect(resizes = false): Scope {
    const store = new Store(this.dataDir, { neverWaits: true, resizes })
    try {
      return scopeOf(store, this.#options)
    } catch (error) {
      store.close()
      throw error
    }
  }

  #open(resizes: boolean): void {
    const scope = this.#connect(resizes)
    const { store, folders } = scope
    try {
      const incompleteUntil = unanalysedUntil(store, folders)
      this.#unshared = store.cannotShare && { incompleteUntil }
      if (store.cannotShare) throw store.cannotShare
      const pool = new Pool(store)
      const informant = this.#options.watchEvents === false ? undefined : Informant.start(store)
      const parts = { scope, pool, informant }
      this.#running = { ...parts, follower: this.#follow(parts, incompleteUntil) }
    } catch (error) {
      store.close()
      throw error
    }
    this.#seen = NOTHING_SEEN
    this.announceAll()
  }

  /** The connection locks other hosts out, so it is closed again as soon as this request is answered. */
  #borrowScope(): Scope {
    const unshared = this.#unshared
    if (!unshared || this.#closed) throw this.#unavailable()
    if (!unshared.scope) {
      const { store } = (unshared.scope = this.#connect())
      setImmediate(() => {
        store.close()
        unshared.scope = undefined
      })
    }
    return unshared.scope
  }

  async #stop(): Promise<void> {
    if (!this.#running) return
    const { scope, pool, informant, follower } = this.#running
    informant?.close()
    this.#lastSettings = scope.settings
    this.#running = undefined
    await Promise.all([follower.stop(), pool.close(this.#unavailable())])
    scope.store.close()
  }

  #follow({ scope, pool, informant }: Omit<Running, 'follower'>, incompleteUntil?: number): Follower {
    const listener = {
      changed: () => this.announce(),
      damaged: () => void this.recover(),
      swept: () => this.#followNewFolders(),
    }
    return new Follower(scope.store, pool, scope.folders, listener, {
      ...this.#options,
      incompleteUntil,
      informant,
    })
  }

  #hold(status: Status): void {
    if (JSON.stringify(status) === JSON.stringify(this.#held)) return
    if (status.phase !== 'paused') this.#unshared = undefined
    this.#held = status
    this.emit('change', { status: this.status, sessions: [] })
  }

  #unavailable(): UserError {
    const { phase, problems } = this.#held
    return new UserError('state', problems[0]?.texts ?? (phase === 'recovering' ? RECOVERING : OPENING))
  }

  /** Cowork makes a new Claude folder for each task, and the hook can note a folder at any time. */
  #followNewFolders(): void {
    if (!this.#running) return
    const followed = new Set(this.#running.scope.folders.map(({ path }) => path))
    const { claudeDirs, withRemembered } = this.#options
    const remembered = withRemembered ? rememberedFolders(this.store) : []
    const wanted = chooseClaudeDirs(claudeDirs, [...this.settings.claudeDirs, ...remembered])
    if (wanted.some((path) => !followed.has(path))) this.#applySettings(this.#running)
  }

  #applySettings(running: Running): void {
    const before = JSON.stringify(running.scope.folders)
    const scope = (running.scope = scopeOf(running.scope.store, this.#options))
    if (JSON.stringify(scope.folders) === before) return
    void running.follower.stop()
    running.pool.cancelWaiting(new Error('The folders changed'))
    running.follower = this.#follow(running, unanalysedUntil(scope.store, scope.folders))
  }
}
