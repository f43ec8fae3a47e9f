/** Random file operations against a model: the results are those of a clean import of every line that was ever seen. */
import { appendFileSync, mkdirSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import type { SessionBuilder } from '../../src/main/demo/session-builder.ts'
import { Engine } from '../../src/main/engine/engine.ts'
import { Home } from '../support/home.ts'
import { afterCleanImport, afterSync, resultsOf } from '../support/results.ts'
import { caughtUp } from '../support/running-app.ts'
import { SEED, sized, STRESS_TIMEOUT } from '../support/stress.ts'
import { forkOf, workday } from '../support/workday.ts'

/** A file that holds a header and the bytes `from` to `to` of its session. */
class Transcript {
  readonly #script: Buffer
  readonly #root: string
  #id: string
  #project = 'first'
  #header = ''
  #from = 0
  #to = 0
  #exists = false
  #serial = 0

  constructor(session: SessionBuilder, claudeDir: string) {
    this.#script = Buffer.from(session.lines().join(''))
    this.#root = join(claudeDir, 'projects')
    this.#id = session.id
  }

  get #path() {
    const path = join(this.#root, this.#project, `${this.#id}.jsonl`)
    mkdirSync(dirname(path), { recursive: true })
    return path
  }

  #lineStart(at: number) {
    return at && this.#script.lastIndexOf('\n', at - 1) + 1
  }

  #between(share: number) {
    return this.#from + Math.floor(share * (this.#to - this.#from))
  }

  #relocate(change: () => void) {
    const before = this.#path
    change()
    if (this.#exists) renameSync(before, this.#path)
  }

  append(share: number) {
    const end = Math.min(this.#script.length, this.#to + Math.ceil((share * this.#script.length) / 2))
    appendFileSync(this.#path, this.#script.subarray(this.#to, end))
    this.#to = end
    this.#exists = true
  }

  /** Stops just short of a line end, where the record is whole and the line is not. */
  appendRecord() {
    const end = this.#script.indexOf('\n', this.#to + 1)
    if (end < 0) return
    appendFileSync(this.#path, this.#script.subarray(this.#to, end))
    this.#to = end
    this.#exists = true
  }

  truncate(share: number) {
    if (!this.#exists) return
    this.#to = this.#between(share)
    truncateSync(this.#path, this.#header.length + this.#to - this.#from)
  }

  rewrite(share: number) {
    this.#from = this.#lineStart(this.#between(share))
    this.#header = `{"type":"mode","serial":${this.#serial++}}\n`
    writeFileSync(
      this.#path,
      Buffer.concat([Buffer.from(this.#header), this.#script.subarray(this.#from, this.#to)]),
    )
    this.#exists = true
  }

  rename() {
    this.#relocate(() => (this.#id += 'r'))
  }

  move() {
    this.#relocate(() => (this.#project = this.#project === 'first' ? 'second' : 'first'))
  }

  delete() {
    rmSync(this.#path, { force: true })
    this.#from = this.#to = this.#lineStart(this.#to)
    this.#header = ''
    this.#exists = false
  }

  noteLines(seen: Map<string, Set<string>>) {
    const end = this.#script[this.#to] === 0x0a ? this.#to : this.#lineStart(this.#to)
    const lines = this.#script.toString('utf8', this.#from, end).split('\n').filter(Boolean)
    if (this.#exists) seen.set(this.#id, new Set([...(seen.get(this.#id) ?? []), ...lines]))
  }
}

const APPENDS = ['append', 'append', 'append', 'append', 'appendRecord'] as const
const step = fc.record({
  file: fc.nat(2),
  operation: fc.constantFrom(...APPENDS, 'truncate', 'rewrite', 'rename', 'move', 'delete'),
  share: fc.noBias(fc.integer({ min: 0, max: 99_999 })).map((n) => n / 1e5),
  looksAfter: fc.boolean(),
})
type Step = typeof step extends fc.Arbitrary<infer Value> ? Value : never

const parent = workday('parent')
const SESSIONS = [
  parent,
  forkOf(parent, 'fork', 'named'),
  workday('other', { start: '2026-12-05T10:00:00Z' }, 2),
]

/** `watchEvents` is undefined for an app that is stopped, and reads only when it is asked to. */
async function agreesWithModel(steps: Step[], watchEvents?: boolean) {
  const [home, model] = [new Home(), new Home()]
  const options = { dataDir: home.dataDir, claudeDirs: [home.claudeDir], timeZone: 'UTC', watchEvents }
  const engine = watchEvents === undefined ? undefined : new Engine(options)
  const files = SESSIONS.map((session) => new Transcript(session, home.claudeDir))
  const seen = new Map<string, Set<string>>()
  const look = async () => {
    await (engine ? caughtUp(engine) : afterSync(home, () => {}))
    for (const file of files) file.noteLines(seen)
  }
  try {
    for (const { file, operation, share, looksAfter } of steps) {
      // A running app may or may not see lines that vanish at once, so the model could not tell.
      if (engine && !operation.startsWith('append') && operation !== 'move') await look()
      files[file]![operation](share)
      if (looksAfter && !engine) await look()
    }
    await look()
    mkdirSync(join(model.claudeDir, 'projects', 'all'))
    for (const [id, lines] of seen)
      writeFileSync(join(model.claudeDir, 'projects', 'all', `${id}.jsonl`), [...lines, ''].join('\n'))
    const expected = await afterCleanImport(model, resultsOf)
    expect(engine ? engine.ask(resultsOf) : await afterSync(home, resultsOf)).toEqual(expected)
    await engine?.close()
    await afterSync(home, ({ store }) => store.resetDerived())
    expect(await afterSync(home, resultsOf)).toEqual(expected)
  } finally {
    await engine?.close()
    home.remove()
    model.remove()
  }
}

test.for([
  { app: 'stopped', watchEvents: undefined, numRuns: sized(15, 400), length: 30 },
  { app: 'running', watchEvents: true, numRuns: sized(1, 8), length: sized(8, 20) },
  { app: 'running with the watcher off', watchEvents: false, numRuns: sized(1, 8), length: sized(8, 20) },
])(
  'any file operations end in the results of a clean import, with the app $app',
  STRESS_TIMEOUT,
  async (run) => {
    const { watchEvents, numRuns, length } = run
    const live = watchEvents !== undefined
    const steps = fc.array(step, { minLength: live ? length : 1, maxLength: length, size: 'max' })
    await fc.assert(
      fc.asyncProperty(steps, (steps) => agreesWithModel(steps, watchEvents)),
      { seed: SEED, numRuns, endOnFailure: live },
    )
  },
)
