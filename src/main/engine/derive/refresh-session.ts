import { isPromptTitle, newDigest, type Digest } from '../../analysis/digest.ts'
import { joinOutlines } from '../../analysis/timeline/outline.ts'
import { MAIN } from '../../analysis/timeline/routing.ts'
import { fileByKey } from '../../store/archive/archive.ts'
import type { Changes } from '../../store/derived/changes.ts'
import { readCheckpoint } from '../../store/derived/cursors.ts'
import { flagCopiedObservations } from '../../store/derived/observations.ts'
import { leafTitleOf, saveSummary, sessionByKey } from '../../store/derived/sessions.ts'
import { findThread, outlinesOf } from '../../store/derived/threads.ts'
import { opinionOf } from '../../store/opinions.ts'
import { givenNameOf } from '../../store/session-labels.ts'
import type { Store } from '../../store/store.ts'
import type { AnalysisState } from './analysis-stage.ts'
import { keepBooks } from './keep-books.ts'
import { observeAgain } from '../opinion/observe-again.ts'

function titleOf(store: Store, key: number, digest: Digest): string {
  const { customTitle, generatedTitle, firstPrompt, firstCommand } = digest
  return customTitle || generatedTitle || leafTitleOf(store, key) || firstPrompt || firstCommand || ''
}

/** Works out a session's row again. It must follow every change to its pages, observations or dismissals. */
export function refreshSession(changes: Changes, key: number): void {
  const { store } = changes
  const session = sessionByKey(store, key)
  if (!session) return
  const file = fileByKey(store, { folder: session.folder, session: session.id, name: '' })
  const digest = (file && readCheckpoint<AnalysisState>(store, file.id, 'analysis')?.digest) ?? newDigest()
  const info = file && findThread(store, file.id, MAIN)?.info
  const { startup = 0, headless = false } = info ?? {}
  const opinion = opinionOf(store, session.id)
  if (opinion) observeAgain(changes, key, opinion)

  const pages = outlinesOf(store, key)
  const main = joinOutlines(pages.filter((page) => page.agent === MAIN).map((page) => page.outline))
  const { started, ended } = joinOutlines(pages.map((page) => page.outline))

  const hasCopies = flagCopiedObservations(store, key)
  const verdict = keepBooks(changes, session, { startup, headless, hasCopies })

  const title = givenNameOf(store, session.id) ?? titleOf(store, key, digest)
  saveSummary(store, key, {
    ...main,
    started,
    ended,
    bytes: file?.size ?? 0,
    title,
    titleIsPrompt: isPromptTitle(digest, title),
    movedTo: digest.movedTo ?? '',
    verdict,
    hasCopies,
    headless,
    cleared: digest.cleared ?? false,
    process: digest.processSession ?? '',
    branches: digest.branches,
    pullRequests: digest.pullRequests,
  })
}
