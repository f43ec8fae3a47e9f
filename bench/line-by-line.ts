import { appendFileSync, mkdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { ingest } from '../src/main/engine/import/ingest.ts'
import { folderId } from '../src/main/store/archive/folders.ts'
import { Store } from '../src/main/store/store.ts'
import { sessionsIn } from './inputs.ts'
import { bytesIn, mb, report, type Subject } from './measure.ts'

const SAMPLE_BYTES = 60e6

/** Times the engine's step after every line of some sessions, as if they were running now. */
export function measureLineByLine({ claudeDir: source, scratch }: Subject): void {
  const [claudeDir, dataDir] = [join(scratch, 'typed'), join(scratch, 'typed-data')]
  mkdirSync(join(claudeDir, 'projects/typed'), { recursive: true })
  const store = new Store(dataDir)
  const folder = folderId(store, claudeDir)
  let bytes = 0
  for (const session of sessionsIn(source)) {
    const path = `typed/${basename(session)}`
    for (const line of bytes < SAMPLE_BYTES ? readFileSync(session, 'utf8').split(/(?<=\n)/) : []) {
      if (bytes >= SAMPLE_BYTES) break
      appendFileSync(join(claudeDir, 'projects', path), line)
      ingest(store, { depth: 'analysis', changed: [{ claudeDir, folder, path }], unread: [] })
      bytes += Buffer.byteLength(line)
    }
  }
  store.close()
  report(
    'Data folder, when lines arrive one by one',
    mb(bytesIn(dataDir)),
    `${((bytesIn(dataDir) / bytes) * 100).toFixed(1)}% of ${mb(bytes)}`,
  )
}
