import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { app } from 'electron'

const FLAG = '--at-login'

/** Quoted as the Desktop Entry specification asks. */
const quoted = (argument: string): string =>
  `"${argument
    .replace(/["`$\\]/g, '\\$&')
    .replaceAll('\\', '\\\\')
    .replaceAll('%', '%%')}"`

export function setStartAtLogin(on: boolean): void {
  const args = [...(app.isPackaged ? [] : [app.getAppPath()]), FLAG]
  if (process.platform !== 'linux') {
    return app.setLoginItemSettings({ openAtLogin: on, args: args.map((each) => `"${each}"`) })
  }
  // Electron has no login items on Linux. An AppImage runs from a mount that is gone after it quits.
  const entry = join(app.getPath('appData'), 'autostart', 'tidemark.desktop')
  if (!on) return rmSync(entry, { force: true })
  const command = [process.env.APPIMAGE ?? process.execPath, ...args].map(quoted).join(' ')
  mkdirSync(dirname(entry), { recursive: true })
  writeFileSync(entry, `[Desktop Entry]\nType=Application\nName=Tidemark\nExec=${command}\n`)
}

export const wasStartedAtLogin = (): boolean =>
  process.argv.includes(FLAG) ||
  (process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin)
