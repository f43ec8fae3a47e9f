import { expect, test } from 'vitest'
import { remembered } from '../../src/main/queries/remembered.ts'
import { scratchHome, synced } from '../support/history.ts'

test('a result is worked out again after a write by this connection or another, and not before', async () => {
  const home = scratchHome()
  const [scope, other] = [await synced(home), await synced(home)]
  let runs = 0
  const ask = (key = 'a') => scope.store.read(() => remembered(scope, [key], () => ++runs))
  expect([ask(), ask('b'), ask()]).toEqual([1, 2, 1])
  other.store.setMeta('written', 1)
  expect([ask(), ask()]).toEqual([3, 3])
  scope.store.setMeta('written', 2)
  expect([ask(), ask()]).toEqual([4, 4])
})
