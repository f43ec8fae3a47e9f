import { expect, it } from 'vitest'
import { planOf, section } from '../support/handoff.ts'
import { session } from '../support/timeline.ts'

const notice = (summary: string) =>
  `<task-notification>\n<task-id>b1</task-id>\n<output-file>/tmp/tasks/b1.output</output-file>\n<summary>${summary}</summary>\n</task-notification>`
const waiting = () =>
  session()
    .prompt('Move the invoices to the ledger.')
    .edit('src/ledger.ts')
    .reply('The code is in. The migration is still running.')

it('quotes a notice that came after Claude’s last words', async () => {
  const plan = await planOf(waiting().user(notice('The migration failed (exit code 1)')))
  expect(plan).toMatch(/still running[^]*migration failed \(exit code 1\)\n> \/tmp\/tasks\/b1\.output/)
  expect(section(plan, 'Next step')).toContain('may be out of date')
  expect(section(plan, 'Next step')).not.toContain('still running')
})

it('quotes a result that came after them, with the whole path that it came from', async () => {
  const path = `/tmp/claude-1/${'a-long-folder/'.repeat(10)}migration.log`
  const plan = await planOf(waiting().bash(`cat ${path}`, '12 invoices have no customer.'))
  expect(plan).toContain(`\`cat ${path}\` returned:\n> 12 invoices have no customer.`)
  expect(section(plan, 'Next step')).toContain('may be out of date')
})

it('takes the reply to an awaited notice for the outcome', async () => {
  const plan = await planOf(waiting().user(notice('Migration completed')).reply('All 900 are moved.'))
  expect(plan).toContain('Claude (changed files):\n> All 900 are moved.')
  expect(plan).not.toMatch(/still running|Next step/)
})

it.each([
  ['That was the old server, which I had already stopped.', false],
  ['The build passed.', true],
])('keeps the report as the outcome when a notice then draws %j', async (afterword, isKept) => {
  const plan = await planOf(
    session()
      .prompt('Find out why the totals are wrong.')
      .edit('src/total.ts')
      .reply('The tax was added twice. I removed the second sum.')
      .user(notice('A command completed'))
      .reply(afterword),
  )
  expect(plan).toContain('Claude (changed files):\n> The tax was added twice.')
  expect(plan.includes(afterword)).toBe(isKept)
})

it('drops "nothing is committed" once there is a commit', async () => {
  const built = session().prompt('Add a sitemap.').edit('a.ts').reply('Added it. Nothing is committed yet.')
  expect(await planOf(built)).toContain('Nothing is committed')
  const plan = await planOf(built.prompt('commit').commit('Add a sitemap').reply('Committed.'))
  expect(plan).toContain('> Added it.')
  expect(plan).not.toContain('Nothing is committed')
})

it('keeps only the last report of progress', async () => {
  const built = waiting()
  for (const count of [100, 200, 300]) built.prompt('status?').bash('tail log').reply(`${count} rows so far.`)
  expect((await planOf(built)).match(/\d+ rows/g)).toEqual(['300 rows'])
})

it.each(['That is all. Anything else?', 'Added it.', 'The page now asks "Are you sure?" first.'])(
  'names no next step after %j',
  async (reply) => {
    const plan = await planOf(session().prompt('Add a dialog.').edit('a.ts').reply(reply))
    expect(plan).toContain(reply)
    expect(plan).not.toContain('Next step')
  },
)

it('lists the edits of a subagent, and says so when its transcript is missing', async () => {
  const built = session()
    .prompt('Translate the guides.')
    .subagent('Translate the setup guide', (agent) => agent.edit('docs/setup.md'), 'Translated.')
    .reply('One is done.')
  expect(await planOf(built)).toMatch(/Claude \(changed files\)[^]*`docs\/setup\.md`\n$/)
  built.tool('Agent', { description: 'Translate the FAQ', prompt: 'Translate docs/faq.md' }, 'Translated.')
  expect(await planOf(built.reply('Both are done.'))).toContain('Subagents may have changed files')
})

it('quotes the output of a command that the user ran after Claude’s last words', async () => {
  const built = session()
    .prompt('Which servers are still up?')
    .reply('Run `./audit.sh`, and I will read its output.')
    .prompt('<bash-input>./audit.sh</bash-input>')
    .prompt('<bash-stdout>web-1 running</bash-stdout><bash-stderr></bash-stderr>')
  const plan = await planOf(built)
  expect(plan).toContain('> ./audit.sh\n\nThat printed:\n> web-1 running')
  expect(section(plan, 'Next step')).toContain('Read the result')
})
