import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

import { expect, it, vi } from 'vitest'
import { table } from '../../src/main/hosts/cli/table.ts'
import { scratchHome } from '../support/history.ts'
import { BIN } from '../support/home.ts'
import { session } from '../support/timeline.ts'

function looping() {
  const built = session({ id: 'aaaa1111' }).title('Fix cart total').prompt('The cart total is wrong')
  for (let attempt = 0; attempt < 5; attempt++)
    built
      .edit('cart.ts')
      .bash('npm test 2>&1 | tail', 'FAIL cart.test.ts > total\nTests  1 failed | 3 passed')
  return built.compact('auto').reply('Still failing')
}
const twoSessions = () =>
  scratchHome(
    looping(),
    session({ id: 'aaaa2222', cwd: '/srv/배송', start: '2026-12-08' })
      .prompt('알림을 고쳐 줘')
      .reply('고쳤습니다'),
  )

it('answers with the fields that scripts rely on', () => {
  const home = twoSessions()
  expect(home.json('sync')).toMatchObject({ files: 2, sessions: 2, skippedLines: 0 })
  expect(home.json('sessions', '--verdict', 'clear').sessions).toMatchObject([
    { id: 'aaaa1111', cwd: '/home/dev/shop', title: 'Fix cart total', verdict: { kind: 'clear' } },
  ])
  expect(home.json('sessions', '--project', '배송', '--since', '2026-12-08').sessions).toMatchObject([
    { id: 'aaaa2222' },
  ])
  const shown = home.json('show', 'aaaa1')
  expect(shown).toMatchObject({
    compactions: [{ trigger: 'auto' }],
    verdict: { kind: 'clear', record: expect.any(String) },
  })
  expect(shown.calls[0]).toMatchObject({
    messageId: expect.stringMatching(/^msg_/),
    context: expect.any(Number),
  })
  expect(shown.findings.find(({ kind }) => kind === 'failure-loop').records).toHaveLength(5)
  expect(home.json('usage', '--by', 'week').rows.map(({ key }) => key)).toEqual(['2026-W49', '2026-W50'])
  expect(home.json('search', '알림').hits).toMatchObject([
    { sessionId: 'aaaa2222', snippet: '알림을 고쳐 줘' },
  ])
  expect(home.json('failures').groups).toMatchObject([
    { signature: expect.stringContaining('total'), sessions: ['aaaa1111'], fix: null },
  ])
})

it('writes text for people, in either language and without colour in a pipe', () => {
  const home = twoSessions()
  expect(home.run(['show', 'aaaa1']).stdout).toMatch(/Should have cleared.*Failure loop/s)
  expect(home.run(['usage', '--by', 'model', '--lang', 'ko']).stdout).toMatch(/^모델 +비용.*Opus 5\.6.*합계/s)
  expect(home.run(['sessions']).stdout).not.toContain('\x1b')
})

it.each([
  [['frobnicate'], 2, '"frobnicate" is an unknown command'],
  [['usage', '--by', 'year'], 2, 'Allowed choices'],
  [['usage', '--since', 'yesterday'], 2, 'YYYY-MM-DD'],
  [['usage', '--tz', 'Seoul'], 2, 'not a time zone'],
  [['report', '--week', '2025-W53'], 2, 'has no week 53'],
  [['report', '--out', 'nowhere/week.md'], 1, 'nowhere does not exist'],
  [['report', '--out', 'claude'], 1, 'it is a folder'],
  [['show', 'aaaa'], 2, 'Several ids'],
  [['show', 'ffff'], 1, 'No session'],
  [['sessions', '--project', 'nope'], 1, 'No project'],
  [['sync', '--claude-dir', 'typo'], 2, 'does not exist'],
])('%j exits %i and names the cause', (args, status, cause) => {
  expect(twoSessions().run(args)).toMatchObject({
    status,
    stdout: '',
    stderr: expect.stringContaining(cause),
  })
})

it('writes a report in the format of its file name, and leaves no other file', () => {
  const home = twoSessions()
  expect(home.run(['report', '--week', '2026-W49', '--out', 'week.html']).status).toBe(0)
  expect(readFileSync(join(home.root, 'week.html'), 'utf8')).toMatch(/^<!doctype html>/)
  expect(readdirSync(home.root).sort()).toEqual(['claude', 'data', 'week.html'])
})

it('ends quietly when its reader goes away', async () => {
  const child = twoSessions().start(['sessions'])
  child.stdout.destroy()
  const errors = child.stderr.toArray()
  expect(await once(child, 'exit')).toEqual([0, null])
  expect((await errors).join('')).not.toMatch(/EPIPE|Error/)
})

it('fits a table to the terminal, counting Korean as two cells', () => {
  const columns = [
    { head: 'Title', flexible: true },
    { head: 'Cost', right: true },
    { head: 'Left out', optional: true },
  ]
  const lines = table(
    columns,
    [
      ['장바구니 합계가 수량을 무시하는 문제 수정', '$4.10', 'x'],
      ['Fix', '$12.00', 'y'],
    ],
    36,
  ).split('\n')
  expect(lines.map((line) => line.replace(/[가-힣]/g, '..').length)).toEqual([36, 36, 36])
})

it('keeps the demo apart from the history', () => {
  const home = twoSessions()
  expect(home.json('sessions', '--demo').sessions.length).toBeGreaterThan(40)
  expect(home.json('sessions').sessions).toHaveLength(2)
})

it.runIf(process.platform === 'linux')(
  'serves the browser, and says why, when there is no display',
  async () => {
    const child = scratchHome().start([])
    let said = ''
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (said += text))
    await vi.waitUntil(() => said.includes('http://127.0.0.1:'), { timeout: 30_000 })
    child.kill()
    expect(said).toContain('There is no display')
    expect(await once(child, 'exit')).toEqual([0, null])
  },
)

it.each(['20.20.2', '22.13.0', '23.5.0'])('stops with one line under Node %s', (version) => {
  const home = scratchHome()
  const pretend = `data:text/javascript,Object.defineProperty(process.versions,'node',{value:'${version}'})`
  const { status, stderr } = spawnSync(process.execPath, ['--import', pretend, BIN, '--version'], {
    env: home.env,
    encoding: 'utf8',
  })
  expect(status).toBe(1)
  expect(stderr).toMatch(/^tidemark: Node 22\.15 or later .* is needed.*\n$/)
})

it.each([
  ['usage', /zlib|child_process|worker_threads/],
  ['report', /child_process|worker_threads/],
])('loads none of the slow modules for a repeat of `%s`', (command, slow) => {
  const home = scratchHome(looping())
  home.json('sync')
  const listing = `data:text/javascript,import { registerHooks } from 'node:module';
    registerHooks({ resolve: (name, context, next) => (process.stderr.write(name + ' '), next(name, context)) })`
  const { stdout, stderr } = spawnSync(
    process.execPath,
    ['--import', listing, BIN, command, '--claude-dir', home.claudeDir, '--data-dir', home.dataDir],
    { env: home.env, encoding: 'utf8' },
  )
  expect(stdout).toContain('$')
  expect(stderr).toContain('node:fs')
  expect(stderr).not.toMatch(slow)
})
