import { chmodSync, mkdirSync, renameSync, rmSync } from 'node:fs'
import Database from 'better-sqlite3'
import { codeOf, messageOf, UserError } from '../../shared/user-error.ts'
import { fromJson } from './codec.ts'
import { createPrivate, databaseIdentity, dataFile, hadDatabase } from './data-files.ts'
import { DERIVED_TABLES, DERIVED_VERSION, WEIGHTS_HASH } from './derived/schema.ts'
import { Damaged, isBusy, isFull, Outdated } from './faults.ts'
import { exclusively } from './lock.ts'
import { MIGRATIONS, PAGE_BYTES } from './migrations.ts'
import { vacuum } from './vacuum.ts'

/** The wait is long, because another host may be vacuuming a large database. */
export const LOCK_WAIT_MS = 120_000
const RETRY_MS = 2
/** Each checkpoint waits for the disk and writes the index pages again, so an import should make few of them. */
const LOG_BYTES = 32 * 1024 * 1024

/**
 * Connections share a database through a file of 32 kB, for which a full disk has no room.
 * In SQLite's exclusive mode that file is not needed, so the history can still be read.
 */
function connect(path: string, timeout: number): { db: Database.Database; cannotShare?: Error } {
  const open = (lockingMode: string): Database.Database => {
    const db = new Database(path, { timeout, fileMustExist: true })
    try {
      return db.exec(`PRAGMA locking_mode = ${lockingMode}; PRAGMA user_version`)
    } catch (error) {
      db.close()
      throw error
    }
  }
  try {
    return { db: open('NORMAL') }
  } catch (error) {
    if (!isFull(error)) throw error
    return { db: open('EXCLUSIVE'), cannotShare: error as Error }
  }
}

export interface Versions {
  migrations: string[]
  derived: number
}

export interface StoreOptions extends Partial<Versions> {
  /**
   * Set this on a thread that answers the user. A lock then throws SQLITE_BUSY at once, and a needed upgrade throws
   * `Outdated`.
   */
  neverWaits?: boolean
  /** Called before an upgrade, which can take a while. */
  onUpgrade?: () => void
  /** Tries again to resize the pages, if the upgrade could not. A host sets it for its first connection. */
  resizes?: boolean
  /** The size of SQLite's cache of pages. */
  cacheKb?: number
}

/** One connection to the database. Any number of them, in any process, may write. */
export class Store {
  readonly dataDir: string
  readonly db: Database.Database
  /** Identifies the file that was opened. */
  readonly identity: string
  /** This is the first run. */
  readonly isNew: boolean
  /** The fault that keeps this connection from sharing the database. It locks all others out until it is closed. */
  readonly cannotShare: Error | undefined
  readonly #versions: Versions
  readonly #waitMs: number
  #inTransaction: Database.Transaction<(work: () => unknown) => unknown> | undefined
  readonly #statements = new Map<string, Database.Statement>()

  constructor(
    dataDir: string,
    {
      migrations = MIGRATIONS,
      derived = DERIVED_VERSION,
      neverWaits,
      onUpgrade,
      resizes,
      cacheKb,
    }: StoreOptions = {},
  ) {
    this.dataDir = dataDir
    this.#versions = { migrations, derived }
    this.#waitMs = neverWaits ? 0 : LOCK_WAIT_MS
    mkdirSync(dataDir, { recursive: true, mode: 0o700 })
    const path = dataFile(dataDir, 'database')
    const found = databaseIdentity(dataDir)
    this.isNew = !found
    if (!found && hadDatabase(dataDir)) throw new Damaged('it is missing')
    if (!found) createPrivate(path)
    this.identity = found || databaseIdentity(dataDir)
    ;({ db: this.db, cannotShare: this.cannotShare } = connect(path, this.#waitMs))
    try {
      if (!this.#isCurrent() || this.value('PRAGMA journal_mode') !== 'wal') this.#upgrade(onUpgrade)
      else if (resizes && !this.cannotShare && this.value('PRAGMA page_size') !== PAGE_BYTES)
        this.#resizeLate()
      // Temporary files would put transcript text outside the data folder.
      this.db.exec(`PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY;
        PRAGMA journal_size_limit = ${LOG_BYTES}; PRAGMA wal_autocheckpoint = ${LOG_BYTES / PAGE_BYTES}`)
      if (cacheKb) this.db.exec(`PRAGMA cache_size = -${cacheKb}`)
    } catch (error) {
      this.db.close()
      throw error
    }
  }

  /** This connection's file was deleted, or a recovery by any host has set it aside. */
  get isReplaced(): boolean {
    try {
      return databaseIdentity(this.dataDir) !== this.identity
    } catch {
      // The folder cannot be read just now. That does not mean that the file was replaced.
      return false
    }
  }

  /** Changes whenever another connection commits. */
  get dataVersion(): number {
    return this.value<number>('PRAGMA data_version')!
  }

  /** How often the derived tables were dropped. Results are incomplete after a change, until the next catch-up ends. */
  get rebuilds(): number {
    return this.meta<number>('rebuilds') ?? 0
  }

  /** One wrapper serves all transactions, because making it takes longer than a short one. */
  get #transaction(): Database.Transaction<(work: () => unknown) => unknown> {
    return (this.#inTransaction ??= this.db.transaction((work: () => unknown) => work()))
  }

  /**
   * SQLite prepares a statement again at every run if it sorts, groups or takes a minimum and also has `column = ?`.
   * That takes ten times as long as a look-up, so such statements that run for every file have `column = +?`.
   */
  #statement(sql: string): Database.Statement {
    let statement = this.#statements.get(sql)
    if (!statement) this.#statements.set(sql, (statement = this.db.prepare(sql)))
    return statement
  }

  run(sql: string, ...values: unknown[]): Database.RunResult {
    return this.#statement(sql).run(...values)
  }

  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.#statement(sql).get(...values) as Row | undefined
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.#statement(sql).all(...values) as Row[]
  }

  /** The first column of every row. */
  column<Value>(sql: string, ...values: unknown[]): Value[] {
    return this.#statement(sql)
      .pluck()
      .all(...values) as Value[]
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...values: unknown[]): Value | undefined {
    return this.#statement(sql)
      .pluck()
      .get(...values) as Value | undefined
  }

  /** Rows as arrays, which are much cheaper to make than objects. */
  tuples<Row extends unknown[]>(sql: string, ...values: unknown[]): Row[] {
    return this.#statement(sql)
      .raw()
      .all(...values) as Row[]
  }

  /** Runs `work` on one snapshot of the database. */
  read<Result>(work: () => Result): Result {
    return this.db.inTransaction ? work() : (this.#transaction.deferred(work) as Result)
  }

  /** Runs `work` in one immediate transaction, unless a newer program has upgraded the database meanwhile. */
  write<Result>(work: () => Result): Result {
    if (this.db.inTransaction) return work()
    let hasLock = false
    const locked = (): Result => {
      hasLock = true
      this.#letSqliteWait(this.#waitMs)
      if (this.isReplaced) throw new Damaged('it was replaced')
      this.#isCurrent()
      return work()
    }
    // SQLite's own waiting sleeps up to 100 ms at a time, so a worker would sit idle long after the lock is free.
    this.#letSqliteWait(0)
    try {
      return this.#untilFree(
        () => this.#transaction.immediate(locked) as Result,
        () => !hasLock,
      )
    } finally {
      if (!hasLock) this.#letSqliteWait(this.#waitMs)
    }
  }

  meta<Value>(key: string): Value | undefined {
    return this.value<Value>('SELECT value FROM meta WHERE key = ?', key)
  }

  setMeta(key: string, value: string | number): void {
    this.run('INSERT OR REPLACE INTO meta VALUES (?, ?)', key, value)
  }

  /** Drops every derived table. The next catch-up makes them again from the archive. */
  resetDerived(): void {
    this.write(() => {
      const known = fromJson<string[]>(this.meta<string>('derivedTables') ?? '[]')
      for (const table of new Set([...known, ...Object.keys(DERIVED_TABLES)])) {
        this.db.exec(`DROP TABLE IF EXISTS main."${table}"`)
      }
      for (const sql of Object.values(DERIVED_TABLES)) this.db.exec(sql)
      this.setMeta('derivedTables', JSON.stringify(Object.keys(DERIVED_TABLES)))
      this.setMeta('derivedVersion', this.#versions.derived)
      this.setMeta('weightsHash', WEIGHTS_HASH)
      this.setMeta('rebuilds', this.rebuilds + 1)
    })
  }

  close(): void {
    this.db.close()
  }

  get #format(): number {
    return this.value<number>('PRAGMA user_version')!
  }

  /** Tables of this version that were made with other models count as older. */
  get #derived(): number {
    const stored = this.#format ? (this.meta<number>('derivedVersion') ?? 0) : 0
    return stored === this.#versions.derived && this.meta('weightsHash') !== WEIGHTS_HASH ? 0 : stored
  }

  /** Refuses a database that a newer program wrote. */
  #isCurrent(): boolean {
    const { migrations, derived } = this.#versions
    const format = this.#format
    if (format > migrations.length || this.#derived > derived) {
      throw new UserError('state', {
        en: `The database in ${this.dataDir} was written by a newer Tidemark and is left as it is. Update Tidemark to open it.`,
        ko: `${this.dataDir} 폴더의 데이터베이스는 더 새로운 버전의 Tidemark가 기록한 것이어서 그대로 두었습니다. Tidemark를 업데이트하세요.`,
      })
    }
    return format === migrations.length && this.#derived === derived
  }

  #copyBeforeMigration(): void {
    const copy = dataFile(this.dataDir, 'beforeMigration')
    const draft = `${copy}.draft`
    rmSync(draft, { force: true })
    createPrivate(draft)
    try {
      this.run('VACUUM INTO ?', draft)
      renameSync(draft, copy)
    } finally {
      // A copy that failed on a full disk is deleted, so that it does not keep the disk full.
      rmSync(draft, { force: true })
    }
  }

  #migrate(): void {
    const { migrations, derived } = this.#versions
    this.write(() => {
      // The format is read again under the lock, because another host may have upgraded it first.
      for (const step of migrations.slice(this.#format)) this.db.exec(step)
      this.db.exec(`PRAGMA user_version = ${migrations.length}`)
      if (this.#derived < derived) this.resetDerived()
    })
  }

  #letSqliteWait(ms: number): void {
    this.db.exec(`PRAGMA busy_timeout = ${ms}`)
  }

  /** Runs `attempt` again and again while another connection holds a lock that it needs. */
  #untilFree<Result>(attempt: () => Result, mayRepeat = (): boolean => true): Result {
    for (const until = Date.now() + this.#waitMs; ;) {
      try {
        return attempt()
      } catch (error) {
        if (!isBusy(error) || !mayRepeat() || Date.now() >= until) throw error
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS)
      }
    }
  }

  /** SQLite does not wait for the lock that this needs, and two first runs may start together. */
  #useLog(): void {
    this.#untilFree(() => this.db.exec('PRAGMA journal_mode = WAL'))
  }

  /**
   * Format 1 had larger pages. Changing them needs the database to itself, and room for a copy.
   * Without either it stays as it is, which works too, and the next host that starts tries again.
   */
  #resizePages(): void {
    if (this.value('PRAGMA page_size') === PAGE_BYTES) return
    try {
      this.db.exec(`PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE; PRAGMA page_size = ${PAGE_BYTES}`)
      vacuum(this.db)
    } catch (error) {
      if (!isBusy(error) && !isFull(error)) throw error
    } finally {
      this.#letSqliteWait(this.#waitMs)
    }
  }

  #resizeLate(): void {
    if (!this.#waitMs) throw new Outdated('The database needs smaller pages')
    exclusively(this.dataDir, () => {
      this.#resizePages()
      this.#useLog()
    })
  }

  #upgrade(onUpgrade?: () => void): void {
    const { migrations } = this.#versions
    if (this.#format === 0) {
      if (hadDatabase(this.dataDir) && this.#format === 0) throw new Damaged('it is empty')
      chmodSync(this.db.name, 0o600)
      this.db.exec(`PRAGMA page_size = ${PAGE_BYTES}`)
      this.#useLog()
      return this.#migrate()
    }
    if (!this.#waitMs) throw new Outdated('The database needs an upgrade')
    onUpgrade?.()
    exclusively(this.dataDir, () => {
      if (this.#format < migrations.length) this.#copyBeforeMigration()
      try {
        this.#migrate()
      } catch (error) {
        if (!/^SQLITE_(?:ERROR|CONSTRAINT)/.test(codeOf(error))) throw error
        throw new UserError('state', {
          en: `The database in ${this.dataDir} could not be upgraded (${messageOf(error)}) and is left as it was. The Tidemark that wrote it still opens it.`,
          ko: `${this.dataDir} 폴더의 데이터베이스를 업그레이드하지 못해(${messageOf(error)}) 그대로 두었습니다. 이전 버전의 Tidemark로는 계속 열 수 있습니다.`,
        })
      }
      this.#resizePages()
      this.#useLog()
    })
  }
}
