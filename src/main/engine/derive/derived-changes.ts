import type { Opinion } from '../../../shared/opinion.ts'
import type { Changes } from '../../store/derived/changes.ts'
import { setBooked } from '../../store/derived/bills.ts'
import { sessionsWithFindings } from '../../store/derived/observations.ts'
import { sessionsWithLoads } from '../../store/derived/overhead.ts'
import { keysOfSession } from '../../store/derived/sessions.ts'
import { UsageWriter } from '../../store/derived/usage-writer.ts'
import { Rates } from '../../store/derived/rates.ts'
import { indexPassages } from '../../store/derived/search-index.ts'
import { saveDismissal } from '../../store/dismissals.ts'
import { saveOpinion } from '../../store/opinions.ts'
import type { Store } from '../../store/store.ts'
import { observeAgain } from '../opinion/observe-again.ts'
import { refreshSession } from './refresh-session.ts'

export function changeDerived(store: Store, work: (changes: Changes) => void): void {
  store.write(() => {
    const rates = new Rates(store)
    const changes: Changes = {
      store,
      rates,
      calls: new UsageWriter(store, rates),
      passages: [],
      sessions: new Set(),
      projects: new Map(),
    }
    work(changes)
    changes.calls.flush()

    for (const key of changes.sessions.union(changes.calls.affected)) refreshSession(changes, key)
    indexPassages(store, changes.passages)
  })
}

function reopenBooks({ store, sessions }: Changes, keys: number[]): void {
  for (const key of keys) {
    setBooked(store, key, false)
    sessions.add(key)
  }
}

/** Applies the prices in Settings to all history. */
export function reprice(store: Store): void {
  changeDerived(store, (changes) => {
    changes.rates.reprice()
    reopenBooks(changes, [...new Set([...sessionsWithFindings(store), ...sessionsWithLoads(store)])])
  })
}

export function setDismissed(store: Store, sessionId: string, finding: string, dismissed: boolean): void {
  changeDerived(store, (changes) => {
    saveDismissal(store, sessionId, finding, dismissed)
    reopenBooks(changes, keysOfSession(store, sessionId))
  })
}

/** Stores a session's second opinion, or discards it, and makes the verdict again. */
export function setOpinion(store: Store, sessionId: string, opinion: Opinion | undefined): void {
  changeDerived(store, (changes) => {
    const keys = keysOfSession(store, sessionId)
    // The session may have been forgotten while Claude was answering.
    if (!keys.length) return
    saveOpinion(store, sessionId, opinion)
    reopenBooks(changes, keys)
    if (!opinion) for (const key of keys) observeAgain(changes, key, undefined)
  })
}
