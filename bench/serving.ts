import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { startServer, type RunningServer } from '../scripts/server.ts'
import { Store } from '../src/main/store/store.ts'
import type { SessionOrder } from '../src/shared/results/sessions.ts'
import type { About } from '../src/shared/results/status.ts'
import { growingSession, placeOf, startAfresh, timeReports } from './commands.ts'
import { bareEnv, mb, median, ms, p95, report, type Subject } from './measure.ts'

/** This is longer than the longest pause between two sweeps, so the measurement includes a sweep. */
const IDLE_MS = 125_000
const SETTLE_MS = 20_000

export const serving = (subject: Subject, args: string[] = []): Promise<RunningServer> =>
  startServer([...args, ...placeOf(subject)], bareEnv(subject.scratch))

async function ask<Answer>({ address }: RunningServer, method: string, input?: object): Promise<Answer> {
  const { origin, searchParams } = new URL(address)
  const headers = { Authorization: `Bearer ${searchParams.get('token')}`, 'Content-Type': 'application/json' }
  const response = await fetch(`${origin}/api/${method}`, {
    method: 'POST',
    headers,
    body: JSON.stringify({ json: input }),
  })
  return ((await response.json()) as { json: Answer }).json
}

export async function untilWatching(server: RunningServer): Promise<void> {
  while ((await ask<About>(server, 'app/about')).status.phase !== 'watching') await setTimeout(200)
}

export async function timeFirstRun(subject: Subject): Promise<void> {
  const times: number[] = []
  for (let run = 0; run < 7; run++) {
    startAfresh(subject)
    const started = performance.now()
    const server = await serving(subject)
    while (!(await ask<SessionOrder>(server, 'history/order', {})).ids.length) await setTimeout(15)
    times.push(performance.now() - started)
    await server.stop()
  }
  report(
    'First run, to the newest sessions served',
    ms(median(times)),
    `${(median(times) / subject.scan).toFixed(2)}× the scan`,
  )
}

export async function timeReportBesideApp(subject: Subject): Promise<void> {
  const live = growingSession(subject)
  const server = await serving(subject, live.place)
  await untilWatching(server)
  timeReports(subject, {
    'usage --by week --json, while the app runs': live.weekly,
    '  after an append': live.weeklyAfterAppend,
    'report, while the app runs': () => live.run('report'),
  })
  await server.stop()
}

/** The first start of a release that analyses all history again. */
export async function timeUpgrade(subject: Subject): Promise<void> {
  const store = new Store(join(subject.scratch, 'data'))
  store.setMeta('derivedVersion', store.meta<number>('derivedVersion')! - 1)
  store.close()

  const started = performance.now()
  const server = await serving(subject)
  const waits: number[] = []
  let newest: number | undefined
  for (let phase = ''; phase !== 'watching'; await setTimeout(100)) {
    const asked = performance.now()
    const { status } = await ask<About>(server, 'app/about')
    const { ids } = status.closed ? { ids: [] } : await ask<SessionOrder>(server, 'history/order', {})
    waits.push(performance.now() - asked)
    if (ids.length) newest ??= performance.now() - started
    phase = status.phase
  }
  report('Upgrade, to the newest sessions served', ms(newest!))
  report('  to the end of the analysis', ms(performance.now() - started))
  report('  the list of sessions meanwhile, p95', ms(p95(waits)), `longest ${ms(Math.max(...waits))}`)
  await server.stop()
}

export async function measureIdle(subject: Subject): Promise<void> {
  if (process.platform !== 'linux') return report('Idle', 'not run', 'it reads /proc')
  const server = await serving(subject)
  const proc = (name: string): string => readFileSync(`/proc/${server.pid}/${name}`, 'utf8')
  // The kernel gives user and system time in hundredths of a second.
  const cpuMs = (): number =>
    proc('stat')
      .split(' ')
      .slice(13, 15)
      .reduce((sum, ticks) => sum + Number(ticks) * 10, 0)
  await untilWatching(server)
  await setTimeout(SETTLE_MS)
  const before = cpuMs()
  await setTimeout(IDLE_MS)
  report(
    'Idle',
    `${(((cpuMs() - before) / IDLE_MS) * 100).toFixed(2)}%`,
    `of a core, ${mb(Number(/VmRSS:\s*(\d+)/.exec(proc('status'))![1]) * 1024)}`,
  )
  await server.stop()
}
