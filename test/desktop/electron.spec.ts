import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { _electron } from '@playwright/test'
import { append, eventful, expect, test } from '../e2e/app.ts'

const ROOT = join(import.meta.dirname, '../..')

test.skip(
  !existsSync(join(ROOT, 'node_modules/electron/path.txt')),
  "NOT RUN: Electron's binary is missing. `npx install-electron` fetches it.",
)

test('the desktop app starts, lists, follows a session, exports and quits', async ({ home }) => {
  const built = eventful()
  built.writeTo(home.claudeDir)
  const app = await _electron.launch({
    args: [ROOT, '--claude-dir', home.claudeDir, '--data-dir', home.dataDir, '--tz', 'UTC'],
  })
  const page = await app.firstWindow()
  expect(await page.evaluate(() => typeof require + typeof process)).toBe('undefinedundefined')

  await page.getByRole('link', { name: 'Sessions', exact: true }).click()
  await page.getByRole('link', { name: 'Fix cart total' }).click()
  await expect(page.getByRole('slider')).toBeVisible()
  append(home, built, () => built.prompt('One more thing').reply('Here it is'))
  await expect(page.getByText('3 prompts')).toBeVisible()

  // A path that is set takes the place of the save dialog.
  const saved = join(home.root, 'week.html')
  await app.evaluate(
    ({ session }, path) =>
      void session.defaultSession.on('will-download', (_, item) => item.setSavePath(path)),
    saved,
  )
  await page.evaluate(() => (location.hash = '/reports?week=2026-W49'))
  await page.getByRole('button', { name: 'Export' }).click()
  await page.getByRole('button', { name: 'Save', exact: true }).click()
  await expect
    .poll(() => existsSync(saved) && readFileSync(saved, 'utf8'))
    .toContain('Claude Code in 2026-W49')

  await app.close()
  // SQLite removes its log when the last connection closes cleanly.
  expect(existsSync(join(home.dataDir, 'tidemark.db-wal'))).toBe(false)
})
