import { inert } from '../advice/typable.ts'
import type { Item, ToolItem } from '../analysis/timeline.ts'
import type { ReadPart } from './read-part.ts'

/** A command that failed once and was left alone for this many calls was a passing slip. */
const RECENT_CALLS = 3
const AROUND_ERROR = { before: 2, after: 8 }

export interface Failing {
  command: string
  /** The diagnostic with the lines around it. */
  error: string
  /** Every run that failed this way, since the last that did not. */
  runs: ToolItem[]
}

const isRun = (item: Item): item is ToolItem =>
  item.kind === 'tool' && item.group === 'shell' && !!item.result && !item.result.halt

const mends = (later: ToolItem, failed: ToolItem): boolean =>
  !later.result!.failure && (later.text === failed.text || later.result!.committed === true)

function errorOf({ result }: ToolItem, read: ReadPart): string {
  const { line } = result!.failure!
  const part = read(result!.source)
  const lines = (part?.kind === 'tool-result' ? inert(part.text) : '')
    .split('\n')
    .filter((text) => text.trim())
  const sought = line.slice(0, 40)
  const at = lines.findIndex((text) => text.replace(/\s+/g, ' ').includes(sought))
  if (at < 0) return line
  return lines.slice(Math.max(0, at - AROUND_ERROR.before), at + AROUND_ERROR.after).join('\n')
}

/** The latest command that failed and has not worked since. */
export function failingCommand(items: Item[], read: ReadPart): Failing | undefined {
  const all = items.filter(isRun)
  const now = items.at(-1)?.call ?? 0
  for (let at = all.length - 1; at >= 0; at--) {
    const run = all[at]!
    const { failure } = run.result!
    if (run.result!.committed) break
    if (!failure || all.slice(at + 1).some((later) => mends(later, run))) continue
    const worked = all.findLastIndex((other, index) => index < at && mends(other, run))
    const runs = all
      .slice(worked + 1, at + 1)
      .filter(({ result }) => result!.failure?.signature === failure.signature)
    if (runs.length < 2 && now - run.call > RECENT_CALLS) continue
    const use = read(run.source)
    return { command: use?.kind === 'tool-use' ? use.target : run.text, error: errorOf(run, read), runs }
  }
  return undefined
}
