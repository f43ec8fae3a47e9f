import { mkdirSync, readdirSync, rmSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { crc32, zstdDecompressSync } from 'node:zlib'
import Database from 'better-sqlite3'
import { expect, test } from 'vitest'
import { databaseIdentity, dataFile } from '../../src/main/store/data-files.ts'
import { DERIVED_VERSION } from '../../src/main/store/derived/schema.ts'
import { migratePermanentTables, MIGRATIONS, PAGE_BYTES } from '../../src/main/store/migrations.ts'
import { recover } from '../../src/main/store/recovery/recovery.ts'
import { writeSettings } from '../../src/main/store/settings.ts'
import { opinionOf } from '../../src/main/store/opinions.ts'
import { Store } from '../../src/main/store/store.ts'
import { USER_TABLES } from '../../src/main/store/user-tables.ts'
import { contentsOf, inDatabase, wreckPage, wreckTable } from '../support/data-folder.ts'
import { scratchHome, synced } from '../support/history.ts'
import { inHome } from '../support/home.ts'
import { afterSync, resultsOf } from '../support/results.ts'
import { workday } from '../support/workday.ts'

const later = (step: string) => ({ migrations: [...MIGRATIONS, step], derived: DERIVED_VERSION })

const frozenBytes = (format: number) =>
  zstdDecompressSync(readFileSync(join(import.meta.dirname, `../fixtures/format-${format}.db.zst`)))

function thaw({ dataDir }: { dataDir: string }, format: number) {
  mkdirSync(dataDir)
  writeFileSync(dataFile(dataDir, 'database'), frozenBytes(format))
  return dataFile(dataDir, 'database')
}

test.for(MIGRATIONS.map((_, n) => n + 1))(
  'a frozen database of format %i opens with all that it held',
  async (format) => {
    const home = scratchHome()
    const [claudeDir, path] = [resolve('/frozen/claude'), thaw(home, format)]
    inDatabase(path, (db) => db.prepare('UPDATE folders SET path = ?').run(claudeDir))

    const { sessions, usage, hits, settings, dismissals, kept } = await afterSync(
      { ...home, claudeDir },
      (scope) => ({
        ...resultsOf(scope),
        settings: scope.settings,
        kept: [
          ...['stars', 'session_names'].map((table) => scope.store.value(`SELECT session FROM ${table}`)),
          opinionOf(scope.store, 'kept')?.handoff,
        ],
        dismissals: scope.store.tuples('SELECT * FROM dismissals'),
      }),
    )
    expect(sessions).toMatchObject([
      { id: 'kept', title: 'Cart of kept', compactions: [{ trigger: 'auto' }] },
    ])
    expect(sessions[0]!.calls).toHaveLength(13)
    expect(usage[0]!.total).toMatchObject({ calls: 15, input: 45 })
    expect(hits[1]).toHaveLength(1)
    expect([settings.weekStartDay, dismissals]).toEqual([3, [['kept', 'a finding']]])
    if (format >= 2) expect(kept).toEqual(['kept', 'kept', 'A plan'])
    expect(home.json('doctor', '--claude-dir', claudeDir)).toMatchObject({
      check: { ok: true },
      database: { format: MIGRATIONS.length },
      forgottenProjects: ['/home/dev/private'],
    })
  },
)

test.for(MIGRATIONS.map((_, n) => n + 1))('a damaged database of format %i gives all its files', (format) => {
  for (const harm of [(path: string) => wreckPage(path, 1), (path: string) => wreckTable(path, 'settings')]) {
    const home = scratchHome()
    harm(thaw(home, format))
    expect(recover(home.dataDir, databaseIdentity(home.dataDir))).toMatchObject({
      savedFiles: 3,
      lostFiles: 0,
    })
  }
})

// The last release of format 1 wrote this data folder, derived tables included, for `/frozen/alice/.claude`.
// It saw one transcript rewritten to a stub, one session forgotten, and then all of them deleted.
test.for(['its database', 'its backup alone'])(
  'a data folder of format 1 is upgraded in a new home, from %s',
  (from) => {
    const home = scratchHome()
    const frozen = join(import.meta.dirname, '../fixtures/format-1-folder')
    mkdirSync(home.dataDir)
    for (const name of readdirSync(frozen))
      writeFileSync(
        join(home.dataDir, name.replace('.zst', '')),
        zstdDecompressSync(readFileSync(join(frozen, name))),
      )
    if (from === 'its backup alone') rmSync(dataFile(home.dataDir, 'database'))
    workday('erased', { id: 'erased' }).writeTo(join(home.root, '.claude'))

    expect(inHome(home, home.root, 'usage').total).toMatchObject({ calls: 28, tokens: 483_159 })
    for (const [id, checksum] of [
      ['purged', 1132228633],
      ['stubbed', 571818349],
    ] as const) {
      const [path] = inHome(home, home.root, 'restore', id).written
      expect(path).toBe(join(home.root, '.claude/projects/-home-dev-shop', `${id}.jsonl`))
      expect(crc32(readFileSync(path))).toBe(checksum)
    }
    expect(inHome(home, home.root, 'doctor')).toMatchObject({
      check: { ok: true },
      database: { format: MIGRATIONS.length },
    })
  },
)

test.for(['sound', 'damaged'])(
  'a %s database with the large pages of format 1 gets pages of one block',
  (state) => {
    const home = scratchHome()
    const path = dataFile(home.dataDir, 'database')
    const bytes = frozenBytes(1)
    mkdirSync(home.dataDir)
    writeFileSync(path, state === 'damaged' ? bytes.fill(0, 0, PAGE_BYTES) : bytes)
    expect(home.json('doctor').database.sourceBytes).toBeGreaterThan(0)
    const layout = inDatabase(path, (db) =>
      db.prepare('SELECT * FROM pragma_page_size, pragma_journal_mode').raw().get(),
    )
    expect(layout).toEqual([PAGE_BYTES, 'wal'])
  },
)

test('pages that were in use during the upgrade are resized by the next run', () => {
  const home = scratchHome()
  const path = thaw(home, 1)
  const pageSize = (db) => db.pragma('page_size', { simple: true })
  inDatabase(path, (db) => {
    db.pragma('journal_mode = WAL')
    db.pragma('user_version')
    for (let run = 0; run < 2; run++) home.json('sync')
  })
  expect(inDatabase(path, pageSize)).toBeGreaterThan(PAGE_BYTES)
  home.json('sync')
  expect(inDatabase(path, pageSize)).toBe(PAGE_BYTES)
})

test('every permanent table is part of the archive, or is listed to be backed up, recovered and forgotten', () => {
  const db = new Database(':memory:')
  migratePermanentTables(db)
  const tables = db.prepare(`SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name`).pluck().all()
  const archive = ['archive', 'file_stamps', 'files', 'folders', 'meta', 'sqlite_sequence']
  expect(tables).toEqual([...archive, ...Object.keys(USER_TABLES)].sort())
})

test('a migration that fails leaves the old database whole', async () => {
  const home = scratchHome(workday('old'))
  const before = await afterSync(home, resultsOf)
  const bytes = readFileSync(dataFile(home.dataDir, 'database'))
  const failing = later('DROP TABLE archive; DELETE FROM files; SELECT * FROM nowhere')
  expect(() => new Store(home.dataDir, failing)).toThrow('is left as it was')
  expect(readFileSync(dataFile(home.dataDir, 'database')).equals(bytes)).toBe(true)
  expect(await afterSync(home, resultsOf)).toEqual(before)
})

test('a migration keeps a copy first, and stops an older host that is still running from writing', async () => {
  const home = scratchHome(workday('old'))
  const older = await synced(home)
  new Store(home.dataDir, later('ALTER TABLE files ADD COLUMN note TEXT')).close()
  const copy = inDatabase(dataFile(home.dataDir, 'beforeMigration'), (db) =>
    db.prepare('SELECT user_version, (SELECT count(*) FROM files) FROM pragma_user_version').raw().get(),
  )
  expect(copy).toEqual([MIGRATIONS.length, 3])
  expect(() => writeSettings(older.store, { theme: 'dark' })).toThrow('newer Tidemark')
})

test('an older host that is still running cannot read a bundle, which it would take for damage', () => {
  const home = scratchHome(workday('new'))
  const path = thaw(home, 2)
  inDatabase(path, (older) => {
    older.pragma('journal_mode = WAL')
    const chunks = older.prepare('SELECT data FROM chunks')
    home.json('sync')
    expect(() => chunks.all()).toThrow('no such table')
  })
})

test.for([
  ['format', later('CREATE TABLE more (x)')],
  ['analysis', { migrations: MIGRATIONS, derived: DERIVED_VERSION + 1 }],
] as const)('a database with a newer %s is refused untouched', async ([, versions]) => {
  const home = scratchHome(workday('first'))
  await afterSync(home, () => {})
  new Store(home.dataDir, versions).close()
  workday('second').writeTo(home.claudeDir)
  const before = contentsOf(home.dataDir)
  for (const command of ['doctor', 'serve'])
    expect(home.run([command])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Update Tidemark'),
    })
  expect(contentsOf(home.dataDir)).toEqual(before)
})
