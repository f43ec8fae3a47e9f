import { relative } from 'node:path'
import { stampsEpoch } from '../store/archive/file-stamps.ts'
import type { Store } from '../store/store.ts'
import { Journal } from '../tail/journal.ts'
import { projectsOf } from '../tail/sweep.ts'
import { findBacklog, type Backlog, type Folder } from './import/backlog.ts'
import { CookieJar } from './import/cookies.ts'

/** Returns the paths in a Claude folder that a sweep did not find in order. */
function differing({ tasks, gone, unreadable }: Backlog, { id, path: claudeDir }: Folder): string[] {
  return [
    ...tasks.flatMap(({ source }) => (typeof source !== 'number' && source.folder === id ? source.path : [])),
    ...(gone.get(id) ?? []),
    ...unreadable
      .map(({ path }) => relative(projectsOf(claudeDir), path))
      .filter((path) => !path.startsWith('../')),
  ]
}

/** Keeps a journal beside the app's sweeps, and tells commands from it which places they have to check. */
export class Informant {
  readonly #store: Store
  readonly #journal = new Journal()
  readonly #jar: CookieJar
  #epoch = ''

  /** There is none where the system cannot keep a journal, or has no watches left. */
  static start(store: Store): Informant | undefined {
    try {
      return process.platform === 'linux' ? new Informant(store) : undefined
    } catch {
      return undefined
    }
  }

  private constructor(store: Store) {
    this.#store = store
    this.#jar = new CookieJar(
      store.dataDir,
      () => ({ epoch: this.#epoch, folders: this.#journal.doubts() }),
      () => this.countEvent(),
    )
  }

  /** Other watches can fill the queue of events too, and the journal's events are then lost. */
  countEvent(): void {
    this.#journal.countEvent()
  }

  /** Finds the backlog, and notes in the journal what was in order. */
  *findBacklog(folders: Folder[]): Generator<void, Backlog> {
    const epoch = stampsEpoch(this.#store)
    const survey = this.#journal.survey()
    const backlog = yield* findBacklog(this.#store, folders, 'analysis', { witnessOf: survey.witnessOf })
    survey.end((claudeDir) =>
      differing(
        backlog,
        folders.find(({ path }) => path === claudeDir)!,
      ),
    )
    this.#epoch = epoch
    this.#jar.showSign()
    return backlog
  }

  close(): void {
    this.#jar.close()
    this.#journal.close()
  }
}
