import {
  appendFileSync,
  cpSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, onTestFinished, test } from 'vitest'
import { SessionBuilder } from '../../src/main/demo/session-builder.ts'
import { backlogNow, type Backlog } from '../../src/main/engine/import/backlog.ts'
import { catchUp } from '../../src/main/engine/import/catch-up.ts'
import { askApp } from '../../src/main/engine/import/cookies.ts'
import { Informant } from '../../src/main/engine/informant.ts'
import { reconsiderPassedOver } from '../../src/main/store/archive/file-stamps.ts'
import { Watch } from '../../src/main/tail/watch.ts'
import { scratchHome, synced } from '../support/history.ts'
import type { Home } from '../support/home.ts'
import { EVENTUALLY } from '../support/running-app.ts'
import { kill, SERVE, served } from '../support/served.ts'

const chat = (name: string, cwd = '/home/dev/shop') =>
  new SessionBuilder({ name, cwd }).prompt('Hi').reply('Yes.')

function grow(session: SessionBuilder, path: string) {
  const written = session.records.length
  appendFileSync(path, session.prompt('More').reply('Yes.').lines().slice(written).join(''))
}

/** An app that sweeps only when the test says so. */
async function informed(home: Home) {
  const { store, folders } = await synced(home)
  const informant = Informant.start(store)!
  onTestFinished(() => informant.close())
  const sweep = () => void [...informant.findBacklog(folders)]
  const told = async () => (await askApp(store)).get(home.claudeDir)
  const work = ({ tasks, gone }: Backlog) => [
    tasks.map((task) => JSON.stringify(task)).sort(),
    [...gone.values()].flat().sort(),
  ]
  const expectAllFound = async () =>
    expect(work(backlogNow(store, folders, 'analysis', await askApp(store)))).toEqual(
      work(backlogNow(store, folders, 'analysis', undefined)),
    )
  sweep()
  return { store, folders, informant, sweep, told, expectAllFound }
}

describe.runIf(process.platform === 'linux')('a command beside the app', () => {
  test('is told of the one session that grew, until a sweep finds it in order', async () => {
    const session = chat('grows')
    const home = scratchHome(session, chat('quiet'), chat('other', '/home/dev/api'))
    const { store, folders, sweep, told } = await informed(home)
    expect(await told()).toEqual([])

    grow(session, session.pathIn(home.claudeDir))
    const place = [`-home-dev-shop/${session.id}`]
    expect(await told()).toEqual(place)
    sweep()
    expect(await told()).toEqual(place)
    await catchUp(store, folders, 'analysis')
    sweep()
    expect(await told()).toEqual([])
    expect(readdirSync(join(home.dataDir, 'cookies'))).toEqual(['listening'])
  })

  test('finds what a look at every file finds, after any operations on files and folders', async () => {
    const folders = [
      '-a',
      '-b',
      '-a/s',
      '-b/s',
      '-a/s/subagents',
      '-b/s/subagents',
      '-a/s/tool-results',
      '-a/-b',
    ]
    const folder = fc.constantFrom(...folders)
    const file = fc
      .tuple(folder, fc.constantFrom('s.jsonl', 's-2.jsonl', 'agent-1.jsonl'))
      .map((all) => all.join('/'))
    const step = fc.oneof(
      { weight: 4, arbitrary: fc.tuple(fc.constant('append'), file) },
      { weight: 3, arbitrary: fc.tuple(fc.constantFrom('sweep', 'settle', 'check')) },
      fc.tuple(fc.constant('remove'), fc.oneof(file, folder, fc.constant(''))),
      fc.tuple(fc.constant('move'), folder, folder),
      fc.tuple(fc.constant('move'), file, file),
    )
    const home = scratchHome()
    const app = await informed(home)
    const at = (path = '') => join(home.claudeDir, 'projects', path)
    let answered = 0
    for (const [action, path, other] of await fc.sample(step, { seed: 21, numRuns: 600 })) {
      if (action === 'append') {
        mkdirSync(dirname(at(path)), { recursive: true })
        appendFileSync(at(path), '{}\n')
      } else if (action === 'remove') rmSync(at(path), { recursive: true, force: true })
      else if (action === 'move') {
        if (!existsSync(at(path)) || other!.startsWith(path!) || path!.startsWith(other!)) continue
        rmSync(at(other), { recursive: true, force: true })
        mkdirSync(dirname(at(other)), { recursive: true })
        renameSync(at(path), at(other))
      } else {
        await app.expectAllFound()
        if (await app.told()) answered++
        if (action === 'settle') await catchUp(app.store, app.folders, 'usage')
        if (action !== 'check') app.sweep()
      }
    }
    expect(answered).toBeGreaterThan(100)
  })

  test('always checks links, which can be written to under another name', async () => {
    const [hard, soft] = [chat('hard'), chat('soft', '/home/dev/api')]
    const home = scratchHome(hard, soft)
    const [second, target] = [join(home.root, 'second'), join(home.root, 'target')]
    linkSync(hard.pathIn(home.claudeDir), second)
    renameSync(soft.pathIn(home.claudeDir), target)
    symlinkSync(target, soft.pathIn(home.claudeDir))
    symlinkSync(join(home.root, 'later'), join(home.claudeDir, 'projects/-later'))
    const { told, expectAllFound } = await informed(home)
    grow(hard, second)
    grow(soft, target)
    cpSync(dirname(hard.pathIn(home.claudeDir)), join(home.root, 'later'), { recursive: true })
    expect(await told()).toHaveLength(3)
    await expectAllFound()
  })

  test('checks every file when another folder has taken the place of the Claude folder', async () => {
    const home = scratchHome(chat('first'))
    const { sweep, told } = await informed(home)
    renameSync(home.claudeDir, `${home.claudeDir}-old`)
    const session = chat('second')
    session.writeTo(home.claudeDir)
    expect(await told()).toBeUndefined()
    sweep()
    expect(await told()).toContain(`-home-dev-shop/${session.id}`)
  })

  test('checks every file when stamps were dropped since the last sweep', async () => {
    const session = chat('forgotten')
    const home = scratchHome(session)
    home.json('forget', session.id, '--yes')
    const { store, told } = await informed(home)
    expect(await told()).toEqual([])
    reconsiderPassedOver(store)
    expect(await told()).toBeUndefined()
  })

  test('checks every file after more events than the queue is sure to hold', async () => {
    const home = scratchHome(chat('busy'))
    const { sweep, told } = await informed(home)
    const events = Number(readFileSync('/proc/sys/fs/inotify/max_queued_events', 'utf8')) / 4
    // The system merges an event with the one before it if they are equal.
    for (let n = 0; n < events; n++) appendFileSync(join(home.claudeDir, 'projects', `${n % 2}`), '.')
    expect(await told()).toBeUndefined()
    sweep()
    await expect.poll(told, EVENTUALLY).toEqual([])
  })

  test('misses nothing when the watches of single files have filled the queue', async () => {
    const quiet = chat('quiet')
    const home = scratchHome(quiet)
    const { informant, expectAllFound } = await informed(home)
    // The journal does not watch this folder before its next sweep.
    const busy = ['-new/a.jsonl', '-new/b.jsonl']
    const append = (n: number) => appendFileSync(join(home.claudeDir, 'projects', busy[n % 2]!), '\n')
    mkdirSync(join(home.claudeDir, 'projects/-new'))
    busy.forEach((_, n) => append(n))
    const hinted = new Set<string>()
    const files = (paths: string[]) => paths.forEach((path) => hinted.add(path))
    const watch = new Watch(
      home.claudeDir,
      { files, anything() {}, event: () => informant.countEvent() },
      true,
    )
    onTestFinished(() => watch.close())
    watch.follow(busy)
    await expect.poll(() => (busy.forEach((_, n) => append(n)), hinted.size), EVENTUALLY).toBe(2)

    const room = Number(readFileSync('/proc/sys/fs/inotify/max_queued_events', 'utf8'))
    for (let n = 0; n <= room; n++) append(n)
    grow(quiet, quiet.pathIn(home.claudeDir))
    // The app empties the queue before the command begins, or the cookie would be lost too.
    await new Promise((resolve) => setTimeout(resolve, 50))
    await expectAllFound()
  })

  test('is exact beside an app that runs, hangs or was killed', async () => {
    const session = chat('served')
    const home = scratchHome(session)
    const { child } = await served(home.start(SERVE))
    const sign = join(home.dataDir, 'cookies/listening')
    const expectExact = (calls: number) => {
      grow(session, session.pathIn(home.claudeDir))
      expect(home.json('usage').total.calls).toBe(calls)
    }
    await expect.poll(() => existsSync(sign), EVENTUALLY).toBe(true)
    expectExact(2)

    const { store } = await synced(home)
    child.kill('SIGSTOP')
    expect(await askApp(store)).toEqual(new Map())
    expect(existsSync(sign)).toBe(false)
    child.kill('SIGCONT')
    await expect.poll(() => existsSync(sign), EVENTUALLY).toBe(true)
    expectExact(3)

    await kill(child)
    writeFileSync(sign, '')
    expectExact(4)
    expect(readdirSync(dirname(sign))).toEqual([])
  })
})
