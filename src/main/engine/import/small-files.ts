import { CHUNK_BYTES } from '../../store/archive/archive.ts'
import { packTogether, saveBundle } from '../../store/archive/bundles.ts'
import type { Store } from '../../store/store.ts'

const SMALL_BYTES = CHUNK_BYTES / 4

/** The whole content of a file that is new to the archive. `file` is its id, once its row is saved. */
export interface SmallFile {
  bytes: Buffer
  file?: number
}

export const isSmall = (bytes: number): boolean => bytes > 0 && bytes <= SMALL_BYTES

/** Packs files into bundles no larger than a chunk. Call the result under the lock, after their rows are saved. */
export function bundleUp(store: Store, files: SmallFile[]): () => void {
  const groups: SmallFile[][] = []
  let room = 0
  for (const file of files) {
    if (file.bytes.length > room) {
      groups.push([])
      room = CHUNK_BYTES
    }
    groups.at(-1)!.push(file)
    room -= file.bytes.length
  }
  const packed = groups.map((group) => packTogether(group.map(({ bytes }) => bytes)))
  return () =>
    groups.forEach((group, n) => {
      // A file that was forgotten meanwhile, or that another host archived first, must not be in the bundle.
      const saved = new Map(group.flatMap(({ file, bytes }) => (file ? [[file, bytes] as const] : [])))
      if (saved.size) saveBundle(store, saved, saved.size === group.length ? packed[n] : undefined)
    })
}
