import { expect, it } from 'vitest'
import { planOf } from '../support/handoff.ts'
import { session } from '../support/timeline.ts'

const detail = 'It was found by reading the importer from top to bottom. '.repeat(8)
const report = (name: string) => `Changed ${name}.\n${`${detail}\n`.repeat(4)}All tests pass.`
const listOf = (word: string, length: number) =>
  Array.from({ length }, (_, n) => `### ${word} ${n + 1}: mend table${n + 1}x\n${detail}`).join('\n')
const expectEntries = (plan: string, length: number) => {
  for (let n = 1; n <= length; n++) expect(plan).toContain(`table${n}x`)
}

it('keeps the last message whole before any history', async () => {
  const built = session()
  for (let n = 0; n < 8; n++)
    built
      .prompt(`Rewrite importer ${n} so that it streams.`)
      .edit(`src/${n}.ts`)
      .reply(report(`importer ${n}`))
  const options = [1, 2, 3, 4, 5].map((n) => `${n}. Way ${n}. ${detail.trim()}`)
  const plan = await planOf(
    built.prompt('How could we make it faster?').reply(`${options.join('\n')}\nWhich one?`),
  )
  for (const option of options) expect(plan).toContain(option)
})

it('keeps every entry of a list that is too long to quote', async () => {
  const built = session()
    .prompt('Review the importer.')
    .reply(`${listOf('Issue', 25)}\nWhich shall I fix?`)
  expectEntries(await planOf(built), 25)
})

it('keeps the earlier reply that a request points into', async () => {
  const built = session().prompt('Review the importer, and group what you find.').reply(listOf('Batch', 4))
  for (const prompt of ['do batch 1', 'rename the helper', 'use a constant for that', 'commit it'])
    built.prompt(prompt).edit('src/import.ts').reply(report('the importer'))
  expectEntries(await planOf(built.prompt('now batch 2')), 4)
})

it('keeps the steps of a plan that Claude wrote in a reply', async () => {
  const built = session()
    .prompt('How would you split the database?')
    .reply(`${detail}\n${listOf('Step', 7)}\nShall I begin?`)
  for (const prompt of ['go ahead', 'next', 'next'])
    built.prompt(prompt).edit('src/db.ts').reply(report('one table'))
  expectEntries(await planOf(built), 7)
})

it('keeps a design that was agreed on and not yet built', async () => {
  const built = session()
    .prompt(`Write an importer. ${detail.repeat(3)}`)
    .edit('src/import.ts')
    .reply(report('it'))
  for (let n = 0; n < 6; n++)
    built
      .prompt(`Rename helper ${n}.`)
      .edit(`src/${n}.ts`)
      .reply(report(`helper ${n}`))
  const design = `${detail}\nThe defaults go in the user's own settings.\n${detail}\n${detail}`.replaceAll(
    ' \n',
    '\n',
  )
  built.prompt('Where should the defaults live?').reply(`${design}\nShall I push first and build it next?`)
  const plan = await planOf(built.prompt('yes, push first').bash('git push').reply('Pushed.'))
  for (const line of design.trim().split('\n')) expect(plan).toContain(line)
})

it('closes each block of code that it cuts', async () => {
  const code = `\`\`\`ts\n${'const row = table.next()\n'.repeat(300)}\`\`\``
  const built = session()
    .prompt(`Why does this fail?\n${code}\nIt worked yesterday.`)
    .reply(`It reads past the end.\n${code}\nOr else:\n${code}`)
  const plan = await planOf(built)
  expect(plan).toMatch(/worked yesterday[^]*past the end[^]*table\.next/)
  for (const quotation of plan.split('\n\n')) expect((quotation.match(/```/g) ?? []).length % 2).toBe(0)
})

it('marks the prompts that it leaves out', async () => {
  const built = session()
  for (let n = 1; n <= 30; n++)
    built
      .prompt(`Rewrite importer ${n} so that it streams.`)
      .edit(`src/${n}.ts`)
      .reply(report(`importer ${n}`))
  expect(await planOf(built)).toMatch(/importer 1 so[^]*\(\d+ prompts left out[^]*importer 30 so/)
})
