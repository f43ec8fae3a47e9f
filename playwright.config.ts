import { defineConfig } from '@playwright/test'
import { launchOptions } from './scripts/on-path.js'

export default defineConfig({
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: !!process.env.CI,
  reporter: 'list',
  projects: [
    {
      name: 'browser',
      testDir: 'test/e2e',
      use: {
        launchOptions: launchOptions(),
        viewport: { width: 1440, height: 900 },
        timezoneId: 'UTC',
        permissions: ['clipboard-read', 'clipboard-write'],
      },
    },
    { name: 'desktop', testDir: 'test/desktop' },
  ],
})
