import { describe, expect, it } from 'vitest'
import { RED } from '../support/claude-hooks.ts'
import { committedWork, planOf, section } from '../support/handoff.ts'
import { session } from '../support/timeline.ts'

describe('what a handoff leaves out', () => {
  it('is a single failure that Claude explained', async () => {
    const built = committedWork()
      .prompt('Delete the branch on the remote as well.')
      .bash(
        'git push origin --delete sitemap',
        "error: unable to delete 'sitemap': remote ref does not exist",
        1,
      )
      .reply('The merge had already deleted it.')
    expect(section(await planOf(built), 'Failing command')).toBe('')
  })

  it('is a failing test that Claude found to be failing already', async () => {
    const built = session().prompt('Rename the cart module.').edit('src/cart.ts')
    built.bash('npm test', RED, 1).bash('npm test', RED, 1).reply('Renamed. The one failure is pre-existing.')
    expect(await planOf(built)).not.toMatch(/failing command/i)
  })
})

describe('the work in hand', () => {
  it.each(['go ahead', 'update and proceed', '응 진행해'])(
    'is the proposal that "%s" agreed to',
    async (answer) => {
      const built = committedWork()
        .prompt('Why is the product import so slow on large files?')
        .read('src/import.ts')
        .reply('Each row is its own transaction. Shall I batch them by the thousand?')
        .prompt(answer)
        .edit('src/import.ts')
        .reply('Batched.')
      const goal = section(await planOf(built), 'Work in hand')
      expect(goal).toMatch(new RegExp(`> Why is the product import[^]*batch them[^]*> ${answer}`))
      expect(goal).not.toContain('sitemap')
    },
  )

  it('holds the proposal before an answer that gives its own order', async () => {
    const built = session()
      .prompt('Is the product import fast enough on large files?')
      .reply('Each row is its own transaction. Shall I batch them by the thousand?')
      .prompt('stream the file instead, in chunks')
      .edit('src/import.ts')
    expect(section(await planOf(built), 'Work in hand')).toMatch(
      /fast enough[^]*batch them[^]*stream the file/,
    )
  })

  it('keeps the chosen option from the middle of a long report', async () => {
    const filler = (name: string) =>
      Array.from({ length: 40 }, (_, n) => `The ${name} table has ${n} columns that nobody reads any more.`)
    const options = ['1. Drop the audit table.', '2. Batch the rows by the thousand.', '3. Rewrite it in Go.']
    const built = session()
      .prompt('Why is the product import so slow on large files?')
      .reply([...filler('price'), ...options, ...filler('stock'), 'Which one shall I do?'].join('\n'))
      .prompt('2')
      .edit('src/import.ts')
    expect(section(await planOf(built), 'Work in hand')).toMatch(/Batch the rows[^]*Which one/)
  })

  it('is a pasted review, and not the request that was committed before it', async () => {
    const findings = Array.from(
      { length: 12 },
      (_, n) => `${n + 1}. src/feed.ts:${n}0 leaks the handle when the stream fails.`,
    )
    const built = committedWork()
      .prompt(`Review of the feed:\n${findings.join('\n')}`)
      .edit('src/feed.ts')
    expect(section(await planOf(built), 'Work in hand')).toMatch(
      /^Work in hand\n\n\(2 earlier prompts left out\)\n\n.*\n> Review of the feed[^]*> 12\. src/,
    )
  })

  it('says what a bare address was about', async () => {
    const built = session()
      .prompt('https://github.com/acme/shop/issues/41')
      .reply(
        'Issue 41 says that coupons are applied twice when the cart is reloaded. I will look at how the cart restores its state.',
      )
      .edit('src/cart.ts')
      .reply('Done.')
    expect(section(await planOf(built), 'Work in hand')).toMatch(/issues\/41[^]*coupons are applied twice/)
  })

  it('keeps the words between pasted markup and pasted logs', async () => {
    const markup = '<div class="card"><span>Plan</span></div>'.repeat(300)
    const trace = '    at render (app.js:1:1)\n'.repeat(300)
    const built = session()
      .prompt(`Look at this: ${markup}\nBuild our pricing cards like those.\n${trace}Mind that error.`)
      .edit('src/pricing.ts')
    expect(section(await planOf(built), 'Work in hand')).toMatch(
      /Build our pricing cards[^]*at render[^]*Mind that error/,
    )
  })

  it('comes with the findings of a session that only talks', async () => {
    const built = session()
      .prompt('Compare the three queue libraries that we could use for the invoices, and tell me the risks.')
      .read('package.json')
      .reply('Only Bull retries after a crash. The other two lose their jobs when the worker restarts.')
      .prompt('Is it maintained?')
      .reply('Yes.')
      .prompt('And its licence?')
      .reply('MIT.')
    expect(await planOf(built)).toMatch(/Compare the three[^]*Only Bull retries[^]*MIT/)
  })

  it('shows what came of each request, in order', async () => {
    const built = committedWork()
      .prompt('Add the draft pages to the sitemap as well.')
      .edit('src/sitemap.ts')
      .reply('Added them.')
      .prompt('wait, those are private')
      .edit('src/sitemap.ts')
      .reply('Reverted.')
    expect(await planOf(built)).toMatch(
      /Add a sitemap[^]*Claude \(committed\):\n> Pushed[^]*draft pages[^]*private\s+Claude \(changed files\):\n> Reverted/,
    )
  })

  it('keeps the report that a few last words followed', async () => {
    const built = session()
      .prompt('Add a sitemap to the shop, with every product page in it.')
      .reply(`The sitemap lists 412 pages. ${'Each has its date of change. '.repeat(30)}`)
      .bash('npm run gate')
      .reply('The gate is cleared.')
    expect(await planOf(built)).toMatch(/412 pages[^]*gate is cleared/)
  })

  it('begins before the prompt that shipped it', async () => {
    expect(section(await planOf(committedWork()), 'Work in hand')).toMatch(/Add a sitemap[^]*commit and push/)
  })

  it('comes from the summary in a session that only continues another', async () => {
    const built = session()
      .compact('auto', 'Moving the invoices to the ledger service.')
      .edit('src/ledger.ts')
    expect(section(await planOf(built), 'What came before')).toContain('> Moving the invoices')
  })
})
