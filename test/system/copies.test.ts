import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { SessionBuilder } from '../../src/main/demo/session-builder.ts'
import type { Scope } from '../../src/main/queries/scope.ts'
import { findSession } from '../../src/main/queries/sessions.ts'
import { showSession } from '../../src/main/queries/show.ts'
import { loadTimeline } from '../../src/main/queries/timeline.ts'
import { scratchHome } from '../support/history.ts'
import { afterCleanImport, afterSync, resultsOf, usageOf } from '../support/results.ts'
import { sized, STRESS_TIMEOUT } from '../support/stress.ts'
import { forkOf, workday } from '../support/workday.ts'

test.for(['named', 'old'] as const)(
  'a %s fork that arrives before its parent hands its history over',
  async (style) => {
    const parent = workday('parent')
    const fork = forkOf(parent, 'fork', style)
    const home = scratchHome(fork)
    await afterSync(home, resultsOf)
    parent.writeTo(home.claudeDir)

    expect(await afterSync(home, resultsOf)).toEqual(await afterCleanImport(home, resultsOf))
    const [ofParent, ofFork] = await afterSync(home, (scope) =>
      [parent, fork].map(({ id }) => showSession(scope, id)),
    )
    expect(ofParent!.findings.map(({ kind }) => kind)).toContain('failure-loop')
    expect(ofFork!.findings.map(({ kind }) => kind)).not.toContain('failure-loop')
    const bySession = (await afterSync(home, usageOf))[2]!
    expect(bySession.rows.find(({ key }) => key === fork.id)?.calls).toBe(1)
  },
)

test('results cover only the chosen folders, for every choice of them', async () => {
  const home = scratchHome()
  const dirs = ['laptop', 'desktop', 'server'].map((name) => join(home.root, name))
  const [laptop, desktop, server] = dirs as [string, string, string]
  const shared = workday('shared')
  shared.writeTo(laptop)
  shared.prompt('More on the cart').reply('Only the desktop has this.').writeTo(desktop)
  forkOf(shared, 'named fork', 'named').writeTo(server)
  workday('alone', { cwd: '/srv/api' }).writeTo(server)
  await afterSync({ ...home, claudeDir: dirs }, resultsOf)
  const choices = [1, 2, 3, 4, 5, 6, 7].map((bits) => ({
    ...home,
    claudeDir: dirs.filter((_, n) => bits & (1 << n)),
  }))
  for (const chosen of choices)
    expect(await afterSync(chosen, resultsOf), chosen.claudeDir.join()).toEqual(
      await afterCleanImport(chosen, resultsOf),
    )

  forkOf(shared, 'old fork', 'old').writeTo(laptop)
  await afterSync({ ...home, claudeDir: dirs }, resultsOf)
  for (const chosen of choices)
    expect(await afterSync(chosen, usageOf), chosen.claudeDir.join()).toEqual(
      await afterCleanImport(chosen, usageOf),
    )
})

test('a stale copy in another project folder adds nothing, and the archive does not grow by it', async () => {
  const session = workday('copied')
  const home = scratchHome(session)
  const path = session.pathIn(home.claudeDir)
  const stale = join(home.claudeDir, 'projects', 'elsewhere', `${session.id}.jsonl`)
  mkdirSync(dirname(stale))
  writeFileSync(stale, readFileSync(path))
  await afterSync(home, resultsOf)
  session.prompt('One more').reply('Yes.').writeTo(home.claudeDir)

  expect(await afterSync(home, resultsOf)).toEqual(await afterCleanImport(scratchHome(session), resultsOf))
  const archived = await afterSync(home, ({ store }) => store.value(`SELECT size FROM files WHERE name = ''`))
  expect(archived).toBe(readFileSync(path).length)
})

test('a file gives the same results while it is short, and once it has outgrown that', async () => {
  const session = workday('growing')
  const [brief, answer] = session.subagents[0]!.session.records
  for (const message of [brief, answer])
    session.add({ type: 'progress', parentToolUseID: 'toolu_nested', data: { agentId: 'nested', message } })
  // One id for every reply makes their keys depend on the lines before.
  const lines = () =>
    session
      .lines()
      .join('')
      .replaceAll(/"msg_\w+"/g, '"relay"')
  const home = scratchHome(new SessionBuilder({ id: session.id }))
  const look = (scope: Scope) => ({
    ...resultsOf(scope),
    nested: loadTimeline(scope.store, findSession(scope, session.id), 'nested').items,
  })
  const storedPages = []
  for (const grow of [0, 0, 300_000, 0]) {
    session.prompt('Once more, the cart').read('src/big.ts', 'x'.repeat(grow)).bash('npm test', 'FAIL', 1)
    writeFileSync(session.pathIn(home.claudeDir), lines())
    expect(await afterSync(home, look)).toEqual(await afterCleanImport(home, look))
    storedPages.push(await afterSync(home, ({ store }) => store.value('SELECT count(data) FROM pages')))
  }
  expect(storedPages).toEqual([0, 0, 2, 2])
})

test('a file of 1 MB has no stored pages until it grows, and gives the same results either way', async () => {
  const session = workday('resting').read('src/big.ts', 'x'.repeat(1_000_000))
  const home = scratchHome(session)
  const storedPages = () => afterSync(home, ({ store }) => store.value('SELECT count(data) FROM pages'))
  expect(await storedPages()).toBe(0)

  session.prompt('Once more, the cart').bash('npm test', 'FAIL', 1).writeTo(home.claudeDir)
  expect(await storedPages()).toBe(1)
  expect(await afterSync(home, resultsOf)).toEqual(await afterCleanImport(home, resultsOf))
})

test('a session of several pages gives the same results read in pieces', STRESS_TIMEOUT, async () => {
  const session = workday('long', {}, sized(100, 160))
  const home = scratchHome(new SessionBuilder({ id: session.id }))
  const bytes = Buffer.from(session.lines().join(''))
  const piece = Math.ceil(bytes.length / sized(5, 150))
  for (let at = 0; at < bytes.length; at += piece) {
    appendFileSync(session.pathIn(home.claudeDir), bytes.subarray(at, at + piece))
    await afterSync(home, () => {})
  }
  const results = await afterSync(home, resultsOf)
  expect(results.sessions[0]!.calls.length).toBeGreaterThan(1000)
  expect(results).toEqual(await afterCleanImport(home, resultsOf))
})
