import type { BreakKind } from '../../../shared/findings.ts'
import type { PromptItem, Timeline, ToolItem } from './timeline.ts'
import { once } from './once.ts'
import { changedFile, succeeded, turnsOf } from './turns.ts'

/** A natural break in the work, with the tool call that shows it. */
export interface Break {
  after: BreakKind
  tool: ToolItem
}

/** The start of a command that merges now. With `--auto`, it only asks for a later merge. */
export const MERGE_COMMAND = /gh pr merge\b(?![^;&|\n]*--(?:auto|disable-auto|help))/
const MERGES = new RegExp(String.raw`(?:^|[;&|\n] *)${MERGE_COMMAND.source}`)

const merged = (tool: ToolItem): boolean =>
  tool.group === 'shell' && succeeded(tool) && MERGES.test(tool.text)

/** Tool calls leave the work at rest if it is merged, committed or passing, with no edit or failed check since. */
export function breakAfter(tools: ToolItem[]): Break | undefined {
  const tool = tools.findLast(
    (each) => changedFile(each) || each.result?.committed || each.result?.check || merged(each),
  )
  if (!tool) return undefined
  if (merged(tool)) return { after: 'merge', tool }
  if (tool.result?.committed) return { after: 'commit', tool }
  return tool.result?.check === 'passed' ? { after: 'green-tests', tool } : undefined
}

/** Whether the latest turn has come to a natural break. */
export const naturalBreak = (timeline: Timeline): BreakKind | undefined =>
  breakAfter(turnsOf(timeline).at(-1)?.tools ?? [])?.after

/** Lists the prompts that followed a natural break. The user can type a command only between turns. */
export const naturalBreaks = once((timeline: Timeline): { prompt: PromptItem; after: BreakKind }[] =>
  turnsOf(timeline).flatMap(({ prompt }, index, turns) => {
    const rest = breakAfter(turns[index - 1]?.tools ?? [])
    return rest ? [{ prompt, after: rest.after }] : []
  }),
)
