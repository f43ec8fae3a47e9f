import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/** @type {(name: string) => string | undefined} */
export const onPath = (name) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, process.platform === 'win32' ? `${name}.exe` : name))
    .find(existsSync)

/** @type {() => string | undefined} */
export const browserOnPath = () =>
  ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome']
    .map(onPath)
    .find(Boolean)

/**
 * For Playwright, which uses its own browser when there is none on PATH.
 * @type {() => { executablePath: string | undefined, args: string[] }}
 */
export const launchOptions = () => ({ executablePath: browserOnPath(), args: ['--disable-quic'] })
