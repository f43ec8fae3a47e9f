import type { Passage } from '../analysis/search-text.ts'
import type { Store } from './store.ts'

const IDS_PER_SECOND = 2 ** 20

export interface PlacedPassage extends Passage {
  session: number
  file: number
}

export function indexPassages(store: Store, passages: PlacedPassage[]): void {
  // FTS5 writes a new segment whenever an id is lower than the one before.
  for (const { time, session, file, thread, lines, words } of passages.toSorted((a, b) => a.time - b.time)) {
    const first = Math.floor(time / 1000) * IDS_PER_SECOND
    const { lastInsertRowid } = store.run(
      `INSERT INTO passages SELECT coalesce(max(id) + 1, ?), ?, ?, ?, ? FROM passages WHERE id >= ? AND id < ?`,
      first,
      session,
      file,
      thread,
      JSON.stringify(lines),
      first,
      first + IDS_PER_SECOND,
    )
    store.run('INSERT INTO words (rowid, text) VALUES (?, ?)', lastInsertRowid, words)
  }
}
