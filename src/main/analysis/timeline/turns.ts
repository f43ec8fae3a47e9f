import type { Item, PromptItem, Timeline, ToolItem } from './timeline.ts'
import { once, residency } from './once.ts'

/** A prompt and all that followed it up to the next. */
export interface Turn {
  prompt: PromptItem
  items: Item[]
  tools: ToolItem[]
}

/**
 * Lists the turns that the user did not rewind past. A queued message, or a reason for refusing a tool, starts no
 * turn.
 */
export const turnsOf = once((timeline: Timeline): Turn[] => {
  const stay = residency(timeline)
  const turns: Turn[] = []
  for (const item of timeline.items) {
    if (stay.isAbandoned(item)) continue
    if (item.kind === 'prompt' && item.route !== 'refusal' && item.route !== 'queued') {
      turns.push({ prompt: item, items: [], tools: [] })
    } else {
      turns.at(-1)?.items.push(item)
      if (item.kind === 'tool') turns.at(-1)?.tools.push(item)
    }
  }
  return turns
})

/** Every prompt that the user did not rewind past. */
export const promptsOf = once((timeline: Timeline): PromptItem[] =>
  timeline.items.filter(
    (item): item is PromptItem => item.kind === 'prompt' && !residency(timeline).isAbandoned(item),
  ),
)

export const succeeded = ({ result }: ToolItem): boolean => !!result && !result.failure && !result.halt

/** Claude's own plans, memory and scratch files are no part of the work. */
const NOT_THE_WORK = /[\\/]\.claude[\w-]*[\\/](?:plans|projects)[\\/]|^\/(?:private\/)?tmp\/(?:claude|[^/]+$)/

export const isWork = (path: string): boolean => !NOT_THE_WORK.test(path)

export const changedFile = (tool: ToolItem): tool is ToolItem & { path: string } =>
  tool.group === 'edit' && !!tool.path && succeeded(tool) && isWork(tool.path)
