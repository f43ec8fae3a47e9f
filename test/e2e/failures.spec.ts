import { clipboard, expect, session, test } from './app.ts'

const NO_YAML = "ModuleNotFoundError: No module named 'yaml'"

/** The first error is the costlier one, and each error has sessions of its own. */
const history = () =>
  [0, 1, 2].flatMap((n) => [
    session(`Yaml ${n}`, { start: `2026-12-0${n + 1}` })
      .prompt('Update the changelog, bump the version and tag the release')
      .grow(300_000)
      .bash('pytest', NO_YAML, 1)
      .bash('uv sync')
      .bash('pytest', '3 passed in 0.1s')
      .reply('Done'),
    session(`Tax ${n}`, { start: `2026-12-0${n + 4}` })
      .prompt('Add the tax. Never push to main.')
      .bash('make', 'fatal: no tax table', 1)
      .reply('Hm'),
  ])

test('the Overview leads to a line for CLAUDE.md, and offers none without a cure', async ({ page, open }) => {
  await open(history())
  const [costly, cheap] = [NO_YAML, 'no tax table'].map((name) => page.getByRole('link', { name }))
  expect((await cheap.boundingBox())!.height).toBeLessThan((await costly.boundingBox())!.height)
  await costly.click()
  await expect(page.getByText('Dec 1 – Dec 6, 2026 · costliest first')).toBeVisible()
  await page.getByRole('button', { name: 'Copy' }).click()
  expect(await clipboard(page)).toBe(
    `- Run \`uv sync\` before \`pytest\`, which otherwise fails with \`${NO_YAML}\`.`,
  )
  await page.getByRole('button', { name: 'no tax table' }).click()
  await expect(page.getByText('there is no line to add')).toBeVisible()
  await expect(page.getByRole('button', { name: 'Copy' })).toHaveCount(0)
})

test('a click, j and Enter open the row that is chosen', async ({ page, open }) => {
  await open(history(), '/failures')
  await page.getByRole('button', { name: NO_YAML }).click()
  await page.keyboard.press('j')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('heading', { name: 'Tax 2' })).toBeVisible()
})

test('Enter opens a session although the list is fetched again meanwhile', async ({ page, open }) => {
  await open(history(), '/failures')
  await expect(page.getByRole('heading', { name: NO_YAML })).toBeVisible()
  const [entered, listed] = [Promise.withResolvers<void>(), page.waitForResponse('**/history/failures')]
  await page.route('**/history/failures', (route) => entered.promise.then(() => route.continue()))
  await page.route('**/history/failure', async (route) => {
    await (await listed).finished()
    await route.continue()
  })
  await page.keyboard.press('j')
  await expect(page).toHaveURL(/signature/)
  await page.keyboard.press('Enter')
  entered.resolve()
  await expect(page.getByRole('heading', { name: 'Tax 2' })).toBeVisible()
})

test('an unknown address says so', async ({ page, open }) => {
  await open(history(), '/failures?signature=gone')
  await expect(page.getByText('That entry is not in this list')).toBeVisible()
  await expect(page.locator('main [aria-current]')).toHaveCount(0)
  await page.keyboard.press('j')
  await expect(page.getByRole('heading', { name: NO_YAML })).toBeVisible()
})

test('a rule and a request are ready to copy', async ({ page, open }) => {
  await open(history(), '/failures?tab=instructions')
  await expect(page.getByText('- Never push to main.')).toBeVisible()
  await page.getByRole('button', { name: 'Update the changelog' }).click()
  await expect(page.getByText('.claude/commands/update-changelog.md')).toBeVisible()
  await page.getByRole('button', { name: 'Copy' }).first().click()
  expect(await clipboard(page)).toBe('Update the changelog, bump the version and tag the release.\n')
})

test('a long list fetches its rest when it is scrolled', async ({ page, open }) => {
  const names = Array.from({ length: 36 }, (_, n) => `lib${'abcdef'[n % 6]}${'uvwxyz'[Math.floor(n / 6)]}`)
  const failing = (title: string) =>
    names.reduce(
      (built, name) => built.bash('pytest', `ModuleNotFoundError: No module named '${name}'`, 1),
      session(title).prompt('Run the tests'),
    )
  await open([failing('One'), failing('Two')], '/failures')
  const rows = page.getByRole('button', { name: 'No module named' })
  await expect(rows).toHaveCount(30)
  await rows.last().scrollIntoViewIfNeeded()
  await expect(rows).toHaveCount(36)
})
