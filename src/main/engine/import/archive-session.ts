import { basename, dirname } from 'node:path'
import { folderId } from '../../store/archive/folders.ts'
import { isUnchanged } from '../../store/archive/file-stamps.ts'
import { noteDefaultFolders } from '../../store/archive/moved-folders.ts'
import { readSettings } from '../../store/settings.ts'
import { Store } from '../../store/store.ts'
import { isUpkeepDue } from '../../store/upkeep.ts'
import { knownAs } from '../../tail/claude-dirs.ts'
import { projectsOf, Sweep } from '../../tail/sweep.ts'
import { taskFor } from './backlog.ts'
import { ingest } from './ingest.ts'
import { jobOf } from './jobs.ts'
import { recovering } from '../recovering.ts'
import { keepUp } from '../upkeep.ts'

/** Archives and analyses the session that `transcript` belongs to, with its subagents. No other file is listed or read. */
export async function archiveSession(dataDir: string, transcript: string): Promise<void> {
  const project = dirname(transcript)
  const claudeDir = dirname(dirname(project))
  if (dirname(project) !== projectsOf(claudeDir)) return

  await recovering(dataDir, () => {
    const store = new Store(dataDir)
    try {
      const settings = readSettings(store)
      const path = knownAs(claudeDir, settings.claudeDirs)
      // Claude Code itself uses this folder, so the desktop app should read it even without CLAUDE_CONFIG_DIR.
      noteDefaultFolders(store, [path])
      const folder = { id: folderId(store, path), path }

      const sweep = new Sweep(path)
      const session = `${basename(project)}/${basename(transcript, '.jsonl')}`
      const tasks = [sweep.file(`${session}.jsonl`) ?? [], sweep.files(session)]
        .flat()
        .filter((file) => !isUnchanged(store, { folder: folder.id, ...file }))
        .map((file) => taskFor(folder, file))
      ingest(store, jobOf(tasks, 'analysis'))
      if (isUpkeepDue(store, settings.retentionDays)) keepUp(store, { retention: true })
    } finally {
      store.close()
    }
  })
}
