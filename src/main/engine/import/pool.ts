import { availableParallelism } from 'node:os'
import { extname, join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { UserError } from '../../../shared/user-error.ts'
import type { Answer, DatabasePlace, Request, Work } from './worker.ts'

/** More workers would only wait for the one write lock, and each costs about 100 MB. */
const MOST_WORKERS = 3
/** A smaller young generation costs about 4% more work, but three large ones would take an import past 400 MB. */
const youngGenerationMb = (workers: number): number => (workers < MOST_WORKERS ? 48 : 24)
/** The worker lies beside this file, both in the source and in the build. */
const WORKER_PATH = join(import.meta.dirname, `worker${extname(import.meta.filename)}`)
/** An idle worker holds 40 MB, and a new one takes a tenth of a second to start. */
const REST_AFTER_MS = 5 * 60_000
const STOPPED = 'The engine was stopped'

interface Ticket {
  request: Request
  onProgress?: (bytes: number) => void
  resolve(result: unknown): void
  reject(error: unknown): void
}

/** Runs work on worker threads, each with a connection of its own. */
export class Pool {
  readonly #database: DatabasePlace
  readonly #size = Math.min(MOST_WORKERS, availableParallelism())
  /** A promise for the end of each worker, which is when its connection is closed. */
  readonly #exits = new Map<Worker, Promise<unknown>>()
  readonly #idle: Worker[] = []
  readonly #busy = new Map<Worker, Ticket>()
  readonly #waiting: Ticket[] = []
  readonly #resting = setTimeout(() => this.rest(), REST_AFTER_MS).unref()
  #closed = false

  constructor({ dataDir, identity }: DatabasePlace) {
    this.#database = { dataDir, identity }
  }

  /** Urgent work goes ahead of what is waiting. */
  run<Name extends keyof Work>(
    name: Name,
    input: Parameters<Work[Name]>[0],
    { onProgress, urgent }: { onProgress?: Ticket['onProgress']; urgent?: boolean } = {},
  ): Promise<ReturnType<Work[Name]>> {
    return new Promise((resolve, reject) => {
      if (this.#closed) throw new Error(STOPPED)
      this.#waiting[urgent ? 'unshift' : 'push']({ request: { name, input }, onProgress, resolve, reject })
      this.#dispatch()
    })
  }

  /** Starts a worker now, so that the next job does not wait for one. */
  warmUp(): void {
    this.#resting.refresh()
    if (!this.#closed && !this.#idle.length && !this.#busy.size) this.#idle.push(this.#start())
  }

  /** Fails the work that has not started. */
  cancelWaiting(reason: unknown): void {
    for (const ticket of this.#waiting.splice(0)) ticket.reject(reason)
  }

  /** Ends the idle workers, which gives their memory back. */
  rest(): void {
    for (const worker of this.#idle.splice(0)) worker.postMessage('close' satisfies Request)
  }

  /** Work that is under way is cut off; its open transaction is rolled back. */
  async close(reason: Error = new Error(STOPPED)): Promise<void> {
    this.#closed = true
    clearTimeout(this.#resting)
    this.cancelWaiting(reason)
    for (const ticket of this.#busy.values()) ticket.reject(reason)
    for (const worker of this.#busy.keys()) void worker.terminate()
    this.rest()
    await Promise.all(this.#exits.values())
  }

  #dispatch(): void {
    while (this.#waiting.length && this.#busy.size < this.#size) {
      const worker = this.#idle.pop() ?? this.#start()
      const ticket = this.#waiting.shift()!
      this.#busy.set(worker, ticket)
      worker.postMessage(ticket.request)
    }
  }

  #start(): Worker {
    const worker = new Worker(WORKER_PATH, {
      workerData: this.#database,
      resourceLimits: {
        maxYoungGenerationSizeMb: youngGenerationMb(this.#size),
        maxOldGenerationSizeMb: 1024,
      },
    })
    let fault: unknown = new Error('A worker stopped before its work was done')
    worker.on('message', (answer: Answer) => this.#hear(worker, answer))
    worker.on('error', (error: unknown) => (fault = error))
    this.#exits.set(worker, new Promise((resolve) => worker.once('exit', resolve)))
    worker.on('exit', () => {
      this.#exits.delete(worker)
      this.#busy.get(worker)?.reject(fault)
      this.#busy.delete(worker)
      if (this.#idle.includes(worker)) this.#idle.splice(this.#idle.indexOf(worker), 1)
      this.#dispatch()
    })
    return worker
  }

  #hear(worker: Worker, answer: Answer): void {
    const ticket = this.#busy.get(worker)!
    if ('progress' in answer) return ticket.onProgress?.(answer.progress)
    this.#busy.delete(worker)
    this.#idle.push(worker)
    this.#resting.refresh()
    if ('result' in answer) ticket.resolve(answer.result)
    else {
      const { message, code, forUser } = answer.error
      ticket.reject(
        forUser ? new UserError(forUser.kind, forUser.texts) : Object.assign(new Error(message), { code }),
      )
    }
    this.#dispatch()
  }
}
