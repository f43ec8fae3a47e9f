import { constants, getPriority, setPriority } from 'node:os'
import { parentPort, workerData } from 'node:worker_threads'
import { codeOf, messageOf, UserError } from '../../../shared/user-error.ts'
import { checkDatabase } from '../../store/recovery/check.ts'
import { Damaged } from '../../store/faults.ts'
import { recover } from '../../store/recovery/recovery.ts'
import { Store } from '../../store/store.ts'
import { noteGone } from './backlog.ts'
import { forget } from '../forget/forget.ts'
import { ingest } from './ingest.ts'
import { restore } from '../restore/restore.ts'
import { keepUp } from '../upkeep.ts'

/** Ids in a request mean nothing in another database, so a worker is bound to one. */
export type DatabasePlace = Pick<Store, 'dataDir' | 'identity'>

/** SQLite empties a connection's cache whenever another worker commits, so a large one would only take memory. */
const CACHE_KB = 4000

const { dataDir, identity } = workerData as DatabasePlace
let store: Store | undefined

// Workers run at a lower priority, so the page stays quick during an import. Only Linux has a priority for each
// thread.
if (process.platform === 'linux') setPriority(Math.min(getPriority() + 6, constants.priority.PRIORITY_LOW))

function openStore(): Store {
  store ??= new Store(dataDir, { cacheKb: CACHE_KB })
  if (store.identity !== identity) throw new Damaged('it was replaced')
  return store
}

const onStore =
  <Input, Result>(work: (store: Store, input: Input, onProgress: (bytes: number) => void) => Result) =>
  (input: Input): Result =>
    work(openStore(), input, (progress) => answer({ progress }))

/** What a worker can be asked to do. */
const WORK = {
  ingest: onStore(ingest),
  noteGone: onStore(noteGone),
  keepUp: onStore(keepUp),
  forget: onStore(forget),
  restore: onStore(restore),
  check: onStore<undefined, ReturnType<typeof checkDatabase>>(checkDatabase),
  recover: () => recover(dataDir, identity),
  upgrade: () => new Store(dataDir, { resizes: true }).close(),
}

export type Work = typeof WORK

export type Request = { name: keyof Work; input: unknown } | 'close'

export type Answer =
  | { progress: number }
  | { result: unknown }
  | { error: { message: string; code: string; forUser?: Pick<UserError, 'kind' | 'texts'> } }

const port = parentPort!
const answer = (message: Answer): void => port.postMessage(message)

port.on('message', (request: Request) => {
  if (request === 'close') {
    store?.close()
    return port.close()
  }
  try {
    answer({ result: WORK[request.name](request.input as never) })
  } catch (error) {
    const forUser = error instanceof UserError ? { kind: error.kind, texts: error.texts } : undefined
    answer({ error: { message: messageOf(error), code: codeOf(error), forUser } })
  }
})
