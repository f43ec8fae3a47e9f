import { expect, it } from 'vitest'
import { committedWork, planOf, section } from '../support/handoff.ts'
import { session } from '../support/timeline.ts'

it('names no branch that the last turn deleted', async () => {
  const built = committedWork()
  expect(await planOf(built)).toContain('Branch:')
  built.prompt('merged').bash(`git branch -d ${built.branch}`).reply('Cleaned up.')
  expect(await planOf(built)).not.toContain('Branch:')
})

it('lists each quiet commit of one command', async () => {
  const built = committedWork().bash('git commit -qm "Add the feed" a.ts\ngit commit -qm "Document the feed"')
  expect(section(await planOf(built), 'Done')).toMatch(/Add the feed\n.*Document the feed/)
})

it('drops a to-do that Claude left unticked in a list that it worked through', async () => {
  const todos = [
    { content: 'Add the option', status: 'in_progress' },
    { content: 'Run the linter', status: 'completed' },
  ]
  const built = session()
    .prompt('Add an option for the tax rate.')
    .tool('TodoWrite', { todos }, 'ok')
    .reply('Done.')
  expect(section(await planOf(built), 'Open to-dos')).toContain('Add the option')
  built.prompt('go on').edit('src/tax.ts').reply('Removed the option.')
  expect(await planOf(built)).not.toContain('Open to-dos')
})

it.each([
  ['end_turn', false],
  [null, true],
])('takes Escape after a reply whose stop reason is %s for a stop: %s', async (reason, stopped) => {
  const message = {
    model: 'claude-opus-4-5',
    content: [{ type: 'text', text: 'The logo is in.' }],
    stop_reason: reason,
  }
  const built = session()
    .prompt('Put the logo in the header.')
    .edit('src/header.ts')
    .add({ type: 'assistant', message })
    .user('[Request interrupted by user]')
  expect(section(await planOf(built), 'Next step').includes('stopped Claude')).toBe(stopped)
})
