import { appendFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { BIN } from '../scripts/server.ts'
import { SessionBuilder } from '../src/main/demo/session-builder.ts'
import type { SessionRow } from '../src/shared/results/sessions.ts'
import type { UsageTable } from '../src/shared/results/usage.ts'
import { timeCcusage } from './ccusage.ts'
import { bareEnv, bytesIn, filesIn, mb, median, ms, report, timeProcess, type Subject } from './measure.ts'

const PRINT_PEAK = `data:text/javascript,process.on('exit',()=>process.stderr.write('peak '+process.resourceUsage().maxRSS))`
const REPEATS = 15
const ROUNDS = 5

export const placeOf = ({ claudeDir, scratch }: Subject): string[] => [
  '--claude-dir',
  claudeDir,
  '--data-dir',
  join(scratch, 'data'),
]

export const tidemark = (
  subject: Subject,
  args: string[],
  node: string[] = [],
  input?: string,
): ReturnType<typeof timeProcess> =>
  timeProcess(process.execPath, [...node, BIN, ...args, ...placeOf(subject)], {
    env: bareEnv(subject.scratch),
    input,
  })

/** Runs a command, and returns its time and its peak memory. */
export function withPeak(subject: Subject, args: string[]): { time: number; peak: number } {
  const { time, stderr } = tidemark(subject, args, ['--import', PRINT_PEAK])
  return { time, peak: Number(/peak (\d+)$/.exec(stderr)![1]) * 1024 }
}

export const startAfresh = ({ scratch }: Subject): void =>
  rmSync(join(scratch, 'data'), { recursive: true, force: true })
export const sync = (subject: Subject): unknown => tidemark(subject, ['sync'])

export function largestSession(subject: Subject): SessionRow {
  const { sessions } = JSON.parse(tidemark(subject, ['sessions', '--json']).stdout) as {
    sessions: SessionRow[]
  }
  return sessions.reduce((largest, session) => (session.calls > largest.calls ? session : largest))
}

/** Tidemark and ccusage run in turn, so that both see the same load on the machine. */
export function timeImports(subject: Subject): void {
  for (const [name, args] of [
    ['First import, until usage is complete', ['usage', '--by', 'week']],
    ['Full first import (sync)', ['sync']],
  ] as const) {
    const runs = Array.from({ length: subject.runs }, () => {
      startAfresh(subject)
      // The first scan after an import can take twice as long, which would flatter the import.
      timeCcusage(subject.claudeDir, subject.scratch)
      const scan = timeCcusage(subject.claudeDir, subject.scratch)
      return { scan, ...withPeak(subject, [...args]) }
    })
    const [time, scan] = [median(runs.map((run) => run.time)), median(runs.map((run) => run.scan))]
    report(name, ms(time), `${(time / scan).toFixed(1)}× the scan (${ms(scan)})`)
    report('  peak memory', mb(Math.max(...runs.map((run) => run.peak))))
  }
  const size = bytesIn(join(subject.scratch, 'data'))
  report(
    'Data folder',
    mb(size),
    `${((size / bytesIn(join(subject.claudeDir, 'projects'))) * 100).toFixed(1)}% of the source`,
  )
}

const repeated = (run: () => { time: number }, times = REPEATS): number =>
  median(Array.from({ length: times }, () => run().time))

/** A shared machine's speed drifts within minutes, so each round's reports are compared with that round's scan. */
export function timeReports(subject: Subject, reports: Record<string, () => { time: number }>): void {
  const rounds = Array.from({ length: ROUNDS }, () => ({
    scan: timeCcusage(subject.claudeDir, subject.scratch),
    times: Object.values(reports).map((run) => repeated(run, REPEATS / ROUNDS)),
  }))
  Object.keys(reports).forEach((work, index) => {
    const time = median(rounds.map(({ times }) => times[index]!))
    const ratio = median(rounds.map(({ scan, times }) => scan / times[index]!))
    report(work, ms(time), `${ratio.toFixed(1)}× as fast as the scan`)
  })
}

const WEEKLY = ['usage', '--by', 'week', '--json']

/** A running session. It lies in a Claude folder of its own, because the subject's is only read. */
export function growingSession(subject: Subject): {
  place: string[]
  run: (...args: string[]) => { time: number }
  weekly: () => { time: number }
  weeklyAfterAppend: () => { time: number }
} {
  const folder = join(subject.scratch, 'live')
  const session = new SessionBuilder({ name: `live ${Date.now()}`, start: Date.now() }).prompt('Go on')
  const path = session.writeTo(folder)
  const place = ['--claude-dir', folder]
  const run = (...args: string[]): { time: number } => tidemark(subject, [...args, ...place])
  return {
    place,
    run,
    weekly: () => run(...WEEKLY),
    weeklyAfterAppend() {
      appendFileSync(path, session.read('a.ts').lines().slice(-2).join(''))
      return run(...WEEKLY)
    },
  }
}

export function timeCommands(subject: Subject): void {
  const { id } = largestSession(subject)
  const { rows } = JSON.parse(tidemark(subject, WEEKLY).stdout) as UsageTable
  const busiest = rows.reduce((most, row) => (row.calls > most.calls ? row : most)).key

  const bare = repeated(() => timeProcess(process.execPath, ['-e', '0'], { env: bareEnv(subject.scratch) }))
  report('A bare Node start', ms(bare))
  const { run, weekly, weeklyAfterAppend } = growingSession(subject)
  timeReports(subject, {
    'usage --by week --json': weekly,
    '  after an append': weeklyAfterAppend,
    'usage --by week': () => run('usage', '--by', 'week'),
    report: () => run('report'),
    '  of the busiest week': () => run('report', '--week', busiest),
  })

  const others = [
    'usage --by session',
    'usage --by branch',
    'usage --by pull-request',
    'overhead',
    'limits',
    'sessions',
    'sessions --json',
    `show ${id}`,
    'search test',
    'failures',
    `report --week ${busiest} --format html --details`,
    `report --week ${busiest} --as me`,
    `handoff ${id}`,
  ]
  for (const command of others)
    report(command.replace(id, 'LARGEST'), ms(repeated(() => tidemark(subject, command.split(' ')), 5)))
  report('doctor, once', ms(tidemark(subject, ['doctor']).time))
}

export const pathOf = ({ claudeDir }: Subject, id: string): string =>
  filesIn(join(claudeDir, 'projects')).find(({ path }) => path.endsWith(`${id}.jsonl`))!.path
