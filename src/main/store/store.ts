import { chmodSync, closeSync, mkdirSync, openSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { Refusal } from '../../shared/refusal.ts'
import { DERIVED_TABLES, DERIVED_VERSION } from './derived-schema.ts'
import { MIGRATIONS } from './migrations.ts'

export const DATABASE_NAME = 'tidemark.db'
export const BEFORE_MIGRATION_NAME = 'before-migration.db'
/** Another host may be vacuuming a large database. */
const LOCK_WAIT_MS = 120_000

export interface Versions {
  migrations: string[]
  derived: number
}

/** Creates the file readable by its owner alone. SQLite gives its journals the same mode. */
export const createPrivate = (path: string): void => closeSync(openSync(path, 'a', 0o600))

/** One connection to the database. Any number of them, in any process, may write. */
export class Store {
  readonly dataDir: string
  readonly db: Database.Database
  readonly #versions: Versions
  readonly #statements = new Map<string, Database.Statement>()

  constructor(dataDir: string, versions: Versions = { migrations: MIGRATIONS, derived: DERIVED_VERSION }) {
    this.dataDir = dataDir
    this.#versions = versions
    mkdirSync(dataDir, { recursive: true, mode: 0o700 })
    const path = join(dataDir, DATABASE_NAME)
    createPrivate(path)
    this.db = new Database(path, { timeout: LOCK_WAIT_MS })
    try {
      if (!this.#isCurrent()) this.#upgrade()
      // Temporary files would put transcript text outside the data folder.
      this.db.exec(
        'PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 33554432',
      )
    } catch (error) {
      this.db.close()
      throw error
    }
  }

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
    return this.db.inTransaction ? work() : this.db.transaction(work).deferred()
  }

  /** Runs `work` in one immediate transaction, unless a newer program has upgraded the database meanwhile. */
  write<Result>(work: () => Result): Result {
    if (this.db.inTransaction) return work()
    return this.db
      .transaction(() => {
        this.#isCurrent()
        return work()
      })
      .immediate()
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
      const known = JSON.parse(this.meta<string>('derivedTables') ?? '[]') as string[]
      for (const table of new Set([...known, ...Object.keys(DERIVED_TABLES)])) {
        this.db.exec(`DROP TABLE IF EXISTS main."${table}"`)
      }
      for (const sql of Object.values(DERIVED_TABLES)) this.db.exec(sql)
      this.setMeta('derivedTables', JSON.stringify(Object.keys(DERIVED_TABLES)))
      this.setMeta('derivedVersion', this.#versions.derived)
    })
  }

  close(): void {
    this.db.close()
  }

  get #format(): number {
    return this.value<number>('PRAGMA user_version')!
  }

  get #derived(): number {
    return this.#format ? (this.meta<number>('derivedVersion') ?? 0) : 0
  }

  /** Refuses a database that a newer program wrote. */
  #isCurrent(): boolean {
    const { migrations, derived } = this.#versions
    const format = this.#format
    if (format > migrations.length || this.#derived > derived) {
      throw new Refusal(
        'state',
        `The database in ${this.dataDir} was written by a newer Tidemark and is left as it is. Update Tidemark to open it.`,
      )
    }
    return format === migrations.length && this.#derived === derived
  }

  #upgrade(): void {
    const { migrations, derived } = this.#versions
    if (this.#format === 0) {
      chmodSync(this.db.name, 0o600)
      this.db.exec('PRAGMA page_size = 16384')
    } else if (this.#format < migrations.length) {
      const backup = join(this.dataDir, BEFORE_MIGRATION_NAME)
      rmSync(backup, { force: true })
      createPrivate(backup)
      this.run('VACUUM INTO ?', backup)
    }
    this.db.exec('PRAGMA journal_mode = WAL')
    this.write(() => {
      // Read again under the lock: another host may have got here first.
      for (const step of migrations.slice(this.#format)) this.db.exec(step)
      this.db.exec(`PRAGMA user_version = ${migrations.length}`)
      if (this.#derived < derived) this.resetDerived()
    })
  }
}
