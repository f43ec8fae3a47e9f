import type { ArchivedFile } from '../../store/archive/archive.ts'
import type { Changes } from '../../store/derived/changes.ts'
import type { SessionRef } from '../../store/derived/sessions.ts'
import type { Entry } from '../../transcript/entry.ts'
import type { LineFault } from '../../transcript/line.ts'
import type { Line } from '../../transcript/split.ts'

const SHORT_FILE_BYTES = 256 * 1024

/** A short file is quickly read again, so what is needed only to go on from its end, or to show it, is not stored. */
export const isShort = ({ size, rewrites }: ArchivedFile, mostBytes = SHORT_FILE_BYTES): boolean =>
  size <= mostBytes && !rewrites.length

/** One stage's work on one step of a file. It starts from the stage's checkpoint, and takes the lines in order. */
export interface StageRun {
  /** The checkpoint to resume from next time. It is undefined when none is to be stored. */
  readonly state: unknown
  /** Whether a line is worth parsing. */
  wants(bytes: Buffer): boolean
  /** Takes a line that no stage wanted. Its bytes last until `finish` returns. */
  passOver?(bytes: Buffer): void
  add(read: Entry | LineFault | undefined, line: Line): void
  /** Does the heavy work outside the lock, and returns what to do inside it. */
  finish(): (changes: Changes, session: SessionRef) => void
}
