import { spawnSync } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { rowCodeOf } from '../../src/main/analysis/timeline/row-codes.ts'
import { Entries } from '../../src/main/queries/entries.ts'
import { autopsyOf } from '../../src/main/queries/session/autopsy.ts'
import { threadChart } from '../../src/main/queries/session/chart.ts'
import { sessionDetail } from '../../src/main/queries/session/detail.ts'
import { heaviestItems } from '../../src/main/queries/session/heaviest.ts'
import { locate } from '../../src/main/queries/session/locate.ts'
import { openThread } from '../../src/main/queries/session/open.ts'
import { conversationOutline } from '../../src/main/queries/session/outline.ts'
import { ofWindow, openPart } from '../../src/main/queries/session/part.ts'
import { conversationRows, rowOf } from '../../src/main/queries/session/rows.ts'
import { resumeCommand } from '../../src/main/queries/session/resume.ts'
import { scratchHome, synced } from '../support/history.ts'
import { session } from '../support/timeline.ts'

const opened = (...sessions) => synced(scratchHome(...sessions))

it('titles a session by its custom title, else the generated one, else its first real prompt', async () => {
  const start = (name) =>
    session({ name, version: '2.0.76' }).command('/clear').prompt('Fix the\ncart').reply('Done')
  const byLeaf = start('leaf')
  const elsewhere = session({ name: 'other' })
    .bookkeeping({ type: 'summary', summary: 'From another file', leafUuid: byLeaf.last })
    .prompt('Other')
  const all = [
    start('a'),
    start('b').title('Generated'),
    start('c').bookkeeping({ type: 'custom-title', customTitle: 'Mine' }).title('Generated'),
    byLeaf,
    elsewhere,
  ]
  const scope = await opened(...all)
  expect(all.map(({ id }) => sessionDetail(scope, id).title)).toEqual([
    'Fix the cart',
    'Generated',
    'Mine',
    'From another file',
    'Other',
  ])
})

it('ranks an item by its size times the calls that sent it again', async () => {
  const built = session().prompt('Go').read('early.ts', 3000)
  for (let call = 0; call < 20; call++) built.reply('Working')
  built.read('late.ts', 12_000).reply('a').reply('b')
  const [first, second] = heaviestItems(await opened(built), { id: built.id })
  expect(first).toMatchObject({
    text: '/home/dev/shop/early.ts',
    resends: 22,
    resentTokens: first.tokens * 22,
  })
  expect(second).toMatchObject({ text: '/home/dev/shop/late.ts', resends: 1 })
})

it('thins a long chart without losing a peak, and gives every call when zoomed', async () => {
  const built = session().prompt('Go')
  for (let call = 0; call < 1600; call++)
    built.grow(call === 777 ? 90_000 : call === 778 ? -90_000 : 0).reply('Step')
  const scope = await opened(built)
  const { points } = threadChart(scope, { id: built.id })
  expect(points.length).toBeLessThan(800)
  expect(points.toSorted((a, b) => b.context - a.context)[0].call).toBe(777)
  expect(threadChart(scope, { id: built.id }, 490, 509).points.map(({ call }) => call)).toEqual(
    Array.from({ length: 20 }, (_, n) => 490 + n),
  )
})

it('shows a huge session from its sketches and a few pages as it would from all its pages', async () => {
  const built = session().prompt('Go')
  for (let call = 1; call < 17_620; call++) {
    built.grow(((call * 7919) % 101) - 50).reply('Step')
    // These fall on the edges of pages, and between them.
    if (call % 2500 === 0 || call === 777) built.compact().prompt('Go on')
    // The user rewinds past the compaction at call 5000.
    if (call === 4990) built.prompt('Try one way')
    if (call === 5200) built.rewind(2).prompt('Try another way')
  }
  const scope = await opened(built)
  const whole = threadChart(scope, { id: built.id })
  expect(whole.drops.filter(({ item }) => item !== null)).toHaveLength(8)
  expect(whole).toEqual(threadChart(scope, { id: built.id }, 0, whole.calls))

  const address = { id: built.id }
  const all = openThread(scope, address)
  expect(conversationOutline(scope, address).codes).toBe(all.items.map(rowCodeOf).join(''))
  const sentBy = ({ items, residency }, call) =>
    items.filter((item) => item.call <= call && call < residency.leftAt(item)).map(({ n }) => n)
  for (const call of [0, 776, 2499, 2501, 4995, 5100, 7000, 17_618]) {
    const part = openPart(scope, address, ofWindow(call))
    expect(part.calls.length).toBeLessThan(all.calls.length / 2)
    expect(sentBy(part, call)).toEqual(sentBy(all, call))
    const item = all.items.find((each) => each.call === call)!
    expect(locate(scope, address, { record: item.record })).toMatchObject({ item: item.n, turn: item.turn })
    expect(conversationRows(scope, address, [item.n])).toEqual([rowOf(new Entries(scope.store), all, item)])
  }
  expect(all.items.some((item) => item.kind === 'compaction' && all.residency.isAbandoned(item))).toBe(true)
  expect(locate(scope, address, { record: 'no such record' })).toBeNull()
})

it('says what a compaction lost', async () => {
  const built = session().prompt('Fix the cart. Never push to main. Always use pnpm.').read('src/cart.ts')
  built
    .attach({
      type: 'nested_memory',
      path: '/home/dev/shop/src/CLAUDE.md',
      content: { content: 'No globals' },
    })
    .edit('src/cart.ts')
    .edit('src/tax.ts')
  built
    .compact('manual', 'Edited cart.ts. The user wants pnpm.', 'keep the cart')
    .prompt('Go on')
    .read('src/cart.ts')
    .reply('Done')
  const scope = await opened(built)
  expect(
    autopsyOf(scope, { id: built.id }, threadChart(scope, { id: built.id }).drops[0].item),
  ).toMatchObject({
    focus: 'keep the cart',
    summary: expect.stringContaining('Edited cart.ts'),
    lostInstructions: [{ said: 'Never push to main.' }],
    lostFiles: ['/home/dev/shop/src/tax.ts'],
    lostRules: ['/home/dev/shop/src/CLAUDE.md'],
    reread: [{ path: '/home/dev/shop/src/cart.ts' }],
  })
})

it('gives each subagent a thread, in its own file or inline, and says what it kept out', async () => {
  const modern = session()
    .prompt('Go')
    .subagent('Survey', (agent) => agent.read('a.ts', 30_000), 'It is in a.ts')
    .reply('Thanks')
  const old = session({ name: 'old', version: '1.0.40' })
    .prompt('Go')
    .respond([{ type: 'tool_use', id: 't1', name: 'Task', input: { description: 'Old survey' } }])
  const inline = session({ name: 'inline', id: old.id, start: old.time, envelope: { isSidechain: true } })
    .user('Look')
    .read('a.ts', 9000)
    .reply('Seen')
  old.records.push(...inline.records)
  old
    .pause(1)
    .user([{ type: 'tool_result', tool_use_id: 't1', content: 'Seen' }])
    .reply('Thanks')
  const scope = await opened(modern, old)
  const [agent] = sessionDetail(scope, modern.id).subagents
  expect(agent).toMatchObject({ type: 'Explore', description: 'Survey', calls: 2, item: 1 })
  expect(agent.keptOut / 1000).toBeCloseTo(30, 0)
  expect(sessionDetail(scope, old.id)).toMatchObject({
    calls: 2,
    subagents: [{ description: 'Old survey', calls: 2 }],
  })
})

it('links sessions that /clear or a fork joined, both ways', async () => {
  const first = session({ name: 'first' }).prompt('One').reply('Done')
  const cleared = session({ name: 'second', start: first.time + 5000 })
    .command('/clear')
    .prompt('Two')
    .reply('Done')
  const fork = session({ name: 'fork', start: first.time + 60_000 })
  fork.records.push(
    ...first.records.map((record) => ({ ...record, sessionId: fork.id, requestSessionId: first.id })),
  )
  const scope = await opened(first, cleared, fork.prompt('Three').reply('Done'))
  const links = ({ id }) => sessionDetail(scope, id).links.map((link) => [link.relation, link.id])
  expect(links(first)).toEqual([
    ['forked-to', fork.id],
    ['cleared-to', cleared.id],
  ])
  expect(links(cleared)).toEqual([['cleared-from', first.id]])
  expect(links(fork)).toEqual([['forked-from', first.id]])
})

it.skipIf(process.platform === 'win32')(
  'quotes the resume command so that a shell goes to the directory and runs nothing else',
  () => {
    const cwd = join(scratchHome().root, `it's $(echo x) "a\\b" \`id\`; 쇼핑`)
    mkdirSync(cwd)
    const { stdout } = spawnSync(
      'sh',
      ['-c', `claude() { printf '%s|%s' "$PWD" "$*"; }; ${resumeCommand('abc-1', cwd)}`],
      { encoding: 'utf8' },
    )
    expect(stdout).toBe(`${cwd}|--resume abc-1`)
    expect(resumeCommand('a; rm x', cwd)).toBeNull()
    expect(resumeCommand('a', "C:\\kim's")).toBe("Set-Location -LiteralPath 'C:\\kim''s'; claude --resume a")
  },
)
