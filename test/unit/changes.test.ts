import { appendFileSync, writeFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import type { SessionBuilder } from '../../src/main/demo/session-builder.ts'
import { orderSessions } from '../../src/main/queries/sessions.ts'
import { usageChart } from '../../src/main/queries/usage-chart.ts'
import { totalUsage, usageBy } from '../../src/main/queries/usage.ts'
import { ALL_TIME } from '../../src/shared/calendar.ts'
import { scratchHome, synced } from '../support/history.ts'
import { session } from '../support/timeline.ts'

const ALL = { span: ALL_TIME }
const calls = (scope, by) =>
  Object.fromEntries(usageBy(scope, by, ALL).rows.map((row) => [row.label, row.calls]))

/** A word is a branch, "#2" opens a pull request, and a number is that many calls. */
function work(steps: string, built: SessionBuilder = session({ name: steps })) {
  for (const step of steps.split(' ')) {
    if (step.startsWith('#')) built.pullRequest(Number(step.slice(1)))
    else if (Number(step)) for (let n = 0; n < Number(step); n++) built.reply('Done.')
    else built.branch = step
  }
  return built
}

it.each([
  ['main 5 fix 2 #1 3 #1 main 4', { 'acme/shop#1': 10, none: 4 }],
  ['a 1 #1 2 main 4 b 8 #2 16 a 32', { 'acme/shop#1': 35, 'acme/shop#2': 28 }],
  ['a 1 #1 2 #2 4 #1 8', { 'acme/shop#1': 1, 'acme/shop#2': 14 }],
  ['main 1 #1 2 #2 4', { 'acme/shop#1': 1, 'acme/shop#2': 6 }],
  ['main 1 spike 2 main 4 fix 8 #3', { 'acme/shop#3': 12, none: 3 }],
])('gives each call of "%s" to at most one pull request', async (steps, expected) => {
  expect(calls(await synced(scratchHome(work(steps))), 'pull-request')).toEqual(expected)
})

it('keeps equal names in different repositories apart, and adds up to the total', async () => {
  const blog = work('main 1 fix 2', session({ name: 'blog', cwd: '/srv/blog' })).pullRequest(1, 'acme/blog')
  const scope = await synced(
    scratchHome(work('main 4 fix 8 #1'), blog, work('16', session({ name: 'no git', branch: '' }))),
  )
  expect(calls(scope, 'branch')).toEqual({
    'blog · main': 1,
    'blog · fix': 2,
    'shop · main': 4,
    'shop · fix': 8,
    unknown: 16,
  })
  expect(calls(scope, 'pull-request')).toEqual({ 'acme/blog#1': 3, 'acme/shop#1': 12, none: 16 })
  const { costUsd } = totalUsage(scope, ALL)
  for (const by of ['branch', 'pull-request', 'day'] as const) {
    expect(usageBy(scope, by, ALL).rows.reduce((sum, row) => sum + row.costUsd, 0)).toBeCloseTo(costUsd, 6)
    expect(
      usageChart(scope, by, ALL)
        .columns.flatMap(({ costs, others }) => [...costs, others])
        .reduce((a, b) => a + b),
    ).toBeCloseTo(costUsd, 6)
  }
})

it('counts another session on the same branch, and lists each session with its part', async () => {
  const [opener, review] = [
    work('fix 4 #1 main 9'),
    work('fix 2', session({ name: 'review', start: '2026-12-03' })),
  ]
  const scope = await synced(
    scratchHome(opener, review, work('fix 1', session({ name: 'much later', start: '2027-03-01' }))),
  )
  const row = usageBy(scope, 'pull-request', ALL).rows.find(({ key }) => key === 'acme/shop#1')!
  expect(row).toMatchObject({ calls: 6, sessions: [opener.id, review.id] })
  const { ids, parts } = orderSessions(scope, {
    pullRequest: 'https://github.com/acme/shop/pull/1',
    sort: 'cost',
  })
  expect(ids).toEqual(row.sessions)
  expect(parts![opener.id]! + parts![review.id]!).toBeCloseTo(row.costUsd, 6)
})

it('moves all of a subagent to a branch that turns up before it, when the clock jumps back', async () => {
  const built = work('main 2')
  const start = built.time
  const at = (minutes: number) => Object.assign(built, { time: start + minutes * 60_000 })
  at(10).subagent('Outlasts its leg', (agent) => work('2', work('1', agent).pause(90)), 'Found')
  work('late 4', at(40))
  const home = scratchHome(built)
  expect(calls(await synced(home), 'branch')).toEqual({ 'shop · main': 7, 'shop · late': 4 })

  work('early 8', at(5)).writeTo(home.claudeDir)
  expect(calls(await synced(home), 'branch')).toEqual({
    'shop · main': 2,
    'shop · early': 13,
    'shop · late': 4,
  })
})

it('lets a subagent follow its parent, whichever is read first', async () => {
  const built = work('main 1 fix 2')
  built.subagent('In a worktree', (agent) => work('worktree-agent 3', agent.pause(1)), 'Found')
  work('#1 main 8', built)
  const whole = await synced(scratchHome(built))
  expect(calls(whole, 'branch')).toEqual({ 'shop · main': 9, 'shop · fix': 7 })

  const home = scratchHome(built)
  const path = built.pathIn(home.claudeDir)
  writeFileSync(path, '')
  expect(calls(await synced(home), 'branch')).toEqual({ 'shop · worktree-agent': 4 })
  let scope
  for (const line of built.lines()) {
    appendFileSync(path, line)
    scope = await synced(home)
  }
  for (const by of ['branch', 'pull-request'] as const)
    expect(usageBy(scope, by, ALL)).toEqual(usageBy(whole, by, ALL))
})

it.each(['session', 'branch'] as const)('shares a %s out among the days that it spans', async (by) => {
  const built = work('fix 2')
  work('1', built.pause(24 * 60))
  work('3 main 1', built.pause(48 * 60))
  const scope = await synced(scratchHome(built))
  const days = usageBy(scope, 'day', ALL).rows
  for (const from of [0, 1]) {
    const { columns } = usageChart(scope, by, { span: scope.calendar.between(days[from]!.key) })
    const worked = columns.map(({ key, costs }) => ({ key, usd: costs.reduce((a, b) => a + b) }))
    expect(worked.filter(({ usd }) => usd)).toEqual(
      days.slice(from).map(({ key, costUsd }) => ({ key, usd: expect.closeTo(costUsd, 7) })),
    )
  }
})
