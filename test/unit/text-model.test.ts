import { expect, test } from 'vitest'
import { gramsOf } from '../../src/main/prompts/grams.ts'
import { chanceOf, traitsOf } from '../../src/main/prompts/models.ts'
import { weigh } from '../../src/main/prompts/text-model.ts'
import { trainedModels } from '../../src/main/prompts/weights.ts'
import { splitByAuthor } from '../../training/groups.ts'
import { fitTextModel } from '../../training/text-models.ts'

const says = (text: string) => traitsOf(trainedModels(), 'prompt', text, '')

test('a text has the same traits whatever was read before it', () => {
  const first = says('the build is still failing')
  traitsOf(trainedModels(), 'sentence', 'Never push to main, whatever happens. '.repeat(200), '')
  expect(says('the build is still failing')).toEqual(first)
})

test.for([
  [
    'The new header looks good on my laptop.',
    'Saving still fails.',
    'Please also add a link to the help page.',
  ],
  ['새 헤더는 노트북에서 보기 좋네요.', '저장은 아직도 안 돼요.', '도움말 링크도 추가해 주세요.'],
  ['新しいヘッダーは良い感じです。', '保存はまだ失敗します。', 'ヘルプへのリンクも追加してください。'],
  ['新的页头看起来不错。', '保存还是失败。', '请再加一个帮助页面的链接。'],
])('a complaint is heard between other things: %s', ([before, complaint, after]) => {
  const [without, within] = [says(`${before} ${after}`), says(`${before} ${complaint} ${after}`)]
  expect(within.reportsFault).toBeGreaterThan(without.reportsFault + 1)
  expect(within.persists).toBeGreaterThan(without.persists + 1)
})

test('training finds the word that matters, though only one sentence of a prompt holds it', () => {
  const words = ['red', 'green', 'blue', 'round', 'flat', 'tall']
  const examples = words.flatMap((first) =>
    words.flatMap((second) =>
      ['never', 'maybe'].map((word) => ({
        name: 'sentence' as const,
        source: 'real' as const,
        isKorean: false,
        texts: [`the ${first} one is ${second}`, `${word} use the ${second} one`].map((text) =>
          gramsOf(text, true),
        ),
        targets: [+(word === 'never')],
      })),
    ),
  )
  const model = fitTextModel('sentence', examples)
  const chance = (text: string) => chanceOf(weigh(model, gramsOf(text, true))[0]!)
  expect(chance('never use the small one')).toBeGreaterThan(0.7)
  expect(chance('maybe use the small one')).toBeLessThan(0.3)
  expect(chance('the red one is tall')).toBeLessThan(0.3)
})

test('each author is in one group, listed or not', () => {
  const sessions = ['entireio', 'stranger', 'entireio', 'stranger'].map((author) => ({ author }))
  const groups = splitByAuthor(sessions as never)
  for (const name of ['entireio', 'stranger']) {
    const counts = groups.map((group) => group.sessions.filter(({ author }) => author === name).length)
    expect(counts.filter(Boolean)).toEqual([2])
  }
})
