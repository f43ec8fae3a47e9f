/**
 * Knows which places in the Claude folders may have changed since a sweep found them in order, so that a command
 * need not check the others. Unlike a `Watch` it must never miss a change, so it names a place whenever it is in doubt.
 *
 * That takes Linux's inotify. It queues an event before the write returns, and all the watches of a thread share one
 * queue, in order. macOS and Windows may report a write late, after a later one.
 */
import { readFileSync, statfsSync, watch, type FSWatcher } from 'node:fs'
import { basename } from 'node:path'
import { placeOf, projectFolderOf } from './layout.ts'
import { identityOf, projectsOf, type Witness } from './sweep.ts'

/** Other file systems, such as NFS or a virtual machine's shared folder, can be written to without an event. */
const LOCAL_FILE_SYSTEMS = new Set(
  Object.values({
    ext: 0xef53,
    btrfs: 0x9123683e,
    xfs: 0x58465342,
    zfs: 0x2fc12fc1,
    f2fs: 0xf2f52010,
    tmpfs: 0x01021994,
    overlay: 0x794c7630,
  }),
)

/** The journal takes a quarter of each limit. Other programs need watches too, and other watches fill the same queue. */
const shareOf = (limit: string): number => Number(readFileSync(`/proc/sys/fs/inotify/${limit}`, 'utf8')) / 4

/** The place that stands for all of `projects/`. */
const EVERYWHERE = ''

export interface Doubts {
  claudeDir: string
  /** The identity that `projects/` had, because nothing reports that a folder above it was moved. */
  identity: string
  places: string[]
}

/** The part of the journal for one Claude folder. */
interface Section {
  identity: string
  watchers: Map<string, FSWatcher>
  /** Each place is noted with the number of its latest event. */
  doubted: Map<string, number>
}

/** What the journal learns from one sweep. */
export interface Survey {
  witnessOf: (claudeDir: string) => Witness
  /** Clears the doubts that are older than the sweep, except those of the paths that still differ from the store. */
  end(differing: (claudeDir: string) => string[]): void
}

export class Journal {
  readonly #most = { watches: shareOf('max_user_watches'), events: shareOf('max_queued_events') }
  readonly #sections = new Map<string, Section>()
  #watches = 0
  #events = 0
  /** The number of events before the last finished sweep. */
  #sweptAt = -Infinity

  /** Node does not report that the queue overflowed, but that takes more events than these. */
  get #isWhole(): boolean {
    return this.#events - this.#sweptAt < this.#most.events
  }

  /** Lists the folders that the journal can speak for. */
  doubts(): Doubts[] {
    if (!this.#isWhole) return []
    return [...this.#sections].flatMap(([claudeDir, { identity, doubted }]) =>
      doubted.has(EVERYWHERE) ? [] : { claudeDir, identity, places: [...doubted.keys()] },
    )
  }

  /** For an event of another watch on this thread, which took room in the same queue. */
  countEvent(): void {
    this.#events++
  }

  /** Call this before the sweep reads anything. */
  survey(): Survey {
    const started = this.#events
    const wasWhole = this.#isWhole
    const visits = new Map<string, { listed: Set<string>; unwatched: string[] }>()
    return {
      witnessOf: (claudeDir) => {
        const section = this.#sectionOf(claudeDir)
        const visit = { listed: new Set<string>(), unwatched: [] as string[] }
        visits.set(claudeDir, visit)
        return {
          listing: (folder) => {
            visit.listed.add(folder)
            // A watch stays with its folder, and a doubted folder may have been replaced by another of the same name.
            const isDoubted = [EVERYWHERE, projectFolderOf(folder), placeOf(folder)].some((place) =>
              section.doubted.has(place),
            )
            if ((!wasWhole || isDoubted) && !this.#watch(claudeDir, section, folder))
              visit.unwatched.push(folder)
          },
          linked: (path) => visit.unwatched.push(path),
        }
      },
      end: (differing) => {
        for (const [claudeDir, section] of this.#sections) {
          const visit = visits.get(claudeDir)
          for (const folder of section.watchers.keys())
            if (!visit?.listed.has(folder)) this.#unwatch(section, folder)
          if (!visit) {
            this.#sections.delete(claudeDir)
            continue
          }
          const { doubted } = section
          for (const [place, event] of doubted) if (event <= started) doubted.delete(place)
          for (const place of [...visit.unwatched, ...differing(claudeDir)].map(placeOf))
            doubted.set(place, doubted.get(place) ?? started)
        }
        this.#sweptAt = started
      },
    }
  }

  close(): void {
    for (const { watchers } of this.#sections.values())
      for (const watcher of watchers.values()) watcher.close()
    this.#sections.clear()
  }

  #sectionOf(claudeDir: string): Section {
    const section = this.#sections.get(claudeDir) ?? { identity: '', watchers: new Map(), doubted: new Map() }
    const identity = identityOf(claudeDir)
    if (!identity || identity !== section.identity) section.doubted.set(EVERYWHERE, 0)
    this.#sections.set(claudeDir, Object.assign(section, { identity }))
    return section
  }

  #watch(claudeDir: string, section: Section, folder: string): boolean {
    const path = `${projectsOf(claudeDir)}/${folder}`.replace(/\/$/, '')
    const note = (name: string | null): void => {
      // An event of the folder itself has the folder's own name.
      const changed = !name || name === basename(path) ? folder : folder ? `${folder}/${name}` : name
      section.doubted.set(placeOf(changed), ++this.#events)
    }
    const isRenewed = section.watchers.has(folder)
    try {
      if (!isRenewed && this.#watches >= this.#most.watches) return false
      if (!LOCAL_FILE_SYSTEMS.has(statfsSync(path).type)) return false
      const watcher = watch(path, { persistent: false }, (_, name) => note(name)).on('error', () =>
        note(null),
      )
      // The new watch comes first, so that no event is lost in between.
      section.watchers.get(folder)?.close()
      section.watchers.set(folder, watcher)
      if (!isRenewed) this.#watches++
      return true
    } catch {
      // The folder is gone or cannot be read, or the system has no more watches.
      return false
    }
  }

  /** The end of a watch is an event in the queue too. */
  #unwatch({ watchers }: Section, folder: string): void {
    watchers.get(folder)!.close()
    watchers.delete(folder)
    this.#watches--
    this.#events++
  }
}
