import { expect, it } from 'vitest'
import { endsOf, startOf } from '../../src/main/advice/handoff/cuts.ts'
import { gistOf, openingOf } from '../../src/main/advice/handoff/gist.ts'
import { code } from '../../src/main/advice/handoff/markdown.ts'

it.each([
  ['The cache was cold. It is warmed at start now, before the first request.', 30, 'The cache was cold. …'],
  [
    'Run `npm run build -- --watch` in a second terminal and leave it open',
    20,
    'Run `npm run build -- --watch` …',
  ],
  [
    '設定を読み込んでから、サーバーを起動して結果を画面に表示するようにしました',
    36,
    '設定を読み込んでから、 …',
  ],
])('cuts %j where a reader would', (text, bytes, cut) => {
  expect(startOf(text, bytes)).toBe(cut)
})

it('keeps whole sentences at both ends', () => {
  const text = `Rename the cart module first. ${'Some more detail follows here. '.repeat(9)}Then tag it.`
  expect(endsOf(text, 60)).toBe('Rename the cart module first. … Then tag it.')
})

it('ends on no bare heading', () => {
  const reply = `${'The importer streams now. '.repeat(8)}\n## Details\n${'It reads a row at a time. '.repeat(20)}`
  expect(openingOf(reply, 230)).toMatch(/streams now\. …$/)
})

it('keeps the name of a file whose path is too long', () => {
  expect(code(`cat /tmp/${'folder/'.repeat(30)}notes/review.md`, 60)).toBe('`cat …/notes/review.md`')
})

it('keeps the lead-in of the entries that it keeps', () => {
  const fixed = '- One more table of the invoices has been moved to the ledger.\n'.repeat(20)
  const gist = gistOf(
    `All working. Fixed:\n${fixed}Skipped:\n- The refunds remain in the old table.\nShall I go on?`,
    400,
  )
  expect(gist).toContain('Skipped:\n- The refunds remain')
})
