import { codeOf, UserError, type Texts } from '../../../shared/user-error.ts'
import type { Forgotten } from '../../../shared/results/health.ts'
import { allFolderIds } from '../../store/archive/folders.ts'
import { unreadFiles } from '../../store/derived/cursors.ts'
import { sessionsToForget, transcriptsOf, withMerged } from '../../store/forget/targets.ts'
import { runScheduled } from '../../store/upkeep.ts'
import { setAsideDatabases } from '../../store/data-files.ts'
import { eraseSessions, sessionsSharingText } from '../../store/forget/erase.ts'
import { faultTexts, isDamage } from '../../store/faults.ts'
import { exclusively } from '../../store/lock.ts'
import { scrub } from '../../store/forget/scrub.ts'
import type { Store } from '../../store/store.ts'
import { addForgotten, type ForgottenKey } from '../../store/forget/forgotten-file.ts'
import { coversDirectory } from '../../store/forget/coverage.ts'
import { saveForgottenRecords } from '../../store/forget/forgotten.ts'
import { readForgetRequests, saveForgetRequests, type ForgetTarget } from '../../store/forget/requests.ts'
import { removeLiveFiles } from '../../store/live-files.ts'
import { mirrorPreferences } from '../../store/mirror-preferences.ts'
import { readSettings } from '../../store/settings.ts'
import { changeDerived } from '../derive/derived-changes.ts'
import { ingest } from '../import/ingest.ts'
import { findSharedRecords } from './shared-records.ts'

/** Projects and forks are known from the usage stage. It can be behind during an import, or for a folder that is not chosen. */
function completeUsage(store: Store): void {
  const unread = unreadFiles(store, 'usage', allFolderIds(store)).map(({ file }) => file)
  ingest(store, { depth: 'usage', changed: [], unread })
}

/**
 * A checkpoint can belong to a session that was never imported. If its project is unknown it is removed too, because
 * it can be made again.
 */
function removeCheckpoints(dataDir: string, target: ForgetTarget, records: Set<string>): void {
  removeLiveFiles(dataDir, ({ text, directories }) => {
    if (text.split('"').some((word) => records.has(word))) return true
    if ('id' in target) return false
    return !directories.length || directories.some((directory) => coversDirectory(target.project, directory))
  })
}

function erase(store: Store, target: ForgetTarget): Forgotten {
  completeUsage(store)
  const { own, edges, sharing } = store.read(() => findSharedRecords(store, sessionsToForget(store, target)))
  return store.write(() => {
    completeUsage(store)
    const ids = sessionsToForget(store, target)
    const forks = [...new Set([...sharing, ...sessionsSharingText(store, ids)])].sort()
    changeDerived(store, (changes) => eraseSessions(changes, ids))
    saveForgottenRecords(store, own, forks)
    addForgotten(store, [
      ...ids.map((id): ForgottenKey => ['session', id]),
      ...edges.map((record): ForgottenKey => ['edge', record]),
      ...('project' in target ? withMerged(store, target.project) : []).map((project): ForgottenKey => [
        'project',
        project,
      ]),
    ])
    removeCheckpoints(store.dataDir, target, own)
    mirrorPreferences(store, readSettings(store))
    const setAside = setAsideDatabases(store.dataDir)
    return { sessions: ids.length, forks, setAside, transcripts: transcriptsOf(store, ids) }
  })
}

/**
 * Finishes the erasures that a full disk or a kill stopped. The caller holds the upkeep lock, and scrubs afterwards.
 */
export function finishForgetting(store: Store): void {
  for (const target of readForgetRequests(store.dataDir)) erase(store, target)
  saveForgetRequests(store.dataDir, [])
}

const STOPPED = {
  beforeErasure: {
    en: 'Nothing is erased yet, but the request is saved.',
    ko: '아직 삭제하지 못했지만 요청은 저장했습니다.',
  },
  beforeScrub: {
    en: 'It is gone from all results, but its text stays in the data files until they can be rewritten.',
    ko: '모든 결과에서 사라졌지만, 데이터 파일을 다시 쓸 수 있을 때까지 내용은 남아 있습니다.',
  },
}

/** The usual text for a full disk promises that Tidemark goes on by itself, which is not true in this case. */
const notSaved = (dataDir: string, code: string): Texts => ({
  en: `Nothing was erased, because the request cannot be saved in ${dataDir} (${code}). Check the disk's free space and that folder's permissions, and ask again.`,
  ko: `${dataDir} 폴더에 요청을 저장할 수 없어(${code}) 아무것도 삭제하지 않았습니다. 디스크 공간과 폴더 권한을 확인한 뒤 다시 시도하세요.`,
})

export function forget(store: Store, target: ForgetTarget): Forgotten {
  const { dataDir } = store
  return exclusively(dataDir, () => {
    const earlier = readForgetRequests(dataDir)
    let stopped: Texts | undefined
    try {
      saveForgetRequests(dataDir, [...earlier, target])
      stopped = STOPPED.beforeErasure
      const forgotten = erase(store, target)
      stopped = STOPPED.beforeScrub
      saveForgetRequests(dataDir, earlier)
      runScheduled(store, 'scrub', () => scrub(store))
      return forgotten
    } catch (error) {
      const fault = faultTexts(error, dataDir)
      if (isDamage(error) || !fault) {
        // The caller recovers the database or reports the error. The request is withdrawn, so that it does not run
        // unseen later.
        saveForgetRequests(dataDir, earlier)
        throw error
      }
      if (!stopped) throw new UserError('state', notSaved(dataDir, codeOf(error)))
      throw new UserError('state', { en: `${stopped.en} ${fault.en}`, ko: `${stopped.ko} ${fault.ko}` })
    }
  })
}
