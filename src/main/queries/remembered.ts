import type { Scope } from './scope.ts'

const MOST_RESULTS = 32

const memories = new WeakMap<Scope, { version: string; results: Map<string, unknown> }>()

/**
 * Works a result out once for each state of the database. One screen's questions need the same parts, and users go
 * back and forth between screens. The result must follow from the database and `key` alone, and must not be changed.
 */
export function remembered<Result>(scope: Scope, key: unknown[], work: () => Result): Result {
  const { store } = scope
  // The data version counts the writes of other connections, and `total_changes` those of this one.
  const version = `${store.dataVersion} ${store.value<number>('SELECT total_changes()')}`
  if (memories.get(scope)?.version !== version) memories.set(scope, { version, results: new Map() })
  const { results } = memories.get(scope)!
  const name = JSON.stringify(key)
  const result = results.has(name) ? (results.get(name) as Result) : work()
  // The result that was used longest ago comes first.
  results.delete(name)
  if (results.set(name, result).size > MOST_RESULTS) results.delete(results.keys().next().value!)
  return result
}
