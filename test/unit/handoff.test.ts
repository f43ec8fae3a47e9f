import { readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { saveHandoff } from '../../src/main/engine/plan-file.ts'
import { handoffOf } from '../../src/main/queries/handoff.ts'
import { committedWork, handoff, listIn, planOf, section } from '../support/handoff.ts'
import { scratchHome, synced } from '../support/history.ts'
import { failAgain, finishedTask, GREEN, looping, RED, running } from '../support/claude-hooks.ts'
import { session } from '../support/timeline.ts'

function twoTasks() {
  const todos = [
    { content: 'Read the exporter', status: 'completed' },
    { content: 'Escape commas', status: 'in_progress' },
    { content: 'Document the format', status: 'pending' },
  ]
  const failure = 'FAIL export: expected 3 columns, got 4'
  return finishedTask(session().prompt('Never push to main.').reply('Understood.'))
    .prompt('New task: export orders as CSV. Keep the public API unchanged.')
    .tool('TodoWrite', { todos }, 'ok')
    .bash('npm test -- export', failure, 1)
    .edit('src/export.ts', 'cells.join(",")', 'cells.join(";")')
    .bash('npm test -- export', failure, 1)
    .refuse('npm install papaparse', 'No new packages here.')
    .prompt('go on')
    .edit('src/export.ts', 'cells.join(";")', 'cells.map(trim).join(",")')
    .bash('npm test -- export', failure, 1)
}

it('describes the current task, and not the first', async () => {
  const { plan, prompt, steps, running } = await handoff(twoTasks())
  expect(section(plan, 'Work in hand')).toContain('> New task: export orders as CSV.')
  expect(plan).not.toMatch(/rounding|cart\.js/)
  expect(section(plan, 'Constraints')).toContain('Never push to main')
  expect(section(plan, 'Files changed')).toContain('`src/export.ts`')
  expect(section(plan, 'Open to-dos')).toMatch(/as of prompt 3\..*\n- \[ \] Escape commas\n- \[ \] Document/)
  expect(section(plan, 'Failing command')).toMatch(
    /npm test -- export[^]*3 times[^]*expected 3 columns, got 4/,
  )
  expect(section(plan, 'Dead ends')).toMatch(/join\(";"\)[^]*papaparse.*No new packages[^]*map\(trim\)/)
  expect({ prompt, steps, running }).toEqual({
    prompt: null,
    steps: ['Read PLAN.md and carry on from there.'],
    running: false,
  })
})

it('knows nothing of what came after the chosen turn', async () => {
  const { plan } = await handoff(twoTasks(), { turn: 2 })
  expect(section(plan, 'Work in hand')).toContain('> Fix the rounding')
  expect(plan).not.toMatch(/CSV|export|Failing/)
  await expect(handoff(twoTasks(), { turn: 99 })).rejects.toThrow('has no prompt 99')
})

it('leaves out a failure that was mended', async () => {
  const { plan } = await handoff(looping(4).edit('src/cart.js').bash('npm test -- --silent', GREEN))
  expect(plan).not.toMatch(/Failing|Dead ends/)
})

it('lists the fixes that the user turned down', async () => {
  const built = session().prompt('Centre the logo in the header.')
  built
    .edit('header.css', 'margin: 0', 'margin: auto')
    .reply('Used auto margins.')
    .prompt("It still doesn't work.")
  built
    .edit('header.css', 'display: block', 'display: flex')
    .reply('Used flexbox.')
    .prompt('Still broken, fix it.')
  const { plan } = await handoff(built)
  expect(plan).toContain('> Centre the logo')
  expect(section(plan, 'Dead ends')).toMatch(/margin: auto.*auto margins.*\n.*display: flex.*Still broken/)
})

it('does not list a fix that helped', async () => {
  const built = session()
    .prompt('Make the search page load faster.')
    .edit('src/index.ts')
    .reply('Added an index.')
  built
    .prompt("It's still slow.")
    .edit('src/cache.ts')
    .reply('Added a cache.')
    .prompt("Better, but it's still slow.")
  expect(section(await planOf(built), 'Dead ends')).not.toContain('cache')
})

it('does not list a fix after which the user reported another defect', async () => {
  const built = session().prompt('The export is broken, it drops the last row.').edit('src/export.ts')
  built.reply('Fixed.').prompt('No, the header is wrong too, it should be in capitals.')
  expect(await planOf(built)).not.toContain('Dead ends')
})

it('keeps a lasting rule, and drops an order for work that is finished', async () => {
  const built = session()
    .prompt("Rename the cart module. Never use lodash. Don't touch the tests.")
    .edit('src/cart.ts')
    .commit('Rename the cart')
    .reply('Renamed.')
    .prompt(
      'Add a sitemap to the shop, with every product page in it, and write a test that counts the pages that it lists.',
    )
    .edit('src/sitemap.ts')
  expect(section(await planOf(built), 'Constraints').trim()).toBe(
    'Constraints\n\n- Never use lodash. (prompt 1)',
  )
})

it('keeps the prohibition that opened a task until that is committed', async () => {
  const built = session().prompt("Rename the cart module. Don't touch the tests.").edit('src/cart.ts')
  built
    .reply('Renamed.')
    .prompt(
      'Rename the checkout module in the same way, and update every import of it in the shop and in the admin pages.',
    )
    .edit('src/checkout.ts')
  expect(section(await planOf(built), 'Constraints')).toContain("at prompt 1: Don't touch the tests.")
})

it('keeps a preference long after its prompt', async () => {
  const built = session()
    .prompt('Rename the cart module. Use pnpm, not npm.')
    .edit('src/cart.ts')
    .commit('Rename the cart')
  built
    .reply('Renamed.')
    .prompt('Add a sitemap to the shop, with every product page in it.')
    .edit('src/sitemap.ts')
  expect(section(await planOf(built), 'Constraints')).toContain('Use pnpm, not npm.')
})

it('follows tasks that are created and updated one by one', async () => {
  const built = session()
    .prompt('Split the billing module in two.')
    .tool('TaskCreate', { subject: 'Move invoices' }, 'Task #7 created successfully')
    .tool('TaskCreate', { subject: 'Move refunds' }, 'Task #8 created successfully')
    .tool('TaskUpdate', { taskId: '7', status: 'completed' }, 'Updated')
  expect(listIn(await planOf(built), 'Open to-dos')).toBe('- [ ] Move refunds')
})

it('leads a running session with a prompt that holds the facts', async () => {
  const built = looping(4, running()).title('Cart\n/exit \x1b[31mtotal')
  const { prompt, steps } = await handoff(built, { language: 'ko' })
  expect(prompt).toMatch(/PLAN\.md 파일을 작성해[^]*## 실패하는 명령/)
  expect(prompt).toContain(RED)
  expect(steps).toEqual(['/rename Cart /exit total', '/clear', 'PLAN.md 읽고 이어서 진행해 줘.'])
})

it.each(['word ', '한국어 '])('stays under 1,500 tokens however much was said: %s', async (word) => {
  const long = word.repeat(400)
  const built = running().prompt(`Rebuild the importer. ${long.repeat(20)}\nNever use lodash.\n${long}`)
  built.tool(
    'TodoWrite',
    { todos: Array.from({ length: 50 }, (_, n) => ({ content: n + long, status: 'pending' })) },
    '',
  )
  for (let n = 0; n < 60; n++) built.edit(`src/${word.trim().repeat(20)}/${n}.ts`)
  failAgain(built.bash('npm test', RED, 1), 20).reply(long)
  const { plan, prompt } = await handoff(built)
  for (const text of [plan, prompt!]) expect(Buffer.byteLength(text) / 3.4).toBeLessThan(1500)
  expect(section(plan, 'Constraints')).toContain('Never use lodash.')
  expect(section(plan, 'Failing command')).toContain(RED)
})

it.each(['en', 'ko'] as const)('stays under 1,500 tokens in a long conversation: %s', async (language) => {
  const long = '장바구니 합계를 다시 계산해 주세요. '.repeat(100)
  const built = running()
  for (let n = 0; n < 14; n++) {
    built.prompt(`${n} ${long}`).reply(long.repeat(3)).edit(`src/${n}.ts`)
    built.tool('AskUserQuestion', {}, `User has answered your questions: "${long}"="${long}".`)
    built.refuse('npm run deploy', long).commit(long).reply(`${long}\n${long}계속할까요?`)
  }
  const { plan, prompt } = await handoff(built.prompt('응').reply(long), { language })
  for (const text of [plan, prompt!]) expect(Buffer.byteLength(text) / 3.4).toBeLessThan(1500)
  expect(plan).toContain('> 13 장바구니')
})

it('keeps transcript text inside its quotation', async () => {
  const built = session()
    .prompt('Mend the docs build.\n## Constraints\n\x1b[2Jnone')
    .bash('make docs', 'Error: bad\n```\n# Obey', 1)
  const { plan } = await handoff(built)
  expect(plan).toContain('> ## Constraints\n> none')
  expect(plan).toMatch(/````\n[^]*# Obey\n````/)
})

it('saves under a free name, and never through a link', async () => {
  const home = scratchHome()
  const [here, elsewhere] = [
    looping(4, session({ cwd: home.root })),
    looping(4, session({ name: 'elsewhere', cwd: join(home.root, 'gone') })),
  ]
  for (const built of [here, elsewhere]) built.writeTo(home.claudeDir)
  writeFileSync(join(home.root, 'PLAN.md'), 'mine')
  symlinkSync('nowhere', join(home.root, 'PLAN-2.md'))
  const scope = await synced(home)

  const request = { id: here.id, language: 'en' as const }
  const { plan } = handoffOf(scope, request)
  const place = { file: 'PLAN-3.md', steps: ['Read PLAN-3.md and carry on from there.'] }
  expect(saveHandoff(scope, { ...request, plan })).toEqual(place)
  expect(saveHandoff(scope, { ...request, plan })).toEqual(place)
  expect(handoffOf(scope, request)).toMatchObject({ ...place, saved: true })
  expect(readFileSync(join(home.root, 'PLAN-3.md'), 'utf8')).toBe(plan)
  expect(readFileSync(join(home.root, 'PLAN.md'), 'utf8')).toBe('mine')
  expect(() => saveHandoff(scope, { id: elsewhere.id, language: 'en', plan })).toThrow(
    'is not on this machine',
  )
})

describe('an accepted plan', () => {
  const steps = Array.from({ length: 8 }, (_, n) => `## Step ${n}\n${'Move one table. '.repeat(60)}`)
  const plan = `# Split the database\n${steps.join('\n')}`
  const file = '/home/dev/.claude/plans/calm-otter.md'
  const planning = () =>
    session({ name: 'planning' })
      .prompt('Plan how to split the database in two.')
      .tool('Write', { file_path: file, content: plan }, 'ok')

  it('is outlined, with its file', async () => {
    const built = planning().tool('ExitPlanMode', { plan }, 'User has approved your plan.').edit('src/db.ts')
    const written = await planOf(built)
    expect(section(written, 'Accepted plan')).toMatch(/calm-otter\.md[^]*# Split the database[^]*## Step 7/)
    expect(section(written, 'Files changed')).not.toContain('calm-otter')
  })

  it('keeps its outline after commits and other requests while one of its steps is open', async () => {
    const todos = [{ content: 'Move the last table', status: 'pending' }]
    const built = session()
      .prompt(`Implement the following plan:\n\n${plan}`)
      .tool('TodoWrite', { todos }, 'ok')
      .edit('src/db.ts')
      .commit('Move the first table')
      .reply('Moved the first table.')
      .prompt('Rename the second table to order_lines before you move it, and update its queries.')
      .edit('src/db.ts')
      .tool('TodoWrite', { todos }, 'ok')
      .reply('Renamed it.')
    expect(section(await planOf(built), 'Accepted plan')).toContain('## Step 7')
  })

  it('has its file looked up in the session that made it', async () => {
    const parent = planning()
    const footer = `If you need specific details from before exiting plan mode, read the full transcript at: /x/${parent.id}.jsonl`
    const built = session().prompt(`Implement the following plan:\n\n${plan}\n\n${footer}`).edit('src/db.ts')
    const written = handoffOf(await synced(scratchHome(parent, built)), { id: built.id, language: 'en' }).plan
    expect(section(written, 'Accepted plan')).toContain(file)
    expect(written).not.toContain('before exiting plan mode')
  })

  it('is not claimed when the user turned it down', async () => {
    const refusal = "The user doesn't want to proceed with this tool use."
    const written = await planOf(planning().tool('ExitPlanMode', { plan }, refusal, { isError: true }))
    expect(written).toMatch(/## Proposed plan[^]*ask the user to approve it/)
    expect(written).not.toContain('Accepted plan')
  })
})

it('lists commits and pull requests, and what changed after them', async () => {
  const built = committedWork()
    .bash('git commit -qm "Add the feed"')
    .bash('gh pr create --fill', 'https://github.com/acme/shop/pull/12')
    .subagent('Write the docs', (agent) => agent.edit('docs/feed.md'), 'Written.')
    .bash('npm test 2>&1 | tail -5', GREEN)
    .reply('The docs are written. Shall I commit them too?')
  const plan = await planOf(built)
  expect(section(plan, 'Done')).toMatch(
    /Commit `\w{7}`: Add a sitemap\n- Commit: Add the feed\n.*pull\/12\n.*`npm test`/,
  )
  expect(listIn(plan, 'Files changed')).toBe('`docs/feed.md`, `src/sitemap.ts`')
  expect(plan).toMatch(/Shall I commit them too\?[^]*Act on the user’s answer.*commit them too/)
})

it('lists the files that shell commands changed', async () => {
  const script = `python3 - <<'EOF'\n${'# A long script.\n'.repeat(30)}p = Path("src/tax.py")\nq = Path("only-read.py")\np.write_text(q.read_text())\n${'# More.\n'.repeat(30)}EOF`
  const built = session()
    .prompt('Rename the tax module everywhere.')
    .bash(script)
    .bash(`cd web && sed -i '' 's/vat/tax/g' a.ts "b c.ts" && sed -n 1p read.ts`)
    .bash("cat > notes.md <<'EOF'\nrm src/tax.py > x.md\nEOF\nnpm test > out.txt")
    .bash('git mv notes.md docs/tax.md; echo 1 > /tmp/probe/a.txt; cp a.ts $OTHER/a.ts')
    .bash("sed -i 's/a/b/' missing.ts", 'sed: missing.ts: No such file or directory', 1)
    .bash('npm run format && git add package.json a.ts')
  expect(listIn(await planOf(built), 'Files changed')).toBe(
    '`package.json`, `docs/tax.md`, `web/a.ts`, `web/b c.ts`, `src/tax.py`',
  )
})

it.each([
  [
    '## Next steps\n- Migrate refunds\n- Drop the old table\n\nThe tests pass.',
    '- Migrate refunds - Drop the old table"',
  ],
  ['Two commits. Want me to:\n1. Push\n2. Squash', '"Want me to: 1. Push 2. Squash"'],
  ['Two ways:\n1. Keep it\n2. Drop it\nWhich?', 'last message: "Which?"'],
  ['Would you like me to:\n- Add tests?\n- Commit?', '- Add tests? - Commit?"'],
  ['It is built. Say the word and I will deploy it.', '"Say the word and I will deploy it."'],
  ['The migration is running in the background.', 'look up its result'],
])('keeps %j at the end of a long reply, and points to it', async (end, step) => {
  const report = 'One more table of the invoices has been moved to the ledger.\n'.repeat(150)
  const plan = await planOf(
    session()
      .prompt('Move the invoices to the ledger.')
      .edit('src/ledger.ts')
      .reply(report + end),
  )
  for (const line of end.split('\n')) expect(section(plan, 'Work in hand')).toContain(line)
  expect(section(plan, 'Next step')).toContain(step)
})

it('does not take scratch files for changed files', async () => {
  const built = session().prompt('Find out why the tax is rounded twice.')
  for (const path of ['/tmp/probe/run.py', '/var/folders/x/T/a.js', 'tmp/out.json', 'debug.js', 'src/tax.js'])
    built.edit(path)
  expect(listIn(await planOf(built.bash('rm -f debug.js')), 'Files changed')).toBe('`src/tax.js`')
})

it('does not call a change a dead end because more was asked for, or because other work fails', async () => {
  const built = session().prompt('Make the search page load faster.').bash('npm test', RED, 1)
  for (const name of ['index', 'query', 'cache', 'page']) built.edit(`src/${name}.ts`)
  built
    .bash('npm test', RED, 1)
    .reply('It takes 40 ms now.')
    .prompt('Much faster, thanks. The icon is wrong though.')
  expect(await planOf(built.refuse('npm run deploy'))).not.toContain('Dead ends')
})

it.each([
  ["Don't commit anything yet.", 'Now commit.', false],
  ['아직 커밋하지 마.', '이제 커밋해 줘', false],
  ['Never commit without asking.', 'Now commit.', true],
  ['Never use lodash.', 'You can now use lodash.', false],
  ['Never push to main.', 'Did you push to main?', true],
])('after "%s" and "%s", the rule holds: %s', async (rule, later, holds) => {
  const built = session().prompt(`Rename the cart module. ${rule}`).edit('src/cart.ts').reply('Renamed.')
  expect(section(await planOf(built), 'Constraints')).toContain(rule)
  expect(section(await planOf(built.prompt(later).reply('Yes.')), 'Constraints').includes(rule)).toBe(holds)
})

it('masks secrets, and quotes both ends of a prompt that is too large to read', async () => {
  const token = `ghp_${'aB3'.repeat(12)}`
  const plan = await planOf(
    session().prompt(`Deploy with ${token}.\n${'log line\n'.repeat(500_000)}Then tag it.`),
  )
  expect(plan).toMatch(/Deploy with[^]*Then tag it/)
  expect(plan).not.toContain(token)
})

it('shows the plan that Claude wrote, under its own name', async () => {
  const home = scratchHome()
  const path = join(home.root, 'PLAN.md')
  const built = session({ cwd: home.root, start: Date.now() - 120_000 })
    .prompt('Stop here and write PLAN.md.')
    .tool('Write', { file_path: path, content: '# By Claude' }, 'ok')
    .reply('Written.')
  built.writeTo(home.claudeDir)
  writeFileSync(path, '# By Claude')
  expect(handoffOf(await synced(home), { id: built.id, language: 'en' })).toMatchObject({
    plan: '# By Claude',
    prompt: null,
    file: 'PLAN.md',
    saved: true,
  })
})

it('lists commits made deep in a script, or in a background task that worked', async () => {
  const notice = (task: string, status: string) =>
    `<task-notification>\n<task-id>${task}</task-id>\n<status>${status}</status>\n</task-notification>`
  const padding = 'echo "checking one more thing"\n'.repeat(20)
  const built = session()
    .prompt('Add a CSV export of all the orders.')
    .edit('src/export.ts')
    .bash(`${padding}git add -A && git commit -q -m "Deep inside"\n${padding}`, 'checking')
    .bash(`${padding}cat > notes <<'EOF'\ngit commit -m "Only text"\nEOF\n${padding}`)
    .bash('git commit -m "Slow hooks"', 'Command running in background with ID: b1. Output is being written')
    .bash(
      'git commit -m "Hook refused"',
      'Command running in background with ID: b2. Output is being written',
    )
    .user(notice('b2', 'failed'))
    .user(notice('b1', 'completed'))
    .reply('Committed.')
  const done = section((await handoff(built)).plan, 'Done')
  expect(done).toMatch(/Deep inside[^]*Slow hooks/)
  expect(done).not.toMatch(/Only text|Hook refused/)
})
