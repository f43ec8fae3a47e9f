import { readdirSync } from 'node:fs'
import { extname, join } from 'node:path'
import { crc32 } from 'node:zlib'
import { describe, expect, it } from 'vitest'
import { deservesWarning, gaugeOf } from '../../src/main/analysis/limits/pace.ts'
import { contentsOf } from '../../src/main/queries/limits/contents.ts'
import { currentLimits } from '../../src/main/queries/limits/current.ts'
import { lockoutsOfSession } from '../../src/main/queries/limits/of-session.ts'
import { PlanHistory } from '../../src/main/queries/limits/plan-history.ts'
import { withSessions } from '../../src/main/queries/limits/timeline.ts'
import { weekReport } from '../../src/main/queries/report/week.ts'
import { sessionRows } from '../../src/main/queries/sessions.ts'
import { totalUsage } from '../../src/main/queries/usage.ts'
import { keepReading } from '../../src/main/store/limit-readings.ts'
import { readLimitMessage } from '../../src/main/transcript/limit-message.ts'
import { ALL_TIME, Calendar } from '../../src/shared/calendar.ts'
import { reportPage } from '../../src/shared/report/page.ts'
import { scratchHome, synced } from '../support/history.ts'
import { at, callAt, SESSION_LIMIT, spender } from '../support/limits.ts'
import { session } from '../support/timeline.ts'

const MINUTE = 60_000

describe('a refusal', () => {
  const read = (text: string) => readLimitMessage(text, at('10:00:10'), new Calendar('Europe/Berlin'))

  it.each([
    [
      "You've hit your session limit · resets 9:40pm (Asia/Seoul) · progress saved",
      'five-hour',
      '2026-12-01T12:40Z',
    ],
    ["You've hit your limit · resets 12pm (UTC)", 'unknown', '2026-12-01T12:00Z'],
    ['Limit reached · resets 12am (UTC) · /upgrade or turn on extra usage', 'unknown', '2026-12-02T00:00Z'],
    ['Claude AI usage limit reached|1796126400', 'unknown', '2026-12-01T12:00Z'],
    ['5-hour limit reached ∙ resets 2pm', 'five-hour', '2026-12-01T13:00Z'],
    ["You've reached your usage limit · resets in 2h 30m", 'unknown', '2026-12-01T12:30:10Z'],
    ['5-hour limit reached', 'five-hour', null],
    ['5-hour limit reached ∙ resets 9pm', 'five-hour', null],
    ['Weekly limit reached · resets 11am', 'weekly', '2026-12-02T10:00Z'],
    ["You've hit your weekly limit · resets Dec 4 at 9am (America/New_York)", 'weekly', '2026-12-04T14:00Z'],
    ['Opus weekly limit reached ∙ resets Mon 14:30 (UTC)', 'weekly', '2026-12-07T14:30Z'],
    ["You're out of extra usage · resets 8pm (Nowhere/Land)", 'spend', null],
    ["You've hit your monthly spend limit · raise it at claude.ai/settings/usage", 'spend', null],
  ])('%s', (text, kind, reset) => expect(read(text)).toEqual({ kind, resetsAt: reset && Date.parse(reset) }))

  it.each([
    'Extra usage is required for 1M context',
    'Usage credits are required for this model.',
    'API Error: Request rejected (429) · Rate limit exceeded',
    'Context limit reached · /compact or /clear to continue',
  ])('is not "%s"', (text) => expect(read(text)).toBeUndefined())
})

async function planOf(...sessions) {
  const scope = await synced(scratchHome(...sessions))
  return { scope, plan: new PlanHistory(scope) }
}

describe('a lockout', () => {
  it('is one, whatever retries, sessions and forks repeat it', async () => {
    const first = spender('first', '09:00').hitLimit(SESSION_LIMIT).pause(30).hitLimit(SESSION_LIMIT)
    const second = session({ name: 'second', start: at('10:00') })
      .prompt('Hi')
      .hitLimit("You've hit your limit · resets 12:40pm (UTC)")
    const fork = session({ name: 'fork' })
    fork.records.push(...first.records.map((record) => ({ ...record, sessionId: fork.id })))
    const { plan } = await planOf(first, second, fork)
    expect(plan.lockoutsIn(ALL_TIME)).toMatchObject([
      {
        kind: 'five-hour',
        start: at('09:00:01'),
        resetsAt: at('12:40'),
        hits: 3,
        blockedMs: at('12:40') - at('09:00:01'),
      },
    ])
  })

  it('without a reset time lasts until a call succeeds, and is given no length', async () => {
    const text = "You've hit your monthly spend limit"
    const built = callAt(spender('one', '09:00').hitLimit(text).pause(60).hitLimit(text), '11:00').hitLimit(
      text,
    )
    const { plan } = await planOf(built)
    expect(plan.lockoutsIn(ALL_TIME)).toMatchObject([
      { hits: 2, resetsAt: null, blockedMs: null, resumedAt: at('11:00'), guessed: true },
      { hits: 1, resumedAt: null },
    ])
  })

  it('ends early only when a refused session works again before the reset', async () => {
    const refused = () => spender('one', '09:00').hitLimit(SESSION_LIMIT)
    const resumed = await planOf(callAt(callAt(refused(), '09:00:30'), '09:20:01'))
    expect(resumed.plan.lockoutsIn(ALL_TIME)).toMatchObject([{ blockedMs: 20 * MINUTE }])
    const elsewhere = await planOf(refused(), spender('on a gateway', '09:20'))
    expect(elsewhere.plan.lockoutsIn(ALL_TIME)).toMatchObject([{ blockedMs: at('12:40') - at('09:00:01') }])
  })

  it('is current until its reset, with no percentage', async () => {
    const { scope } = await planOf(spender('one', '09:00').hitLimit(SESSION_LIMIT))
    expect(currentLimits(scope, at('10:00'))).toMatchObject({
      lockout: { kind: 'five-hour' },
      usedPercent: null,
      resetsAt: at('12:40'),
    })
    expect(currentLimits(scope, at('12:41'))).toBeNull()
  })

  it('is explained by exactly the calls between the opening of its window and the refusal', async () => {
    const early = spender('early', '07:39:59', '07:40:00')
    const heavy = spender('heavy', '07:44', '08:30', '09:05').hitLimit(SESSION_LIMIT)
    const { scope, plan } = await planOf(early, heavy, spender('late', '09:10'))
    const [lockout] = plan.lockoutsIn(ALL_TIME)
    expect(contentsOf(plan.usage, lockout!.filled)).toMatchObject({
      tokens: 4e6,
      sessions: [
        { id: heavy.id, costUsd: sessionRows(scope, [heavy.id])[0]!.costUsd },
        { id: early.id, costUsd: sessionRows(scope, [early.id])[0]!.costUsd / 2 },
      ],
    })
    expect(lockoutsOfSession(scope, heavy.id)).toMatchObject([{ call: 3, share: 0.75 }])
    expect(lockoutsOfSession(scope, early.id)).toMatchObject([{ call: 2, share: 0.25 }])
  })

  it('names its subagents, its cache rewrites and what the verdicts would have saved', async () => {
    const built = session({ start: at('08:00') })
      .prompt('Fix the cart total.')
      .read('src/cart.ts', 250_000)
      .commit('Fix')
      .reply('Done')
    built.subagent('Survey', (agent) => agent.read('a.ts'), 'Found')
    built.reply('Done').pause(90).prompt('New task, unrelated: add a dark theme toggle to the settings page.')
    for (let n = 0; n < 60; n++) built.edit('src/theme.ts')
    const { scope, plan } = await planOf(built.hitLimit(SESSION_LIMIT))
    const contents = contentsOf(plan.usage, plan.lockoutsIn(ALL_TIME)[0]!.filled)
    const { savedUsd } = sessionRows(scope, [built.id])[0]!.verdict
    expect(savedUsd).toBeGreaterThan(1)
    expect(contents).toMatchObject({
      savedUsd: expect.closeTo(savedUsd),
      subagents: { calls: 2 },
      cacheRewrites: { calls: 1 },
    })
    expect(contents.cacheRewrites.tokens).toBeGreaterThan(250_000)
    expect(reportPage(weekReport(scope, { week: '2026-W49' }), 'en').lockouts).toMatch(
      /^Locked out once \(5-hour limit\), and blocked for 3h.* would have saved ~\$/,
    )
  })
})

describe('windows', () => {
  it('are anchored on known resets and guessed between them, and hold each call once', async () => {
    const built = callAt(
      spender('one', '01:07', '06:06', '06:08', '07:41', '09:00').hitLimit(SESSION_LIMIT),
      '12:44',
    )
    const { scope, plan } = await planOf(built)
    const windows = withSessions(plan, plan.windowsIn(ALL_TIME))
    expect(windows).toMatchObject([
      { start: at('01:07'), end: at('06:07'), guessed: true, tokens: 2e6 },
      { start: at('06:08'), end: at('07:40'), guessed: true, tokens: 1e6 },
      { start: at('07:40'), end: at('12:40'), guessed: false, tokens: 2e6, usedPercent: null },
      { start: at('12:44'), end: at('17:44'), guessed: true, tokens: 1e6 },
    ])
    expect(totalUsage(scope, { span: ALL_TIME }).tokens).toBe(6e6)
    expect(withSessions(plan, plan.windowsIn({ from: at('06:30'), to: at('08:00') }))).toEqual(
      windows.slice(1, 3),
    )
  })

  it('keep the percentages under the CRC-32 of the folder, as earlier releases did', () => {
    const { dataDir, root } = scratchHome()
    const claudeDir = join(root, '클로드')
    keepReading(
      dataDir,
      claudeDir,
      { limit: 'five_hour', resetsAt: at('12:40'), time: at('09:00'), percent: 1 },
      0,
    )
    expect(readdirSync(join(dataDir, 'limits')).map(extname)).toEqual([`.${crc32(claudeDir)}`])
  })

  it('keep the status line’s percentages, but not those of a folder that is not chosen', async () => {
    const [home, other] = [scratchHome(spender('one', '09:00')), scratchHome()]
    await synced(home, { claudeDirs: [other.claudeDir] })
    const reading = { limit: 'five_hour', resetsAt: at('12:40'), time: at('09:00') }
    keepReading(home.dataDir, home.claudeDir, { ...reading, percent: 14.5 }, 0)
    keepReading(home.dataDir, other.claudeDir, { ...reading, time: at('09:01'), percent: 90 }, 0)
    const scope = await synced(home)
    expect(new PlanHistory(scope).windowsIn(ALL_TIME)).toEqual([
      { start: at('07:40'), end: at('12:40'), guessed: false, usedPercent: 14.5 },
    ])
    expect(currentLimits(scope, at('09:05'))).toMatchObject({
      usedPercent: 14.5,
      resetsAt: at('12:40'),
      runsOutAt: null,
    })
    expect(currentLimits(scope, at('12:41'))).toBeNull()
  })

  it('are not shown to someone who pays by the token', async () => {
    const { scope } = await planOf(spender('one', '09:00').hitLimit('API Error: 429 rate limit reached'))
    expect(currentLimits(scope, at('09:05'))).toBeNull()
    expect(reportPage(weekReport(scope, { week: '2026-W49' }), 'en').lockouts).toBe('')
  })
})

describe('the pace', () => {
  const gauge = (now: string, readings: Record<string, number>, limit = 'five_hour') =>
    gaugeOf(
      {
        limit,
        resetsAt: at('15:00'),
        readings: Object.entries(readings).map(([time, percent]) => ({ time: at(time), percent })),
      },
      at(now),
    )

  it('is that of the last hour, or of the whole window when there is one reading', () => {
    expect(gauge('12:00', { '10:05': 2, '11:30': 10, '12:00': 40 }).runsOutAt).toBe(at('13:00'))
    expect(gauge('12:00', { '12:00': 50 }).runsOutAt).toBe(at('14:00'))
  })

  it('gives no time when the reset comes first, the window has just opened, or work has stopped', () => {
    expect(gauge('12:00', { '12:00': 30 }).runsOutAt).toBeNull()
    expect(gauge('10:03', { '10:03': 9 }).runsOutAt).toBeNull()
    expect(gauge('12:30', { '11:00': 85 }).runsOutAt).toBeNull()
  })

  it('deserves a warning only when the end is near', () => {
    expect(deservesWarning(gauge('12:00', { '12:00': 50 }), at('12:00'))).toBe(false)
    expect(deservesWarning(gauge('12:00', { '12:00': 80 }), at('12:00'))).toBe(true)
    expect(deservesWarning(gauge('14:30', { '14:30': 85 }), at('14:30'))).toBe(false)
  })
})
