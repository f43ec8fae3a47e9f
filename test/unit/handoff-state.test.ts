import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { finishedTask, NEW_TASK } from '../support/claude-hooks.ts'
import { committedWork, handoff, listIn, planOf, section } from '../support/handoff.ts'
import { scratchHome } from '../support/history.ts'
import { session } from '../support/timeline.ts'

it('names the branch on which the last turn ended', async () => {
  const built = committedWork().prompt('merged').bash('gh pr merge --delete-branch')
  built.branch = 'develop'
  expect(await planOf(built.reply('Cleaned up.'))).toContain('branch: `develop`')
})

it.each([
  ['R=$(./fixture.sh); cd "$R"; git commit -qm "Try the hooks"', ''],
  ['git commit -m "Try the hooks" 2>&1 | tail -3', 'lint.........Failed'],
  ['git commit -m "Try the hooks" 2>&1 | grep D205', 'D205: a blank line is missing'],
])('lists no commit for %s, which git did not confirm', async (command, output) => {
  expect(section(await planOf(committedWork().bash(command, output)), 'Done')).not.toContain('Try the hooks')
})

it('lists each quiet commit of one command', async () => {
  const built = committedWork().bash('git commit -qm "Add the feed" a.ts\ngit commit -qm "Document the feed"')
  expect(section(await planOf(built), 'Done')).toMatch(/Add the feed\n.*Document the feed/)
})

it('drops a to-do that Claude left unticked in a list that it worked through', async () => {
  const todos = [
    { content: 'Add the option', status: 'in_progress' },
    { content: 'Run the linter', status: 'completed' },
    { content: 'Document it', status: 'pending' },
  ]
  const built = session()
    .prompt('Add an option for the tax rate.')
    .tool('TodoWrite', { todos }, 'ok')
    .reply('Done.')
  expect(section(await planOf(built), 'Open to-dos')).toContain('Add the option')
  built.prompt('go on').edit('src/tax.ts').reply('Removed the option.')
  expect(listIn(await planOf(built), 'Open to-dos')).toBe('- [ ] Document it')
  built.prompt('and the old one').edit('src/tax.ts').reply('Removed that too.')
  expect(await planOf(built)).not.toContain('Open to-dos')
})

it('leaves the last to-do to the reply that ended the turn', async () => {
  const built = session()
    .prompt('Add an option for the tax rate.')
    .tool('TodoWrite', { todos: [{ content: 'Report back', status: 'in_progress' }] }, 'ok')
  expect(await planOf(built)).toContain('Report back')
  expect(await planOf(built.reply('The option is in.'))).not.toContain('Report back')
})

it.each([
  ['end_turn', 'Claude (changed files):'],
  [null, 'Claude (changed files, then the user pressed Escape):'],
])('does not take Escape after a reply whose stop reason is %s for a stop', async (reason, lead) => {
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
  const plan = await planOf(built)
  expect(plan).toContain(`${lead}\n> The logo is in.`)
  expect(plan).not.toMatch(/stopped|Next step/)
})

it('names the tool call that the user stopped', async () => {
  const built = session()
    .prompt('Tidy up the branches.')
    .bash('git branch -a')
    .user('[Request interrupted by user]')
  expect(await planOf(built)).toMatch(/stopped by the user.*`git branch -a`[^]*The user stopped Claude/)
})

it('quotes the question of a dialog that the user left unanswered', async () => {
  const questions = [
    { question: 'Which format?', options: [{ label: 'Atom', description: 'Stricter' }, null] },
  ]
  const built = session()
    .prompt('Add a feed of the products.')
    .tool('AskUserQuestion', { questions }, "The user doesn't want to proceed with this tool use.", {
      isError: true,
    })
  expect(await planOf(built)).toContain('> Which format?\n> 1. Atom: Stricter')
})

it('lists no commit of a throwaway repository', async () => {
  const built = committedWork()
    .edit('src/feed.ts')
    .bash('cd /tmp/try && git init && git commit -m "Try it"', '[main (root-commit) b4ece58] Try it')
  const done = section(await planOf(built), 'Done')
  expect(done).toContain('Add a sitemap')
  expect(done).not.toContain('Try it')
})

it.each([
  ['/home/dev/shop-feed', 'Bash', { command: 'git worktree remove --force ../shop-feed' }, ''],
  ['/home/dev/shop/.trees/feed', 'Bash', { command: 'git worktree remove ".trees/feed/" && ls' }, ''],
  ['/home/dev/shop-feed', 'Bash', { command: 'git worktree remove "$TREE"' }, ''],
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

it('lists no file that is gone from a project on this machine', async () => {
  const { root } = scratchHome()
  writeFileSync(join(root, 'kept.ts'), '')
  const built = session({ cwd: root })
    .prompt('Add a feed of the products.')
    .edit('kept.ts')
    .edit('.trees/feed/gone.ts')
  expect(listIn((await handoff(built)).plan, 'Files changed')).toBe('`kept.ts`')
})

it('lists no fix as a dead end that Claude then showed to be right', async () => {
  const built = session()
    .prompt('The export is broken, it drops the last row.')
    .edit('src/export.ts')
    .reply('Fixed.')
  expect(await planOf(built.prompt('Still broken.'))).toContain('Dead ends')
  built.edit('src/export.test.ts').reply('The fix works. The server ran an old build.')
  expect(await planOf(built)).not.toContain('Dead ends')
})

it('keeps a design document in a list of files that is cut', async () => {
  const built = committedWork().edit('docs/plans/feed.md')
  for (let n = 0; n < 15; n++) built.edit(`src/feed${n}.ts`)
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

it('names the folder of a commit, a branch and files that belong to another repository', async () => {
  const built = committedWork()
    .prompt('Now add the sitemap type to the library too.')
    .bash('cd /home/dev/lib && git checkout -b sitemap', "Switched to a new branch 'sitemap'")
    .tool('Write', { file_path: '/home/dev/lib/src/map.ts', content: '' }, 'File created')
    .tool('Write', { file_path: '/home/dev/lib/index.ts', content: '' }, 'File created')
    .bash('git -C /home/dev/lib commit -am "Add the type"', '[sitemap 3f2a1bc] Add the type')
    .reply('Added.')
  const plan = await planOf(built)
  expect(section(plan, 'Done')).toMatch(/Commit `\w+`: Add a sitemap/)
  expect(section(plan, 'Done')).toContain('Commit `3f2a1bc` in `/home/dev/lib`: Add the type')
  expect(section(plan, 'Done')).toContain('Made the branch `sitemap` in `/home/dev/lib`')
  expect(section(plan, 'Files')).toMatch(
    /`src\/sitemap.ts`\n\nIn `\/home\/dev\/lib`.*\n`index.ts`, `src\/map.ts`/,
  )
})

it.each([
  ['gh pr merge 5 --squash', '', 'Merged'],
  ['gh pr merge --squash', '', 'Merged'],
  ['gh pr merge 5 --squash --auto', '', 'Opened'],
  ['gh pr merge 5 --disable-auto', '', 'Opened'],
  ['gh pr merge --help', 'Merge a pull request on GitHub.', 'Opened'],
  ['gh pr merge 5 2>&1 | tail -3', 'X Pull request #5 is not mergeable', 'Opened'],
])('says how a pull request stands after %s', async (command, output, state) => {
  const address = 'https://github.com/a/shop/pull/5'
  const built = committedWork().bash('gh pr create --fill', address).bash(command, output).reply('There.')
  expect(section(await planOf(built), 'Done')).toMatch(new RegExp(`${state} .*${address}`))
})

it('keeps the question and the options of a dialog that the user closed', async () => {
  const questions = [
    { question: 'Where is the tax rounded?', options: [{ label: 'Per line' }, { label: 'Per order' }] },
  ]
  const built = session()
    .prompt('Add the tax to the cart.')
    .tool('AskUserQuestion', { questions }, 'The user wants to clarify these questions.', { isError: true })
    .reply('Of course. Go ahead and ask.')
  const plan = await planOf(built)
  expect(section(plan, 'Work in hand')).toMatch(/1. Per line\n> 2. Per order[^]*Go ahead and ask/)
  expect(section(plan, 'Next step')).toContain('still open: "Where is the tax rounded?"')
})

it('keeps a check that Claude could not run, when its report passes over that', async () => {
  const built = session()
    .prompt('Write a script that tests the checkout from end to end.')
    .edit('e2e.sh')
    .reply('I cannot run it here, because Docker is missing.')
    .bash('bash -n e2e.sh')
    .reply('The script is complete. It covers seven cases, from an empty cart to a refund.')
  expect(await planOf(built)).toContain('Docker is missing')
})

it('does not wait for a server that was left running', async () => {
  const built = committedWork()
    .prompt('start it')
    .bash('npm run dev &')
    .reply('The dev server is still running.')
  expect(section(await planOf(built), 'Next step')).toBe('')
})

it('sees the edits and commits that an editor made for Claude', async () => {
  const commit = { command: 'git commit -am "Add the tax"' }
  const built = session()
    .prompt('Add the tax to the cart.')
    .tool(
      'mcp__acp__Edit',
      { file_path: '/home/dev/shop/tax.ts', old_string: 'a', new_string: 'b' },
      'Index: tax.ts',
    )
    .tool('mcp__acp__Bash', commit, 'Timed out. New output:\n\nLink this commit? [Y/n]')
  expect(section(await planOf(built), 'Done')).toBe('')
  built.tool('mcp__acp__Bash', commit, 'Exited with code 0.Final output:\n\n[main 313c1a3] Add the tax')
  const plan = await planOf(built.reply('Committed.'))
  expect(section(plan, 'Done')).toContain('`313c1a3`: Add the tax')
  expect(section(plan, 'Files')).toContain('`tax.ts`')
})

it('takes to-dos from Claude’s latest listing, with their descriptions', async () => {
  const built = session().prompt('Work through the review of the cart.')
  for (const [at, subject] of ['Add tests', 'Address the review'].entries())
    built.tool('TaskCreate', { subject, description: `See review-0${at}.md` }, `Task #${at + 1} created`)
  built
    .tool('TaskList', {}, '#1 [completed] Add tests\n#2 [pending] Address the review')
    .reply('One is left.')
  expect(listIn(await planOf(built), 'Open to-dos')).toBe('- [ ] Address the review: See review-01.md')
})

it('lists what an earlier task left uncommitted', async () => {
  const built = finishedTask(session())
    .edit('src/left.ts')
    .reply('Done.')
    .prompt(NEW_TASK)
    .edit('src/theme.ts')
  expect(await planOf(built)).toMatch(/\(\d earlier prompts? left out\)/)
  expect(section(await planOf(built.reply('Added.')), 'Files')).toMatch(
    /theme.ts`\n\nAn earlier task.*\n`src\/left.ts`/,
  )
})

it('takes no constraint from a document that was pasted for finished work', async () => {
  const built = session()
    .prompt('Our guides need one format. I will paste them.')
    .reply('Go on.')
    .prompt('# Logging\n\nNever log passwords or tokens.\n\nReformat this guide and save it under docs.')
    .edit('docs/logging.md')
    .reply('Saved.')
  expect(section(await planOf(built), 'Constraints')).toContain('Never log')
  built.prompt('Now write a guide for the release steps too, in the same format.').edit('docs/release.md')
  expect(section(await planOf(built.reply('Saved.')), 'Constraints')).toBe('')
})
