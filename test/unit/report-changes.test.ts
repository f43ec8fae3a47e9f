import { describe, expect, it } from 'vitest'
import type { SessionBuilder } from '../../src/main/demo/session-builder.ts'
import { weekReport } from '../../src/main/queries/report/week.ts'
import { exportReport } from '../../src/main/report/export.ts'
import { scratchHome, synced } from '../support/history.ts'
import { session } from '../support/timeline.ts'
import { busy } from './signs.ts'

const NOW = Date.parse('2027-01-20T12:00:00Z')
let serial = 0

const small = (start: string) =>
  session({ name: `${serial++}`, start })
    .prompt('Work')
    .edit('a.ts')
    .commit('Work')
    .reply('Done.')
const large = (start: string) => small(start).grow(400_000).reply('Done.')
const keptAfterCommit = (start: string) => busy(large(start).prompt('Yes, go on.'), 30)
function resumedOften(start: string, times: number) {
  const built = large(start)
  for (let pause = 0; pause < times; pause++) built.pause(90).prompt('Yes, go on.').reply('Done.')
  return built
}
const many = (count: number, make: (start: string) => SessionBuilder, start: string) =>
  Array.from({ length: count }, () => make(start))

const reportOf = async (sessions: SessionBuilder[], week: string) =>
  weekReport(await synced(scratchHome(...sessions)), { week }, NOW)

describe('the changes', () => {
  it('are ranked by saving: one session that rewrote its cache outweighs a more frequent habit', async () => {
    const costly = resumedOften('2026-12-01', 10)
    const report = await reportOf(
      [costly, ...many(3, keptAfterCommit, '2026-12-02'), small('2026-12-03')],
      '2026-W49',
    )
    expect(report.changes).toMatchObject([
      { habit: 'pauses', sessions: 1, costliest: { sessionId: costly.id } },
      { habit: 'breaks', sessions: 3, times: 3 },
    ])
    for (const format of ['md', 'html'] as const) {
      const { text } = await exportReport(report, format, 'en')
      const order = [
        'made 5 commits',
        'Compact before you step away',
        costly.id.slice(0, 8),
        '/compact Keep the goal',
        'Week by week',
        'Made by Tidemark',
        'Lines that carry usage',
      ]
      const places = order.map((words) => text.indexOf(words))
      expect(places).toEqual(places.filter((place) => place > 0).sort((a, b) => a - b))
    }
  })

  it('give the cause and its figures where the verdict has no point', async () => {
    const built = small('2026-12-01').grow(70_000).reply('Done.')
    for (let pause = 0; pause < 4; pause++) built.pause(90).prompt('Yes, go on.').reply('Done.')
    const { text } = await exportReport(await reportOf([built], '2026-W49'), 'md', 'en')
    expect(text).toMatch(/After 4 pauses that outlasted the cache, \S*\d+k tokens were paid for again/)
  })

  it('name their costliest session by its title, only with details and never by a raw prompt', async () => {
    const textOf = async (built: SessionBuilder, details: boolean) => {
      const report = weekReport(await synced(scratchHome(built)), { week: '2026-W49', details }, NOW)
      const { changes } = JSON.parse((await exportReport(report, 'json', 'en')).text)
      return `${changes[0].costliest.title} ${(await exportReport(report, 'md', 'en')).text}`
    }
    const titled = resumedOften('2026-12-01', 3).title('Tax tables')
    expect(await textOf(titled, true)).toContain('“Tax tables” (shop)')
    expect(await textOf(titled, false)).not.toContain('Tax tables')
    expect(await textOf(resumedOften('2026-12-01', 3), true)).not.toContain('Work')
  })

  it('are none in a calm week, which has no session worth a look either', async () => {
    const report = await reportOf(many(3, small, '2026-12-01'), '2026-W49')
    expect(report).toMatchObject({ changes: [], habits: [], sessions: [], projects: [{ commits: 3 }] })
    expect((await exportReport(report, 'csv', 'en')).text).toMatch(/,Commits\r\n2026-12-01,shop,.*,3\r\n$/)
  })
})

it("gives a week only its own part of a session's peak and verdict", async () => {
  const built = keptAfterCommit('2026-12-01')
    .compact('manual')
    .pause(7 * 24 * 60)
    .prompt('Yes, go on.')
    .reply('Done.')
  const [first, second] = await Promise.all(['2026-W49', '2026-W50'].map((week) => reportOf([built], week)))
  expect(first!.sessions).toMatchObject([{ verdict: { kind: 'compact' }, peak: expect.closeTo(420_000, -5) }])
  expect(second).toMatchObject({ sessions: [], changes: [], health: { sessions: 1, avoidableUsd: 0 } })
  expect(second!.health.highestPeak).toBeLessThan(60_000)
})

it('counts a pull request once, in the week in which a session first linked it', async () => {
  const linking = (start: string, ...numbers: number[]) =>
    numbers.reduce(
      (built, prNumber) =>
        built.bookkeeping({ type: 'pr-link', prNumber, prRepository: 'kim/shop' }).reply('Opened.'),
      small(start),
    )
  const report = await reportOf([linking('2026-12-01', 1), linking('2026-12-08', 1, 2, 3, 2)], '2026-W50')
  expect(report.trend.map(({ pullRequests }) => pullRequests)).toEqual([1, 2])
  expect((await exportReport(report, 'md', 'en')).text).toContain('made 1 commit and 2 pull requests.')
})

describe('a habit', () => {
  it('is shown over eight weeks, and is not called better from a few sessions', async () => {
    const report = await reportOf(
      [small('2026-09-01'), ...many(2, keptAfterCommit, '2026-12-01'), small('2026-12-08')],
      '2026-W50',
    )
    expect(report.trend.map(({ week }) => week.slice(6))).toEqual([
      '43',
      '44',
      '45',
      '46',
      '47',
      '48',
      '49',
      '50',
    ])
    expect(report.habits).toMatchObject([{ habit: 'breaks', direction: 'too-few' }])
    expect(report.habits[0]!.weeks.map(({ sessions }) => sessions)).toEqual([0, 0, 0, 0, 0, 0, 2, 0])
  })

  it.each([
    [7, 0, 'better'],
    [4, 3, 'unclear'],
    [0, 7, 'worse'],
  ])('that goes from %i to %i of 10 sessions is %s', async (before, after, direction) => {
    const week = (count: number, start: string) => [
      ...many(count, keptAfterCommit, start),
      ...many(10 - count, small, start),
    ]
    const report = await reportOf([...week(before, '2026-12-01'), ...week(after, '2026-12-08')], '2026-W50')
    expect(report.habits).toMatchObject([{ direction }])
  })
})
