import { createHash } from 'node:crypto'
import { cpSync, readFileSync, rmSync, statSync, truncateSync } from 'node:fs'
import { expect, test } from 'vitest'
import { filler } from '../../src/main/demo/session-builder.ts'
import { keepUp } from '../../src/main/engine/upkeep.ts'
import { healthOf } from '../../src/main/queries/health.ts'
import { checkDatabase } from '../../src/main/store/recovery/check.ts'
import { databaseIdentity, dataFile, setAsideDatabases } from '../../src/main/store/data-files.ts'
import { PAGE_BYTES } from '../../src/main/store/migrations.ts'
import { recover } from '../../src/main/store/recovery/recovery.ts'
import { writeSettings } from '../../src/main/store/settings.ts'
import { inDatabase, overwrite, wreckPage, wreckTable } from '../support/data-folder.ts'
import { scratchHome } from '../support/history.ts'
import type { Home } from '../support/home.ts'
import { afterCleanImport, afterSync, resultsOf } from '../support/results.ts'
import { caughtUp, EVENTUALLY, runningApp } from '../support/running-app.ts'
import { SERVE, served } from '../support/served.ts'
import { sized, STRESS_TIMEOUT } from '../support/stress.ts'
import { workday } from '../support/workday.ts'

const [purged, onDisk] = [workday('purged', { cwd: '/home/dev/old' }), workday('on disk')]
const databaseOf = (home: Home) => dataFile(home.dataDir, 'database')
const noise = (lines: number) =>
  Array.from({ length: lines }, (_, n) => createHash('sha256').update(`${n}`).digest('hex')).join('\n')

/** One session is on disk, and one is only in the archive. */
async function history({ backedUp }: { backedUp: boolean }) {
  const home = scratchHome(purged, onDisk)
  const expected = await afterSync(home, resultsOf)
  rmSync(`${home.claudeDir}/projects/-home-dev-old`, { recursive: true })
  await afterSync(home, ({ store }) => {
    writeSettings(store, { theme: 'dark' })
    if (backedUp) keepUp(store, { retention: false })
  })
  return { home, expected, path: databaseOf(home) }
}

/** SQLite does not notice this; only the chunk's own checksum does. */
function flipArchivedByte(path: string, session: string, chunk = 0) {
  const sql = `SELECT coalesce(bundle.data, own.data) FROM files JOIN archive own ON own.file = id
    LEFT JOIN archive bundle ON own.codec = 'bundled' AND (bundle.file, bundle.start) = (0, CAST(own.data AS INTEGER))
    WHERE session = ? AND name = '' ORDER BY own.start LIMIT 1 OFFSET ?`
  const data = inDatabase(path, (db) => db.prepare(sql).pluck().get(session, chunk) as Buffer)
  const bytes = readFileSync(path)
  // The unused part of a page may hold an old copy of the row.
  for (let at = 0; (at = bytes.indexOf(data.subarray(200, 232), at + 1)) > 0;)
    overwrite(path, at, Buffer.from([~data[200]!]))
}

/** The pages that are lost hold none of the archive, which could not be saved without a backup. */
function cutShort(path: string) {
  inDatabase(path, (db) => db.exec(`INSERT INTO checkpoints VALUES (0, '', zeroblob(${8 * PAGE_BYTES}))`))
  truncateSync(path, statSync(path).size - 3.5 * PAGE_BYTES)
}

const DAMAGE: [what: string, backedUp: boolean, harm: (path: string) => void][] = [
  ['a wrecked first page', false, (path) => wreckPage(path, 1)],
  ['a wrecked search index', true, (path) => wreckTable(path, 'words_data')],
  ['a file cut short', false, cutShort],
  ['a wrecked archive', true, (path) => wreckTable(path, 'archive')],
  ['a wrecked list of files', true, (path) => wreckTable(path, 'files')],
  ['one flipped byte', true, (path) => flipArchivedByte(path, purged.id)],
  [
    'a garbled setting',
    true,
    (path) => overwrite(path, readFileSync(path).indexOf('"dark"'), Buffer.from('?')),
  ],
  ['a file of no bytes', true, (path) => truncateSync(path)],
]

test.for(DAMAGE)('a command survives %s, and sets the database aside', async ([, backedUp, harm]) => {
  const { home, expected, path } = await history({ backedUp })
  harm(path)
  const damaged = readFileSync(path)

  const { status, stdout, stderr } = home.run(['search', 'cart', '--json'])
  const [setAside] = setAsideDatabases(home.dataDir)
  expect({ status, stderr }).toEqual({
    status: 0,
    stderr: expect.stringContaining(`set aside at ${setAside}`),
  })
  expect(JSON.parse(stdout).hits).toHaveLength(expected.hits[0]!.length)
  expect(readFileSync(setAside!).equals(damaged)).toBe(true)
  expect(await afterSync(home, resultsOf)).toEqual(expected)
  expect(await afterSync(home, ({ settings }) => settings.theme)).toBe('dark')
})

test('a database that is gone is made again from the backup, and the user is told what may be missing', async () => {
  const { home, expected, path } = await history({ backedUp: true })
  rmSync(path)
  expect(home.run(['sync']).stderr).toMatch(/was missing.*since the last backup may be missing/)
  expect(await afterSync(home, resultsOf)).toEqual(expected)
})

test('with a backup, no one wrecked page loses anything', STRESS_TIMEOUT, async () => {
  const { home, expected, path } = await history({ backedUp: true })
  for (let page = 1; page <= statSync(path).size / PAGE_BYTES; page += sized(4, 1)) {
    const copy = { ...home, dataDir: `${home.dataDir}-${page}` }
    cpSync(home.dataDir, copy.dataDir, { recursive: true })
    wreckPage(dataFile(copy.dataDir, 'database'), page)
    recover(copy.dataDir, databaseIdentity(copy.dataDir))
    expect(await afterSync(copy, resultsOf), `page ${page}`).toEqual(expected)
  }
})

test('without a backup, a bad chunk costs only its own lines, and the loss is reported', async () => {
  const session = workday('long')
  for (let turn = 0; turn < 30; turn++) session.prompt(`Turn ${turn}`).bash('cat log', noise(800))
  const home = scratchHome(session)
  await afterSync(home, () => rmSync(session.pathIn(home.claudeDir)))
  const [before] = (await afterSync(home, resultsOf)).sessions
  flipArchivedByte(databaseOf(home), session.id, 1)

  expect(home.run(['sync']).stderr).toContain('no longer on disk: 1')
  const [after] = (await afterSync(home, resultsOf)).sessions
  expect(before!.calls.length - after!.calls.length).toBeLessThan(12)
  expect(after!.calls.at(-1)!.messageId).toBe(before!.calls.at(-1)!.messageId)
  expect(home.json('doctor')).toMatchObject({
    check: { ok: true },
    recoveries: [{ savedFiles: 2, lostFiles: 1 }],
  })
})

test('without a backup, a bad bundle costs only those of its files that are gone from the disk', async () => {
  const { home, path } = await history({ backedUp: false })
  flipArchivedByte(path, purged.id)
  expect(recover(home.dataDir, databaseIdentity(home.dataDir))).toMatchObject({ lostFiles: 3 })
  expect(await afterSync(home, resultsOf)).toEqual(await afterCleanImport(scratchHome(onDisk), resultsOf))
})

test('a wrecked page of the archive costs only the bundles on it, and those beyond it are saved', async () => {
  const home = scratchHome()
  for (let bundle = 0; bundle < 12; bundle++) {
    for (let n = 0; n < 5; n++) workday(`session ${bundle} ${n}`).writeTo(home.claudeDir)
    await afterSync(home, () => {})
  }
  rmSync(`${home.claudeDir}/projects/-home-dev-shop`, { recursive: true })
  const [leaves, codecs] = inDatabase(databaseOf(home), (db) => [
    db.prepare(`SELECT pageno, ncell FROM dbstat WHERE name = 'archive' AND pagetype = 'leaf'`).raw().all(),
    db.prepare('SELECT codec FROM archive ORDER BY rowid').pluck().all(),
  ]) as [[number, number][], string[]]
  const [page, rows] = leaves[1]!
  const first = leaves[0]![1]
  // Each session has three files.
  const lostFiles = 15 * codecs.slice(first, first + rows).filter((codec) => codec === 'bundle').length
  expect(lostFiles).toBeGreaterThan(0)
  expect(codecs.slice(first + rows), 'rows beyond the page').toContain('bundle')
  wreckPage(databaseOf(home), page)
  expect(recover(home.dataDir, databaseIdentity(home.dataDir))).toMatchObject({
    savedFiles: 180 - lostFiles,
    lostFiles,
  })
})

test('damage that the workers meet in an import is survived', async () => {
  const { home, path } = await history({ backedUp: false })
  const large = Array.from({ length: 6 }, (_, n) => workday(`large ${n}`).read('big.ts', filler(250_000)))
  for (const session of large) session.writeTo(home.claudeDir)
  wreckTable(path, 'call_copies')
  expect(home.run(['sync']).stderr).toContain('No transcript is missing')
  expect(await afterSync(home, resultsOf)).toEqual(
    await afterCleanImport(scratchHome(purged, onDisk, ...large), resultsOf),
  )
})

test.for([
  ['a chunk', 150_000, 1],
  ['a bundle', 100, 3],
] as const)('doctor finds and repairs damage to %s that no query has met', async ([, tokens, files]) => {
  const { home, path } = await history({ backedUp: false })
  const harmed = workday('harmed').read('big.ts', tokens)
  harmed.writeTo(home.claudeDir)
  const expected = await afterSync(home, resultsOf)
  flipArchivedByte(path, harmed.id)
  expect(await afterSync(home, ({ store }) => checkDatabase(store).problems)).toEqual(
    Array(files).fill(expect.stringMatching(`${harmed.id}.* fails its checksum`)),
  )
  expect(home.run(['doctor']).stdout).toMatch(/sound[^]*set aside/)
  expect(await afterSync(home, resultsOf)).toEqual(expected)
})

test('the app recovers when it starts, and says so', async () => {
  const { home, expected, path } = await history({ backedUp: false })
  wreckPage(path, 1)
  const { api, engine } = await runningApp(home)
  expect(engine.ask(resultsOf)).toEqual(expected)
  expect((await api.maintenance.health()).recoveries).toMatchObject([{ savedFiles: 6, lostFiles: 0 }])
})

test.for(['a query', 'a check'])('the running app repairs damage that %s meets', async (finder) => {
  const { home, expected, path } = await history({ backedUp: true })
  flipArchivedByte(path, purged.id)
  const { api, engine } = await runningApp(home)
  if (finder === 'a query')
    await expect(api.history.search({ text: 'cart' })).rejects.toThrow('being repaired')
  else expect((await api.maintenance.checkDatabase()).ok).toBe(false)
  await caughtUp(engine)
  expect(engine.ask(resultsOf)).toEqual(expected)
  expect(await api.maintenance.checkDatabase()).toEqual({ ok: true, problems: [] })
  expect(engine.ask(healthOf).recoveries).toHaveLength(1)
})

test('a running host moves to the database that another host recovered', async () => {
  const { home, path } = await history({ backedUp: true })
  flipArchivedByte(path, purged.id)
  const { api } = await served(home.start(SERVE))
  expect(home.json('doctor').recoveries).toHaveLength(1)
  const added = workday('added')
  added.writeTo(home.claudeDir)

  const expected = await afterCleanImport(scratchHome(purged, onDisk, added), resultsOf)
  await expect
    .poll(() => api.history.usage({ by: 'session', most: 99 }), EVENTUALLY)
    .toMatchObject(expected.usage[2]!)
  expect(setAsideDatabases(home.dataDir)).toHaveLength(1)
  expect(await afterSync(home, resultsOf)).toEqual(expected)
})

const backedUpSessions = (home: Home) =>
  inDatabase(dataFile(home.dataDir, 'backup'), (db) =>
    db.prepare(`SELECT session FROM files WHERE name = '' ORDER BY modified`).pluck().all(),
  )

test('the backup holds all that the disk does not, and nothing else', async () => {
  const sessions = ['first', 'second', 'third'].map((name) => workday(name).bash('cat log', noise(3000)))
  const home = scratchHome(onDisk, ...sessions)
  expect(home.json('doctor').backup).toBeNull()
  sessions.forEach((session, n) => (n ? rmSync : truncateSync)(session.pathIn(home.claudeDir)))
  home.json('usage')
  expect(backedUpSessions(home).sort()).toEqual(sessions.map(({ id }) => id).sort())
})

test.for([1, 'files'] as const)(
  'a backup that is damaged at %s is made again, and the database is left alone',
  async (place) => {
    const { home } = await history({ backedUp: true })
    const backup = dataFile(home.dataDir, 'backup')
    if (place === 1) wreckPage(backup, place)
    else wreckTable(backup, place)
    await afterSync(home, ({ store }) => writeSettings(store, { theme: 'light' }))
    expect(home.run(['sync'])).toMatchObject({ status: 0, stderr: '' })
    expect(backedUpSessions(home)).toEqual([purged.id])
  },
)
