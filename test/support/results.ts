import { catchUp } from '../../src/main/engine/import/catch-up.ts'
import { failureGroups } from '../../src/main/queries/failure-groups.ts'
import { scopeOf } from '../../src/main/engine/open-scope.ts'
import type { Scope } from '../../src/main/queries/scope.ts'
import { search } from '../../src/main/queries/search.ts'
import { orderSessions } from '../../src/main/queries/sessions.ts'
import { showSession } from '../../src/main/queries/show.ts'
import { sliceOf } from '../../src/main/queries/slice.ts'
import { usageBy } from '../../src/main/queries/usage.ts'
import { Store } from '../../src/main/store/store.ts'

export const usageOf = (scope: Scope) =>
  (['day', 'model', 'session', 'project'] as const).map((by) => usageBy(scope, by, sliceOf(scope, {})))

/** Returns all that a user can see of a history, so that two databases can be compared. */
export const resultsOf = (scope: Scope) =>
  scope.store.read(() => ({
    usage: usageOf(scope),
    sessions: orderSessions(scope, {}).ids.map((id) => showSession(scope, id)),
    failures: failureGroups(scope, sliceOf(scope, {})),
    hits: ['cart', '바구니', 'TypeError'].map((text) =>
      search(scope, { text, limit: Infinity })
        .hits.map((hit) => `${hit.sessionId} ${hit.record} ${hit.snippet}`)
        .sort(),
    ),
  }))

interface Folders {
  dataDir: string
  claudeDir: string | string[]
}

/** Catches up in this process, asks, and closes the database again. */
export async function afterSync<Answer>({ dataDir, claudeDir }: Folders, question: (scope: Scope) => Answer) {
  const store = new Store(dataDir)
  try {
    const scope = scopeOf(store, { claudeDirs: [claudeDir].flat(), timeZone: 'UTC' })
    await catchUp(store, scope.folders, 'analysis')
    return question(scope)
  } finally {
    store.close()
  }
}

let cleanImports = 0

/** Asks the same question of a new database that has imported the files once, as they are now. */
export const afterCleanImport = <Answer>(
  { dataDir, claudeDir }: Folders,
  question: (scope: Scope) => Answer,
) => afterSync({ dataDir: `${dataDir}-clean-${cleanImports++}`, claudeDir }, question)
