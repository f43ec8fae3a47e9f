import { Refusal } from '../../shared/refusal.ts'
import { MAIN } from '../analysis/routing.ts'
import { joinPages, type Page, type Timeline } from '../analysis/timeline.ts'
import type { SessionRef } from '../store/sessions.ts'
import type { Store } from '../store/store.ts'
import { readPages, threadsOfSession, type StoredThread } from '../store/threads.ts'

export interface ThreadTimeline extends Timeline {
  /** The archived file that the items' sources point into. */
  file: number
}

const NO_THREAD: ThreadTimeline = {
  file: 0,
  calls: [],
  items: [],
  version: '',
  headless: false,
  startup: 0,
  mcpServers: {},
}

/** The finished pages of the longest thread last looked at, so that a live update unpacks only the last two. */
const finishedPages = new WeakMap<Store, { file: number; agent: string; pages: Page[] }>()

/** A session's threads by agent. A subagent's own file wins over its echo in `progress` records. */
export function threadsByAgent(store: Store, session: SessionRef): Map<string, StoredThread> {
  const threads = new Map<string, StoredThread>()
  for (const thread of threadsOfSession(store, session.key)) {
    const other = threads.get(thread.agent)
    const better = !other || (other.toolUse !== '' && thread.toolUse === '') ? thread : other
    threads.set(thread.agent, { ...better, toolUse: thread.toolUse || (other?.toolUse ?? '') })
  }
  return threads
}

export function timelineOf(store: Store, { id, file, agent, lastPage, state }: StoredThread): ThreadTimeline {
  const held = finishedPages.get(store)
  const known =
    held?.file === file && held.agent === agent ? held.pages.slice(0, Math.max(0, lastPage - 1)) : []
  const pages = [...known, ...readPages(store, id, known.length)]
  if (pages.length > 2) finishedPages.set(store, { file, agent, pages: pages.slice(0, -2) })
  return { ...joinPages(pages, state.facts), file }
}

export function loadTimeline(store: Store, session: SessionRef, agent = MAIN): ThreadTimeline {
  const thread = threadsByAgent(store, session).get(agent)
  if (!thread && agent !== MAIN)
    throw new Refusal('missing', `Session ${session.id} has no subagent "${agent}".`)
  return thread ? timelineOf(store, thread) : NO_THREAD
}
