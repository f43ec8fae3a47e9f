/**
 * The percentages that Claude Code gives to the status line. No transcript holds them.
 *
 * The status line never opens the database, so they are kept in files, one for each window:
 * `limits/<reset, in tens of minutes>.<limit>.<checksum of the Claude folder>`. A line is appended when the
 * percentage changes. Small appends are atomic, so any number of sessions can write without a lock.
 */
import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { crc32 } from 'node:zlib'
import type { Span } from '../../shared/calendar.ts'
import type { Reading, WindowReadings } from '../analysis/limits/pace.ts'
import { dataFile } from './data-files.ts'

/** Reset times that differ by a few seconds belong to one window, so a file's name holds a rounded time. */
const NAME_STEP_MS = 10 * 60_000
const NAME = /^(\d+)\.(\w+)\.(\d+)$/
/** A line that a full disk cut short is skipped, and so is the next one, which was appended to it. */
const LINE = /^(\d{13}) (\d{1,3}(?:\.\d+)?) (\d{13})$/gm

const checksumOf = (claudeDir: string): string => String(crc32(resolve(claudeDir)))
const nameOf = ({ limit, resetsAt }: Pick<WindowReadings, 'limit' | 'resetsAt'>): string =>
  `${Math.round(resetsAt / NAME_STEP_MS)}.${limit}`

function readWindow(path: string, limit: string): WindowReadings | undefined {
  let lines: RegExpExecArray[]
  try {
    lines = [...readFileSync(path, 'latin1').matchAll(LINE)]
  } catch {
    return undefined
  }
  const readings = lines.map(([, time, percent]): Reading => ({
    time: Number(time),
    percent: Number(percent),
  }))
  return lines.length ? { limit, resetsAt: Number(lines.at(-1)![3]), readings } : undefined
}

/**
 * Stores a reading if it is new, and returns all that is known of its window. An idle session repeats the percentage
 * of its last call, so a lower one is believed only if `lastCall` is later than the last reading.
 */
export function keepReading(
  dataDir: string,
  claudeDir: string,
  given: Pick<WindowReadings, 'limit' | 'resetsAt'> & Reading,
  lastCall: number,
): WindowReadings {
  const { limit, resetsAt, time, percent } = given
  const folder = dataFile(dataDir, 'limits')
  const path = join(folder, `${nameOf(given)}.${checksumOf(claudeDir)}`)
  const readings = readWindow(path, limit)?.readings ?? []
  const last = readings.at(-1)
  if (!last || percent > last.percent || (percent < last.percent && lastCall > last.time)) {
    readings.push({ time, percent })
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 })
      appendFileSync(path, `${time} ${percent} ${resetsAt}\n`, { mode: 0o600 })
    } catch {
      // The status line is still drawn when the disk is full or read-only.
    }
  }
  return { limit, resetsAt, readings }
}

/** Claude folders can belong to different accounts, so a caller says whose readings it wants. */
export type Folders = { only: string } | { except: string[] }

function filesOf(dataDir: string, folders: Folders): { path: string; limit: string; near: number }[] {
  const folder = dataFile(dataDir, 'limits')
  const named = ('only' in folders ? [folders.only] : folders.except).map(checksumOf)
  let names: string[]
  try {
    names = readdirSync(folder)
  } catch {
    return []
  }
  return names.flatMap((name) => {
    const [, steps, limit, checksum = ''] = NAME.exec(name) ?? []
    return limit && named.includes(checksum) === 'only' in folders
      ? { path: join(folder, name), limit, near: Number(steps) * NAME_STEP_MS }
      : []
  })
}

export const hasReadings = (dataDir: string, folders: Folders): boolean =>
  filesOf(dataDir, folders).length > 0

/** Returns the windows that reset within a span, earliest first. */
export const readWindows = (dataDir: string, folders: Folders, { from, to }: Span): WindowReadings[] =>
  filesOf(dataDir, folders)
    .filter(({ near }) => near >= from - NAME_STEP_MS && near <= to + NAME_STEP_MS)
    .flatMap(({ path, limit }) => readWindow(path, limit) ?? [])
    .filter(({ resetsAt }) => resetsAt > from && resetsAt <= to)
    .sort((a, b) => a.resetsAt - b.resetsAt)

/** Notes that a window has had its warning. Of all the processes that try, it returns true to one. */
export function claimWarning(
  dataDir: string,
  window: Pick<WindowReadings, 'limit' | 'resetsAt'>,
  by: 'hook' | 'app',
): boolean {
  try {
    writeFileSync(join(dataFile(dataDir, 'limits'), `${nameOf(window)}.warned-by-${by}`), '', {
      flag: 'wx',
      mode: 0o600,
    })
    return true
  } catch {
    return false
  }
}
