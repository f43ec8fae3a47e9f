import { residencyOf, type Residency } from '../analysis/timeline/residency.ts'
import type { Sketch } from '../analysis/timeline/sketch.ts'
import { joinPages, recordsOf, type Item, type Page, type Timeline } from '../analysis/timeline/timeline.ts'
import { positionOf } from '../store/derived/cursors.ts'
import { pageMentions, readSketches, type StoredThread } from '../store/derived/threads.ts'
import type { Store } from '../store/store.ts'
import { readPages } from './pages.ts'

/** A thread, or some of its pages. */
export interface ThreadTimeline extends Timeline {
  /** The archived file that the items' sources point into. */
  file: number
  /** The number of calls in the whole thread. */
  callCount: number
  residency: Residency
}

/** A screen asks several questions of one thread. */
const HELD = { threads: 3, ms: 120_000 }
const held = new WeakMap<Store, { threads: Map<number, HeldThread>; expiry: NodeJS.Timeout }>()

/** What has been read of a thread so far. Each page is read when it is first needed. */
export class HeldThread {
  readonly #store: Store
  #thread: StoredThread
  #position: number
  /** This list has holes. */
  readonly #pages: Page[] = []
  readonly #sketches: Sketch[] = []
  readonly #pageByRecord = new Map<string, number>()
  #whole: ThreadTimeline | undefined

  static of(store: Store, thread: StoredThread): HeldThread {
    let cache = held.get(store)
    if (!cache) {
      const threads = new Map<number, HeldThread>()
      held.set(store, (cache = { threads, expiry: setTimeout(() => threads.clear(), HELD.ms).unref() }))
    }
    const { threads, expiry } = cache
    expiry.refresh()
    const position = positionOf(store, thread.file, 'analysis')
    const known = threads.get(thread.id)
    const entry = known && known.#follows(thread, position) ? known : new HeldThread(store, thread, position)
    threads.delete(thread.id)
    if (threads.set(thread.id, entry).size > HELD.threads) threads.delete(threads.keys().next().value!)
    return entry
  }

  private constructor(store: Store, thread: StoredThread, position: number) {
    this.#store = store
    this.#thread = thread
    this.#position = position
  }

  get lastPage(): number {
    return this.#thread.lastPage
  }

  /** Drops what new lines can have changed: the last two pages, and the sketch of the one before them. */
  #follows(thread: StoredThread, position: number): boolean {
    const { file, agent, lastPage } = this.#thread
    if (thread.file !== file || thread.agent !== agent || position < this.#position) return false
    if (position > this.#position) {
      this.#pages.splice(Math.max(0, lastPage - 1))
      this.#sketches.splice(Math.max(0, lastPage - 2))
      this.#whole = undefined
    }
    this.#thread = thread
    this.#position = position
    return true
  }

  /** Both ends are included. */
  pages(first: number, last: number): Page[] {
    const [from, to] = [Math.max(0, first), Math.min(last, this.lastPage)]
    for (let n = from; n <= to; n++) {
      if (this.#pages[n]) continue
      let end = n
      while (end < to && !this.#pages[end + 1]) end++
      for (const page of readPages(this.#store, this.#thread, n, end)) this.#pages[page.n] = page
    }
    return this.#pages.slice(from, to + 1)
  }

  /** Returns the stored sketches, which are those of a main thread's finished pages. */
  sketches(): Sketch[] {
    this.#sketches.push(...readSketches(this.#store, this.#thread.id, this.#sketches.length))
    return this.#sketches
  }

  whole(): ThreadTimeline {
    return (this.#whole ??= this.part(0, this.lastPage, []))
  }

  /** `cuts` are the whole thread's compactions and rewinds, because later ones decide how long these items stayed. */
  part(first: number, last: number, cuts: Item[]): ThreadTimeline {
    const { file, info, calls: callCount } = this.#thread
    const timeline = joinPages(this.pages(first, last), info)
    const later = cuts.filter(({ n }) => n > (timeline.items.at(-1)?.n ?? Infinity))
    const residency = residencyOf({ calls: timeline.calls, items: timeline.items.concat(later) }, callCount)
    return { ...timeline, file, callCount, residency }
  }

  /** Finds the stored pages that hold these records. They lie close together, so the search starts `near` the last one. */
  pagesWith(records: string[], near = 0): number[] {
    return records.flatMap((record) => {
      const page =
        this.#pageByRecord.get(record) ??
        Array.from({ length: this.lastPage + 1 }, (_, n) => n)
          .sort((a, b) => Math.abs(a - near) - Math.abs(b - near))
          .find((n) => this.#holds(n, record))
      if (page === undefined) return []
      this.#pageByRecord.set(record, page)
      return (near = page)
    })
  }

  /** A page is parsed only if it mentions the record, because that takes ten times as long as unpacking it. */
  #holds(n: number, record: string): boolean {
    return (
      pageMentions(this.#store, this.#thread.id, n, record) &&
      this.pages(n, n)[0]!.items.some((item) => recordsOf(item).includes(record))
    )
  }
}
