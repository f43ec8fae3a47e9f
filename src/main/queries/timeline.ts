import { UserError } from '../../shared/user-error.ts'
import { withOpinion } from '../advice/opinion/apply.ts'
import { residencyOf, type Residency } from '../analysis/timeline/residency.ts'
import { MAIN } from '../analysis/timeline/routing.ts'
import { joinPages, type Page, type Timeline } from '../analysis/timeline/timeline.ts'
import { positionOf } from '../store/derived/cursors.ts'
import type { SessionRef } from '../store/derived/sessions.ts'
import { opinionOf } from '../store/opinions.ts'
import type { Store } from '../store/store.ts'
import { threadsOfSession, type StoredThread } from '../store/derived/threads.ts'
import { readPages } from './pages.ts'

export interface ThreadTimeline extends Timeline {
  /** The archived file that the items' sources point into. */
  file: number
  residency: Residency
}

interface Held {
  position: number
  pages: Page[]
  timeline: ThreadTimeline
}

/** A page asks several questions of one thread, and a live update changes only its last two pages. */
const HELD = { threads: 3, ms: 120_000 }
const held = new WeakMap<Store, { threads: Map<string, Held>; expiry: NodeJS.Timeout }>()

function heldBy(store: Store): Map<string, Held> {
  let cache = held.get(store)
  if (!cache) {
    const threads = new Map<string, Held>()
    held.set(store, (cache = { threads, expiry: setTimeout(() => threads.clear(), HELD.ms).unref() }))
  }
  cache.expiry.refresh()
  return cache.threads
}

function join(pages: Page[], file: number, info: StoredThread['info']): ThreadTimeline {
  const timeline = joinPages(pages, info)
  return { ...timeline, file, residency: residencyOf(timeline) }
}

/** Returns a session's threads by agent. A subagent's own file is preferred to the copy of it in `progress` records. */
export function threadsByAgent(store: Store, session: SessionRef): Map<string, StoredThread> {
  const threads = new Map<string, StoredThread>()
  for (const thread of threadsOfSession(store, session.key)) {
    const other = threads.get(thread.agent)
    const better = !other || (other.toolUse !== '' && thread.toolUse === '') ? thread : other
    threads.set(thread.agent, { ...better, toolUse: thread.toolUse || (other?.toolUse ?? '') })
  }
  return threads
}

export function timelineOf(store: Store, thread: StoredThread): ThreadTimeline {
  const { file, agent, info } = thread
  const threads = heldBy(store)
  const key = `${file} ${agent}`
  const position = positionOf(store, file, 'analysis')
  let entry = threads.get(key)
  if (entry?.position !== position) {
    const finished = entry && entry.position < position ? entry.pages.slice(0, -2) : []
    const pages = [...finished, ...readPages(store, thread, finished.length)]
    entry = { position, pages, timeline: join(pages, file, info) }
  }
  threads.delete(key)
  if (threads.set(key, entry).size > HELD.threads) threads.delete(threads.keys().next().value!)
  return entry.timeline
}

/** Returns a thread with Tidemark's own scores, whatever Claude made of it. */
export function loadLocalTimeline(store: Store, session: SessionRef, agent = MAIN): ThreadTimeline {
  const thread = threadsByAgent(store, session).get(agent)
  if (!thread && agent !== MAIN)
    throw new UserError('missing', {
      en: `Session ${session.id} has no subagent "${agent}".`,
      ko: `이 세션에는 "${agent}" 서브에이전트가 없습니다.`,
    })
  return thread
    ? timelineOf(store, thread)
    : join([], 0, { version: '', headless: false, startup: 0, mcpServers: {} })
}

export const loadTimeline = (store: Store, session: SessionRef, agent = MAIN): ThreadTimeline =>
  withOpinion(
    loadLocalTimeline(store, session, agent),
    agent === MAIN ? opinionOf(store, session.id) : undefined,
  )
