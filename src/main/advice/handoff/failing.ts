import type { Finding } from '../../../shared/findings.ts'
import { excerpt } from '../../text/excerpt.ts'
import { plain } from '../../text/terminal.ts'
import { linesOf, tidy } from '../../tool-output/diagnostics.ts'
import { commandOf, isRun, repeats, type Run } from '../../analysis/timeline/runs.ts'
import type { Item, ToolItem } from '../../analysis/timeline/timeline.ts'
import { callsItOld } from '../old-failure.ts'
import { isEdit } from '../turn-role.ts'
import { outputOf, textOf, type Sources } from './sources.ts'

/** A command that failed once, and was not run again for this many calls, is taken to be a harmless mistake. */
const RECENT_CALLS = 3
/** A check that nobody has run again for this many prompts may have been fixed in the meantime. */
const RECENT_TURNS = 3
const MOST_RUNS = 200
const AROUND_ERROR = { before: 1, after: 7 }
const LINE_LENGTH = 200
const ASSERTED = /^E {2,}\S|^\s*AssertionError\b/

export interface Failing {
  command: string
  /** The diagnostic with the lines around it. */
  error: string
  /** The runs that failed in this way since the command last worked. */
  runs: Run[]
}

const isShellRun = (item: Item): item is Run => isRun(item) && item.group === 'shell'

/** Returns the program with its subcommand, such as `npm test`. */
const activityOf = (run: Run): string | undefined => commandOf(run)?.main?.activity

/** A later run that shows no failure ends the claim that the command fails, even if its output was filtered. */
const mends = (later: Run, failed: Run): boolean =>
  !later.result.failure && (later.text === failed.text || repeats(later, failed))

function errorOf(run: Run, sources: Sources): string {
  const { line } = run.result.failure!
  const lines = linesOf(outputOf(run, sources)).map(plain).filter(tidy)
  const sought = line.slice(0, 60)
  // A runner names a failed test among the passing ones, and explains it further down.
  const explained = lines.findIndex((text) => ASSERTED.test(text))
  const named = lines.findIndex((text) => tidy(text).includes(sought))
  const at = explained > named + AROUND_ERROR.after ? explained : named
  if (at < 0) return line
  const around = lines
    .slice(Math.max(0, at - AROUND_ERROR.before), at + AROUND_ERROR.after)
    .map((text) => excerpt(text, LINE_LENGTH))
  return (at === named ? around : [line, '…', ...around]).join('\n')
}

/** Returns the latest command that failed and has not worked since. A commit shows that the work went past it. */
export function failingCommand(items: Item[], loops: Finding[], sources: Sources): Failing | undefined {
  const shellRuns = items.filter(isShellRun)
  const all = shellRuns.slice(shellRuns.findLastIndex(({ result }) => result.committed) + 1).slice(-MOST_RUNS)
  const { call = 0, turn = 0 } = items.at(-1) ?? {}
  const excusedAt =
    items.findLast(({ kind, n, text }) => kind === 'reply' && n > (all[0]?.n ?? Infinity) && callsItOld(text))
      ?.n ?? 0
  for (let at = all.length - 1; at >= 0; at--) {
    const run = all[at]!
    const { failure, check, record } = run.result
    if (!failure || run.turn < turn - (check ? RECENT_TURNS : 0) || commandOf(run)?.main?.purpose === 'look')
      continue
    // Claude often gets past a failure with another command, so any later check that passes counts.
    if (
      all
        .slice(at + 1)
        .some(
          (later) =>
            mends(later, run) ||
            (later.result.check === 'passed' && (!check || activityOf(later) === activityOf(run))),
        )
    )
      continue
    const worked = all.findLastIndex((other, index) => index < at && mends(other, run))
    const looped = loops.find(({ records }) => records.includes(record))?.records ?? []
    const runs = all
      .slice(worked + 1, at + 1)
      .filter(
        ({ result }) => looped.includes(result.record) || result.failure?.signature === failure.signature,
      )
    const wasWorkedAround = !check && all.slice(at + 1).some(({ result }) => !result.failure)
    // Claude saw one failure of a command that checks nothing, and still ended its turn, so its reply explains it.
    const wasExplained =
      (!check &&
        runs.length < 2 &&
        items.findLast(({ kind }) => kind === 'reply' || kind === 'tool')?.kind === 'reply') ||
      excusedAt > run.n
    if (wasWorkedAround || wasExplained || (runs.length < 2 && call - run.call > RECENT_CALLS)) continue
    return { command: textOf(run, sources), error: errorOf(run, sources), runs }
  }
  return undefined
}

/** Returns the last test, build or lint run if it passed, and if no file has changed since. */
export function passingCheck(tools: ToolItem[]): string {
  const last = tools.findLast((tool) => tool.result?.check ?? isEdit(tool))
  if (last?.result?.check !== 'passed' || last.result.committed) return ''
  const command = last.text.replace(/(?: 2>&1)?(?: \| (?:tail|head|grep)\b[^;&|']*)?$/, '')
  // A script of several steps is too long to quote, and a cut command cannot be run.
  return /[;\n]|\b(?:fix|fmt|format)\b/.test(command) || command.length > LINE_LENGTH ? '' : command
}
