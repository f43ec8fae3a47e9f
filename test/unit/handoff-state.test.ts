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

it.each([
  ['git checkout fix/tax', "Switched to branch 'fix/tax'", 'fix/tax'],
  ['git -C /home/dev/shop checkout develop', '', 'develop'],
  ['git -C /home/dev/blog checkout develop', "Switched to branch 'develop'", undefined],
  ['git checkout Makefile', 'Updated 1 path from the index', undefined],
])('names the branch after %s', async (command, output, branch) => {
  const built = committedWork().bash(command, output).reply('Done.')
  expect(await planOf(built)).toContain(`Branch: \`${branch ?? built.branch}\``)
})

it('lists no commit of a throwaway repository', async () => {
  const built = committedWork()
    .edit('src/feed.ts')
    .bash('cd /tmp/try && git init && git commit -m "Try it"', '[main (root-commit) b4ece58] Try it')
  const plan = await planOf(built)
  expect(section(plan, 'Done')).not.toContain('Try it')
  expect(plan).toContain('Since the last commit:\n`src/feed.ts`')
})

it.each([
  ['/home/dev/shop-feed', 'Bash', { command: 'git worktree remove --force ../shop-feed' }, ''],
  ['/home/dev/shop/.trees/feed', 'Bash', { command: 'git worktree remove ".trees/feed/" && ls' }, ''],
  [
    '/home/dev/feed',
    'ExitWorktree',
    { action: 'remove' },
    'Exited and removed worktree at /home/dev/feed. Done.',
  ],
])('lists no file in the removed worktree %s', async (folder, name, input, output) => {
  const built = committedWork().tool('Write', { file_path: `${folder}/feed.ts`, content: 'a' }, 'ok')
  expect(section(await planOf(built), 'Files changed')).toContain('feed.ts')
  const files = section(await planOf(built.tool(name, input, output)), 'Files changed')
  expect(files).not.toContain('feed.ts')
  expect(files).toContain('sitemap.ts')
})

it('keeps a design document in a list of files that is cut', async () => {
  const built = committedWork().edit('docs/plans/feed.md')
  for (let n = 0; n < 9; n++) built.edit(`src/feed${n}.ts`)
  expect(section(await planOf(built.commit('Add the feed')), 'Files changed')).toMatch(/feed\.md.*more/)
})

it('outlines a finished plan that has no file', async () => {
  const built = session()
    .prompt('Implement the following plan:\n\n# Feed\n\n## Serve the products as Atom')
    .edit('src/feed.ts')
    .commit('Add the feed')
    .reply('Added the feed.')
    .prompt('Add the price of each product to the feed, with its currency and the tax that applies.')
    .edit('src/feed.ts')
    .reply('Added the prices.')
  expect(section(await planOf(built), 'Accepted plan')).toContain('as Atom')
})
