import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { linksOf } from '../../src/main/queries/session/links.ts'
import { findSession } from '../../src/main/queries/sessions.ts'
import { showSession } from '../../src/main/queries/show.ts'
import { sliceOf } from '../../src/main/queries/slice.ts'
import { loadTimeline } from '../../src/main/queries/timeline.ts'
import { usageBy } from '../../src/main/queries/usage.ts'
import { catchUp } from '../../src/main/engine/import/catch-up.ts'
import { scratchHome, synced } from '../support/history.ts'
import { afterCleanImport, afterSync, resultsOf, usageOf } from '../support/results.ts'

const RANDOM_ID = 'chatcmpl-9f3Kq07ZxT41mbW8rLd2'

const user = (uuid, content = 'go') => ({ type: 'user', uuid, message: { content } })
const reply = (uuid, id, input_tokens, output_tokens = 100) => ({
  type: 'assistant',
  uuid,
  message: {
    id,
    model: 'claude-opus-4-6',
    usage: { input_tokens, output_tokens },
    content: [{ type: 'text', text: 'Done.' }],
  },
})
const turns = (name, id, contexts) =>
  contexts.flatMap((context, n) => [user(`${name}-u${n}`), reply(`${name}-a${n}`, id, context)])

const linesOf = (records, fields = {}) =>
  records.map(
    (record) =>
      `${JSON.stringify({ cwd: '/srv/a', timestamp: '2026-12-28T10:00:00Z', ...record, ...fields })}\n`,
  )
function write(claudeDir, name, records, fields = {}) {
  const path = join(claudeDir, 'projects', '-srv-a', `${name}.jsonl`)
  mkdirSync(join(path, '..'), { recursive: true })
  writeFileSync(path, linesOf(records, fields).join(''))
  return path
}
const bySession = (scope) =>
  Object.fromEntries(
    usageBy(scope, 'session', sliceOf(scope, {})).rows.map(({ key, calls, tokens }) => [
      key,
      [calls, tokens],
    ]),
  )

describe.each(['relay', 'msg_1', RANDOM_ID])('a gateway that calls every reply %s', (id) => {
  const contexts = [25_000, 30_000, 35_000]

  it('counts each reply of each session, and a copy only once', async () => {
    const home = scratchHome()
    write(home.claudeDir, 'a', turns('a', id, contexts))
    write(home.claudeDir, 'b', turns('b', id, contexts))
    write(home.claudeDir, 'fork', [...turns('a', id, contexts), ...turns('fork', id, [40_000])])
    const scope = await synced(home)
    expect(bySession(scope)).toEqual({ a: [3, 90_300], b: [3, 90_300], fork: [1, 40_100] })
    expect(showSession(scope, 'b').calls).toMatchObject(
      contexts.map((context) => ({ messageId: id, context })),
    )
  })

  it('counts sessions of one reply apart, also when one of them goes on', async () => {
    const home = scratchHome()
    const at = (n) => ({ timestamp: `2026-12-28T1${n}:00:00Z` })
    for (const [n, context] of contexts.entries())
      write(home.claudeDir, `s${n}`, turns(`s${n}`, id, [context]), at(n))
    write(home.claudeDir, 'z-copy', turns('s0', id, [25_000]), at(0))
    expect(await afterSync(home, bySession)).toEqual({ s0: [1, 25_100], s1: [1, 30_100], s2: [1, 35_100] })

    for (const n of [1, 2]) write(home.claudeDir, `s${n}`, turns(`s${n}`, id, [contexts[n], 40_000]), at(n))
    expect(await afterSync(home, bySession)).toEqual({ s0: [1, 25_100], s1: [2, 70_200], s2: [2, 75_200] })
  })

  it.each([
    'other parent fork',
    'parent other fork',
    'parent fork other',
    'fork other parent',
    'other fork parent',
  ])('counts the only reply of a parent once when its fork goes on, read as: %s', async (order) => {
    const home = scratchHome()
    const parent = turns('parent', id, [25_000])
    const records = {
      parent,
      fork: [...parent, ...turns('fork', id, [40_000])],
      other: turns('other', id, [30_000]),
    }
    for (const name of order.split(' ')) {
      write(
        home.claudeDir,
        name,
        records[name],
        name === 'other' ? { timestamp: '2026-12-28T09:00:00Z' } : {},
      )
      await afterSync(home, bySession)
    }
    const total = (scope) => usageBy(scope, 'session', sliceOf(scope, {})).total
    for (const read of [afterSync, afterCleanImport])
      expect(await read(home, total)).toMatchObject({ calls: 3, tokens: 95_300 })
  })

  it('gives the same results line by line, and when only usage is read', async () => {
    const home = scratchHome()
    write(home.claudeDir, 'a', turns('a', id, contexts))
    const path = write(home.claudeDir, 'b', [])
    for (const line of linesOf(turns('b', id, contexts))) {
      appendFileSync(path, line)
      await afterSync(home, () => {})
    }
    expect(await afterSync(home, resultsOf)).toEqual(await afterCleanImport(home, resultsOf))

    const scope = await synced(scratchHome())
    write(scope.folders[0].path, 'a', turns('a', id, contexts))
    await catchUp(scope.store, scope.folders, 'usage')
    expect(bySession(scope)).toEqual({ a: [3, 90_300] })
  })

  it('keeps together the lines of a reply whose parallel tools interleave', async () => {
    const home = scratchHome()
    write(home.claudeDir, 'a', turns('a', id, [25_000, 25_000, 30_000]))
    expect(bySession(await synced(home))).toEqual({ a: [2, 55_200] })
  })

  it("counts a subagent's reply once when a progress record repeats only its last line", async () => {
    const home = scratchHome()
    const own = [0, 1].flatMap((n) => [
      user(`u${n}`),
      reply(`text${n}`, id, 1000 + n),
      reply(`tool${n}`, id, 1000 + n),
    ])
    const echoed = own.filter(({ uuid }) => !uuid.startsWith('text'))
    write(home.claudeDir, 'a/subagents/agent-x', own, { isSidechain: true, agentId: 'x' })
    write(
      home.claudeDir,
      'a',
      echoed.map((message) => ({ type: 'progress', data: { agentId: 'x', message } })),
    )
    expect(bySession(await synced(home))).toEqual({ a: [2, 2201] })
  })
})

it.each([1, 9000, 60_000])(
  'takes the final usage of a reply whose first line estimates %i tokens',
  async (estimate) => {
    const start = [...turns('a', 'first', [20_000]), user('u', 'word '.repeat(4000))]
    const home = scratchHome()
    write(home.claudeDir, 'proxied', [
      ...start,
      reply('x', RANDOM_ID, estimate, 0),
      reply('y', RANDOM_ID, 26_000),
    ])
    const plain = scratchHome()
    write(plain.claudeDir, 'proxied', [
      ...start,
      reply('x', RANDOM_ID, 26_000),
      reply('y', RANDOM_ID, 26_000),
    ])
    const [scope, plainScope] = [await synced(home), await synced(plain)]
    const timelineOf = (of) => loadTimeline(of.store, findSession(of, 'proxied'))

    expect(bySession(scope)).toEqual({ proxied: [2, 46_200] })
    expect(timelineOf(scope).calls).toEqual(timelineOf(plainScope).calls)
  },
)

it('leaves the cost with the original of a background copy, and links the two', async () => {
  const home = scratchHome()
  const shared = turns('shared', RANDOM_ID, [20_000])
  write(home.claudeDir, 'a-copy', [...shared, ...turns('own', 'other', [21_000])], { sessionKind: 'bg' })
  write(home.claudeDir, 'original', shared)
  const scope = await synced(home)
  expect(bySession(scope)).toEqual({ 'a-copy': [1, 21_100], original: [1, 20_100] })
  expect(linksOf(scope.store, findSession(scope, 'a-copy'))).toMatchObject([
    { relation: 'forked-from', id: 'original' },
  ])
})

it('says how many calls the provider reported no usage for', async () => {
  const home = scratchHome()
  write(home.claudeDir, 'a', [user('u0'), reply('a0', 'one', 0, 0), user('u1'), reply('a1', 'two', 0, 0)])
  const scope = await synced(home)
  expect(showSession(scope, 'a').callsWithoutUsage).toBe(2)
  expect(usageBy(scope, 'day', sliceOf(scope, {})).total.callsWithoutUsage).toBe(2)
})

it('counts a call whose copies differ in seven folders as if only the chosen folders had been read', async () => {
  const home = scratchHome()
  const dirs = [5, 90, 5, 40, 100, 1, 40].map((output, n) => {
    const dir = join(home.root, `machine-${n}`)
    const timestamp = `2026-12-1${(n * 3) % 7}T10:00:00Z`
    write(dir, `s${n}`, [reply('line', RANDOM_ID, 1000, output)], { timestamp, sessionKind: n ? '' : 'bg' })
    return dir
  })
  await afterSync({ ...home, claudeDir: dirs }, usageOf)
  for (const bits of [127, 1, 32, 0b100001, 0b101101, 0b1100110, 0b1011000]) {
    const chosen = { ...home, claudeDir: dirs.filter((_, n) => bits & (1 << n)) }
    expect(await afterSync(chosen, bySession)).toEqual(await afterCleanImport(chosen, bySession))
  }
})
