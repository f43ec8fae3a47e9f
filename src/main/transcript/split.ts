import type { Entry } from './entry.ts'
import { parseLine, type LineFault } from './line.ts'

export const MOST_LINE_BYTES = 64 * 1024 * 1024
const NEWLINE = 0x0a

export interface Line {
  offset: number
  /** Where the next line starts. */
  end: number
  /** Absent when the line is over the limit. */
  bytes: Buffer | undefined
  terminated: boolean
}

/**
 * Cuts a run of bytes that starts at `offset` into lines, on 0x0A and before any decoding:
 * U+2028 is no line end here, and a character may straddle two pieces.
 */
export function* splitLines(pieces: Iterable<Buffer>, offset: number): Generator<Line> {
  let held: Buffer[] = []
  let heldBytes = 0
  const take = (last: Buffer, terminated: boolean): Line => {
    const length = heldBytes + last.length
    const bytes = length > MOST_LINE_BYTES ? undefined : heldBytes ? Buffer.concat([...held, last]) : last
    const line = { offset, end: offset + length + Number(terminated), bytes, terminated }
    offset = line.end
    if (heldBytes) held = []
    heldBytes = 0
    return line
  }
  for (const piece of pieces) {
    let from = 0
    for (let to; (to = piece.indexOf(NEWLINE, from)) >= 0; from = to + 1) {
      yield take(piece.subarray(from, to), true)
    }
    heldBytes += piece.length - from
    if (heldBytes > MOST_LINE_BYTES) held = []
    else if (from < piece.length) held.push(piece.subarray(from))
  }
  if (heldBytes) yield take(Buffer.alloc(0), false)
}

/** A last line counts once it is a whole record; until then the writer may still be at it. */
export function readLine(line: Line): Entry | LineFault | 'unfinished' | undefined {
  const read = line.bytes ? parseLine(line.bytes) : 'too-long'
  return line.terminated || typeof read === 'object' ? read : 'unfinished'
}
