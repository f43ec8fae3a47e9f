import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { readRules } from '../../src/main/prompts/read-wording.ts'
import { encodeModels, trainedModels } from '../../src/main/prompts/weights.ts'
import { WEIGHTS_HASH } from '../../src/main/store/derived/schema.ts'
import { showSession } from '../../src/main/queries/show.ts'
import { Store } from '../../src/main/store/store.ts'
import { scratchHome, synced } from '../support/history.ts'
import { workday } from '../support/workday.ts'

const weights = readFileSync(new URL('../../resources/prompt-weights.bin', import.meta.url))
const rulesIn = (text: string) => readRules(trainedModels(), text, '').map(({ said }) => said)

test('the weights are small, and are those that the derived version names', () => {
  expect(weights.length).toBeLessThanOrEqual(2_000_000)
  expect(createHash('sha256').update(weights).digest('hex')).toBe(WEIGHTS_HASH)
  expect(encodeModels(trainedModels()).equals(weights)).toBe(true)
})

test('tables that were made with other weights are made again', async () => {
  const built = workday('weights')
  const home = scratchHome(built)
  const scope = await synced(home)
  const before = showSession(scope, built.id)
  scope.store.setMeta('weightsHash', 'other')
  const reopened = new Store(home.dataDir)
  expect(reopened.value('SELECT count(*) FROM observations')).toBe(0)
  reopened.close()
  expect(showSession(await synced(home), built.id)).toEqual(before)
})

test.for([
  'From now on, run the formatter before you hand anything back.',
  'Never rewrite published history.',
  '앞으로는 항상 타입 검사부터 돌려줘.',
  '今後は必ず型チェックを先に実行してください。',
  '以后每次修改后都要跑类型检查。',
])('a rule is found in the middle of a long prompt: %s', (rule) => {
  const filler = 'The checkout page lists each item with its price. '.repeat(20)
  expect(rulesIn(`${filler}\n${rule}\n${filler}`)).toEqual([rule])
})

test.for([
  'Commit and push this.',
  'Does it always round down?',
  '커밋하고 푸시해줘',
  '```\nNever edit this file.\n```',
])('no rule is found in %j', (text) => expect(rulesIn(text)).toEqual([]))
