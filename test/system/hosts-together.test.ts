import { once } from 'node:events'
import { appendFileSync } from 'node:fs'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { SessionBuilder } from '../../src/main/demo/session-builder.ts'
import { derive } from '../../src/main/engine/derive/derive.ts'
import { forget } from '../../src/main/engine/forget/forget.ts'
import { allFiles, ArchiveReader } from '../../src/main/store/archive/archive.ts'
import { scratchHome, synced } from '../support/history.ts'
import type { Home } from '../support/home.ts'
import { afterCleanImport, afterSync, resultsOf } from '../support/results.ts'
import { EVENTUALLY } from '../support/running-app.ts'
import { kill, SERVE, served } from '../support/served.ts'
import { sized, STRESS_TIMEOUT } from '../support/stress.ts'
import { workday } from '../support/workday.ts'

async function finish(home: Home, args: string[], input = '') {
  const child = home.start(args)
  child.stdin.end(input)
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')])
  expect({ status: child.exitCode, stderr }).toEqual({ status: 0, stderr: '' })
  return stdout
}

test('first runs that start together make one database', STRESS_TIMEOUT, async () => {
  for (let round = sized(1, 25); round > 0; round--) {
    const home = scratchHome(workday('one'), workday('two'))
    const totals = await Promise.all([1, 2, 3, 4].map(() => finish(home, ['usage', '--json'])))
    expect(new Set(totals).size).toBe(1)
    expect(await afterSync(home, resultsOf)).toEqual(await afterCleanImport(home, resultsOf))
  }
})

test(
  'two apps, the CLI and the status line share a database, and one is killed',
  STRESS_TIMEOUT,
  async () => {
    const rounds = sized(3, 30)
    const session = workday('shared', {}, rounds)
    const home = scratchHome(new SessionBuilder({ id: session.id }), workday('earlier'))
    const path = session.pathIn(home.claudeDir)
    const [survivor, victim] = await Promise.all([served(home.start(SERVE)), served(home.start(SERVE))])
    const bytes = Buffer.from(session.lines().join(''))
    const piece = Math.ceil(bytes.length / rounds)
    const input = JSON.stringify({ session_id: session.id, transcript_path: path })

    for (let round = 0; round < rounds; round++) {
      appendFileSync(path, bytes.subarray(round * piece, (round + 1) * piece))
      const killing = round === rounds >> 1 && kill(victim.child)
      const [line] = await Promise.all([
        finish(home, ['statusline'], input),
        finish(home, ['usage']),
        finish(home, ['sync']),
        killing,
      ])
      expect(line).toMatch(/\d+k/)
    }
    const expected = await afterCleanImport(home, resultsOf)
    await expect
      .poll(() => survivor.api.history.usage({ by: 'session', most: 99 }), EVENTUALLY)
      .toMatchObject(expected.usage[2]!)
    expect(await afterSync(home, resultsOf)).toEqual(expected)
  },
)

test('a file that another host erases in the middle of a step is passed over', async () => {
  const session = workday('erased')
  const home = scratchHome(session)
  const [{ store }, other] = [await synced(home), await synced(home)]
  store.resetDerived()
  class Overtaken extends ArchiveReader {
    override pieces(file: number, from: number, to: number) {
      forget(other.store, { id: session.id })
      return super.pieces(file, from, to)
    }
  }
  const { id } = allFiles(store).find(({ name }) => !name)!
  expect(derive(store, new Overtaken(store), id, 'analysis', Infinity).bytes).toBe(0)
  expect(allFiles(store)).toEqual([])
})
