import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { append, calm, eventful, expect, test } from './app.ts'

const go = (page, name) => page.getByRole('navigation').getByRole('link', { name, exact: true }).click()

test('the first run says that history is kept, and a limit waits for a yes', async ({ page, open }) => {
  await open([calm('Ancient', { start: '2024-01-01' })])
  await expect(page.getByText('Claude Code deletes transcripts after 30 days')).toBeVisible()
  await page.getByRole('combobox', { name: 'Keep history' }).selectOption('90 days')
  await page.getByRole('button', { name: 'Cancel' }).click()
  await expect(page.getByRole('combobox', { name: 'Keep history' })).toHaveValue('0')
  await page.getByRole('button', { name: 'Got it' }).click()
  await expect(page.getByText('Tidemark keeps your history')).toBeHidden()
})

test('language and theme change at once, by keyboard, and are kept', async ({ page, open }) => {
  await open([calm()], '/settings')
  await page.getByRole('radio', { name: 'Dark' }).press('Space')
  await page.getByRole('radio', { name: '한국어' }).press('Space')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('설정')
  await page.reload()
  await expect(page.locator('html')).toHaveAttribute('lang', 'ko')
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(20, 23, 27)')
})

test('zone, week start and window apply to the other screens', async ({ page, open }) => {
  await open([calm('Late', { start: '2026-12-05T20:00Z' })], '/settings')
  await page.getByRole('combobox', { name: 'Time zone' }).selectOption('Asia/Seoul')
  await page.getByRole('combobox', { name: 'Week starts', exact: true }).selectOption('Sun')
  await page.getByLabel('Opus 5.6: Window').fill('300000')
  await page.keyboard.press('Tab')
  await go(page, 'Reports')
  await page.getByRole('radio', { name: 'Usage' }).check()
  await page.getByRole('link', { name: '2026-W50' }).click()
  await expect(page.getByRole('row', { name: 'Late' })).toContainText('Dec 6, 202605:00')
  await page.getByRole('link', { name: 'Late' }).click()
  await expect(page.getByText('Window 300k (your setting)')).toBeVisible()
})

test('adds a second folder, and excludes a project', async ({ page, home, open }) => {
  const copy = join(home.root, 'from-laptop')
  calm().writeTo(copy)
  await open([eventful()], '/settings', [])
  const path = page.getByRole('textbox', { name: 'Path of a folder' })
  await path.fill(home.root)
  await path.press('Enter')
  await expect(page.getByText('has no projects/ folder')).toBeVisible()
  await path.fill(copy)
  await page.getByRole('button', { name: 'Add' }).click()
  await page.getByRole('combobox', { name: 'Project' }).selectOption('shop')
  await page.getByRole('button', { name: 'Exclude' }).press('Enter')
  await go(page, 'Sessions')
  await expect(page.getByRole('grid').getByRole('link')).toHaveText(['Add a sitemap'])
  await go(page, 'Settings')
  await page.getByRole('button', { name: 'Include again' }).click()
  await go(page, 'Sessions')
  await expect(page.getByRole('grid').getByRole('link')).toHaveCount(2)
})

test('a bad line and an unknown record are shown, with their place', async ({ page, home, open }) => {
  const built = calm()
  await open([built])
  appendFileSync(built.pathIn(home.claudeDir), '{"broken\n')
  append(home, built, () => built.bookkeeping({ type: 'hologram' }))
  await page.getByRole('link', { name: '1 line skipped' }).click()
  await expect(page.getByText(`${built.id}.jsonl:4`)).toBeInViewport()
  await expect(page.getByText('hologram (1)')).toBeVisible()
  await page.getByRole('button', { name: 'Check its health' }).click()
  await expect(page.getByText('The database is healthy.')).toBeVisible()
})
