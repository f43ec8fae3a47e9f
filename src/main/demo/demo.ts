import { existsSync, readdirSync, renameSync, rmSync, mkdirSync, mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { writeDemoHistory } from './history.ts'

/** Folders for a demo that ends today. They lie inside the data folder, and share nothing with its database. */
export function prepareDemo(dataDir: string, now = Date.now()): { claudeDirs: string[]; dataDir: string } {
  const demos = join(dataDir, 'demo')
  const today = join(demos, new Date(now).toISOString().slice(0, 10))
  if (!existsSync(today)) {
    mkdirSync(demos, { recursive: true, mode: 0o700 })
    for (const old of readdirSync(demos)) rmSync(join(demos, old), { recursive: true, force: true })
    const draft = mkdtempSync(join(demos, 'draft-'))
    writeDemoHistory(join(draft, 'claude'), now)
    renameSync(draft, today)
  }
  return { claudeDirs: [join(today, 'claude')], dataDir: join(today, 'data') }
}
