import type { Language } from '../../shared/format.ts'
import type { LiveSession } from '../../shared/results/live.ts'
import { advise } from '../advice/live/advise.ts'
import { growthPerCall, fillOf } from '../advice/live/fill.ts'
import { withOpinion } from '../advice/opinion/apply.ts'
import { MAIN } from '../analysis/timeline/routing.ts'
import { joinPages } from '../analysis/timeline/timeline.ts'
import type { SessionRef } from '../store/derived/sessions.ts'
import { opinionOf } from '../store/opinions.ts'
import { clearedFrom, OVERLAP_MS, type SessionSpan } from './cleared-from.ts'
import { findingsOf } from './findings.ts'
import { projectNames } from './projects.ts'
import type { Scope } from './scope.ts'
import { readPages } from './pages.ts'
import { threadsByAgent } from './timeline.ts'

/** A session counts as running for this long after its last line. */
export const RUNNING_MS = 10 * 60_000
/** Another machine's clock may be ahead by this much. A time that lies further in the future is taken to be wrong. */
const AHEAD_MS = 6 * 3_600_000

interface Recent extends SessionRef, SessionSpan {
  revision: number
  title: string
  project: string
  branch: string
}

type LiveFigures = Omit<LiveSession, 'id' | 'title' | 'projectName' | 'branch' | 'started' | 'lastActive'>

/** The last answer for each running session is cached, because most sessions do not change between two questions. */
const cachedFigures = new WeakMap<Scope, Map<string, LiveFigures | undefined>>()

/** The most recently active session comes first. */
export function runningSessions({ store }: Scope, now: number): Recent[] {
  const recent = store.all<Recent>(
    `SELECT key, id, folder, revision, title, cwd, project, coalesce(branches ->> '$[#-1]', '') AS branch,
       started, ended, cleared, process
     FROM shown_sessions WHERE ended BETWEEN ? AND ? ORDER BY ended DESC, id`,
    now - RUNNING_MS,
    now + AHEAD_MS,
  )
  // A session that was cleared and then resumed is running again.
  const wasLeft = (session: Recent): boolean =>
    recent.some((next) => session.ended <= next.started + OVERLAP_MS && clearedFrom(next, recent) === session)
  return recent.filter((session) => !wasLeft(session))
}

function read(scope: Scope, session: SessionRef, language: Language): LiveFigures | undefined {
  const thread = threadsByAgent(scope.store, session).get(MAIN)
  if (!thread) return undefined
  const lastPages = joinPages(readPages(scope.store, thread, thread.lastPage - 1), thread.info)
  const timeline = withOpinion(lastPages, opinionOf(scope.store, session.id))
  const fill = fillOf(timeline, scope.settings.windows)
  if (!fill) return undefined
  const growth = growthPerCall(timeline.calls)
  return {
    ...fill,
    model: timeline.calls.at(-1)!.model,
    growthPerCall: growth,
    callsLeft: growth ? Math.max(0, Math.floor((fill.limit - fill.context) / growth)) : null,
    advice: advise(timeline, findingsOf(scope, session), fill, language),
  }
}

/**
 * Lists the running sessions that have made a call. They are ordered by their start, so that rows do not jump around.
 */
export function liveSessions(scope: Scope, language: Language, now = Date.now()): LiveSession[] {
  const running = runningSessions(scope, now).sort((a, b) => b.started - a.started || a.key - b.key)
  if (!running.length) return []
  const nameOf = projectNames(scope)
  const before = cachedFigures.get(scope)
  const kept = new Map<string, LiveFigures | undefined>()
  cachedFigures.set(scope, kept)
  return running.flatMap((session) => {
    const { id, key, revision, title, project, branch, started, ended } = session
    const state = `${key} ${revision} ${language}`
    const reading = before?.get(state) ?? read(scope, session, language)
    kept.set(state, reading)
    return reading
      ? [{ id, title, projectName: nameOf(project), branch, started, lastActive: ended, ...reading }]
      : []
  })
}
