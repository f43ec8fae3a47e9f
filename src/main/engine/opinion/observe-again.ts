import type { Opinion } from '../../../shared/opinion.ts'
import { MAIN } from '../../analysis/timeline/routing.ts'
import { readPages } from '../../queries/pages.ts'
import { firstUnbookedPage } from '../../store/derived/bills.ts'
import type { Changes } from '../../store/derived/changes.ts'
import { saveObservations } from '../../store/derived/observations.ts'
import { threadsOfSession } from '../../store/derived/threads.ts'
import { observePage } from '../derive/page-observations.ts'

/**
 * Reviews again the main thread's pages that are not in the books yet, with the opinion if there is one. Workers
 * review outside the lock and ignore opinions. This runs inside the lock, so an opinion that arrives during an import
 * is never missed.
 */
export function observeAgain({ store, rates }: Changes, session: number, opinion: Opinion | undefined): void {
  const main = threadsOfSession(store, session).find(({ agent }) => agent === MAIN)
  if (!main) return
  const { id, lastPage, info } = main
  for (let n = firstUnbookedPage(store, session) ?? Infinity; n <= lastPage; n++) {
    const pages = readPages(store, main, n - 1, n + 1)
    const page = pages.find((each) => each.n === n)!
    saveObservations(store, rates, session, id, observePage(page, pages, info, opinion))
  }
}
