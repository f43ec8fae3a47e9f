import { parentPort, workerData } from 'node:worker_threads'
import { codeOf, messageOf, Refusal } from '../../shared/refusal.ts'
import { Store } from '../store/store.ts'
import { ingest } from './ingest.ts'

/** What a worker can be asked to do. Each takes the store, its input, and a way to report bytes done. */
const WORK = { ingest }

export type Work = typeof WORK

export type Request = { name: keyof Work; input: unknown } | 'close'

export type Answer =
  | { progress: number }
  | { result: unknown }
  | { error: { message: string; code: string; refusal?: Refusal['kind'] } }

const port = parentPort!
const answer = (message: Answer): void => port.postMessage(message)
let store: Store | undefined

port.on('message', (request: Request) => {
  if (request === 'close') {
    store?.close()
    return port.close()
  }
  try {
    store ??= new Store((workerData as { dataDir: string }).dataDir)
    answer({ result: WORK[request.name](store, request.input as never, (progress) => answer({ progress })) })
  } catch (error) {
    const refusal = error instanceof Refusal ? error.kind : undefined
    answer({ error: { message: messageOf(error), code: codeOf(error), refusal } })
  }
})
