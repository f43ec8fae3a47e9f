import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    testTimeout: 120_000,
    // Workers load the source as it is, which Node 22 does only when asked.
    execArgv: ['--experimental-strip-types', '--disable-warning=ExperimentalWarning'],
  },
})
