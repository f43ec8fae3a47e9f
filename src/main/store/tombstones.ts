/** Changes to what is forgotten. Each is mirrored in a file, which outlives a wrecked database and its backup. */
import { readFileSync } from 'node:fs'
import writeFileAtomic from 'write-file-atomic'
import { Refusal } from '../../shared/refusal.ts'
import { owe } from './chores.ts'
import { dataFile } from './data-files.ts'
import type { ForgottenKind } from './forgotten.ts'
import { reconsiderPassedOver } from './sightings.ts'
import type { Store } from './store.ts'

export type Tombstone = [kind: ForgottenKind, key: string]

function mirror(store: Store): void {
  const all = store.tuples<Tombstone>('SELECT kind, key FROM forgotten')
  writeFileAtomic.sync(dataFile(store.dataDir, 'tombstones'), JSON.stringify(all), { mode: 0o600 })
  owe(store, 'backup')
}

export function readMirror(dataDir: string): Tombstone[] | undefined {
  try {
    const all: unknown = JSON.parse(readFileSync(dataFile(dataDir, 'tombstones'), 'utf8'))
    return Array.isArray(all) ? (all as Tombstone[]) : undefined
  } catch {
    return undefined
  }
}

export function addTombstones(store: Store, tombstones: Tombstone[]): void {
  store.write(() => {
    for (const tombstone of tombstones)
      store.run('INSERT OR IGNORE INTO forgotten VALUES (?, ?)', ...tombstone)
    mirror(store)
  })
}

/** The sessions that were erased with the project stay forgotten. Its others are imported again. */
export function allowProject(store: Store, project: string): void {
  store.write(() => {
    if (!store.run(`DELETE FROM forgotten WHERE kind = 'project' AND key = ?`, project).changes)
      throw new Refusal(
        'missing',
        `"${project}" is not forgotten. \`tidemark doctor\` lists the projects that are.`,
      )
    reconsiderPassedOver(store)
    mirror(store)
  })
}
