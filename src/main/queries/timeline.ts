import { UserError } from '../../shared/user-error.ts'
import { withOpinion } from '../advice/opinion/apply.ts'
import { residencyOf } from '../analysis/timeline/residency.ts'
import { MAIN } from '../analysis/timeline/routing.ts'
import { joinPages } from '../analysis/timeline/timeline.ts'
import type { SessionRef } from '../store/derived/sessions.ts'
import { opinionOf } from '../store/opinions.ts'
import type { Store } from '../store/store.ts'
import { threadsOfSession, type StoredThread } from '../store/derived/threads.ts'
import { HeldThread, type ThreadTimeline } from './held-thread.ts'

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

export const timelineOf = (store: Store, thread: StoredThread): ThreadTimeline =>
  HeldThread.of(store, thread).whole()

/** Returns a thread with Tidemark's own scores, whatever Claude made of it. */
export function loadLocalTimeline(store: Store, session: SessionRef, agent = MAIN): ThreadTimeline {
  const thread = threadsByAgent(store, session).get(agent)
  if (!thread && agent !== MAIN)
    throw new UserError('missing', {
      en: `Session ${session.id} has no subagent "${agent}".`,
      ko: `이 세션에는 "${agent}" 서브에이전트가 없습니다.`,
    })
  if (thread) return timelineOf(store, thread)
  const empty = joinPages([], { version: '', headless: false, startup: 0, mcpServers: {} })
  return { ...empty, file: 0, callCount: 0, residency: residencyOf(empty) }
}

export const loadTimeline = (store: Store, session: SessionRef, agent = MAIN): ThreadTimeline =>
  withOpinion(
    loadLocalTimeline(store, session, agent),
    agent === MAIN ? opinionOf(store, session.id) : undefined,
  )
