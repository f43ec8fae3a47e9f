/**
 * How a command learns from the running app which places it has to check.
 *
 * The command makes an empty file, a cookie, in the data folder. Its event passes through the same queue as those of
 * the transcripts, so when the app meets it, the journal holds all that was written before the command began. The app
 * then writes its doubts into the cookie. Without an answer, the command checks every file.
 */
import {
  closeSync,
  constants,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  rmSync,
  watch,
  writeFileSync,
  type FSWatcher,
} from 'node:fs'
import { join } from 'node:path'
import { stampsEpoch } from '../../store/archive/file-stamps.ts'
import { createPrivate, dataFile } from '../../store/data-files.ts'
import type { Store } from '../../store/store.ts'
import type { Doubts } from '../../tail/journal.ts'
import { identityOf } from '../../tail/sweep.ts'

/** This file says that an app may answer. A command that waited in vain removes it, so only the first one waits. */
const SIGN = 'listening'
const COOKIE = '.cookie'
const PATIENCE_MS = 60
/** With more places than this, it is as quick to check every file. */
const MOST_PLACES = 2000

interface Answer {
  /** The `stampsEpoch` of the stamps that the other places agreed with. */
  epoch: string
  folders: Doubts[]
}

/** A fault of the data folder, such as a full disk, only costs the command its short cut. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error
    return undefined
  }
}

/** The app's side. */
export class CookieJar {
  readonly #folder: string
  readonly #watcher: FSWatcher

  constructor(dataDir: string, answer: () => Answer, onEvent: () => void) {
    this.#folder = dataFile(dataDir, 'cookies')
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 })
    this.#watcher = watch(this.#folder, { persistent: false }, (event, name) => {
      onEvent()
      if (event !== 'rename' || !name?.endsWith(COOKIE)) return
      attempt(() => this.#fill(join(this.#folder, name), answer))
      this.showSign()
    }).on('error', () => this.close())
  }

  showSign(): void {
    attempt(() => createPrivate(join(this.#folder, SIGN)))
  }

  close(): void {
    this.#watcher.close()
    attempt(() => rmSync(join(this.#folder, SIGN), { force: true }))
  }

  /** The answer names projects, so it must not stay on disk. The command still has the removed file open. */
  #fill(path: string, answer: () => Answer): void {
    const cookie = openSync(path, constants.O_WRONLY | constants.O_APPEND)
    try {
      rmSync(path, { force: true })
      const { epoch, folders } = answer()
      const brief = folders.filter(({ places }) => places.length <= MOST_PLACES)
      writeFileSync(cookie, `${JSON.stringify({ epoch, folders: brief })}\n`)
    } finally {
      closeSync(cookie)
    }
  }
}

async function firstLine(cookie: number): Promise<string | undefined> {
  let bytes = Buffer.alloc(0)
  for (let waited = 0; waited < PATIENCE_MS; waited++) {
    await new Promise((resolve) => setTimeout(resolve, 1))
    bytes = Buffer.concat([bytes, readFileSync(cookie)])
    if (bytes.includes('\n')) return bytes.toString().split('\n')[0]
  }
  return undefined
}

/** The command's side. Returns the places that may have changed, for each Claude folder that an app speaks for. */
export async function askApp(store: Store): Promise<Map<string, string[]>> {
  const folder = dataFile(store.dataDir, 'cookies')
  const path = join(folder, `${Math.random().toString(36).slice(2)}${COOKIE}`)
  const cookie = existsSync(join(folder, SIGN)) ? attempt(() => openSync(path, 'wx+', 0o600)) : undefined
  if (cookie === undefined) return new Map()
  const line = await firstLine(cookie).finally(() => closeSync(cookie))
  if (line === undefined) {
    // An app that was only busy sees the cookie go, and shows its sign again.
    for (const file of [join(folder, SIGN), path]) attempt(() => rmSync(file, { force: true }))
    return new Map()
  }
  const { epoch, folders } = JSON.parse(line) as Answer
  const valid = epoch === stampsEpoch(store) ? folders : []
  return new Map(
    valid.flatMap(({ claudeDir, identity, places }) =>
      identity === identityOf(claudeDir) ? [[claudeDir, places]] : [],
    ),
  )
}
