import type { ToolItem } from '../../analysis/timeline/timeline.ts'
import { succeeded } from '../../analysis/timeline/turns.ts'
import { text } from '../../transcript/fields.ts'
import { inputOf, type Sources } from './sources.ts'

/** Each subagent's thread has to be loaded, so only the latest ones are asked for their edits and commits. */
const MOST_SUBAGENTS = 50
const ONLY_READS = /explor|\bplan\b|review|research|search|audit|analy|investigat|find|check|verif|guide/i

export interface Subagents {
  /** Adds the tool calls of each subagent after the call that started it. */
  withTheirs: (tools: ToolItem[]) => ToolItem[]
  /** A subagent that may have changed files was not read. */
  isAnyUnread: boolean
}

export function subagentsOf(tools: ToolItem[], sources: Sources): Subagents {
  const agents = tools.filter(({ group }) => group === 'agent')
  const calls = new Map(agents.slice(-MOST_SUBAGENTS).map((tool) => [tool, sources.delegated(tool)]))
  const mayEdit = (tool: ToolItem): boolean => {
    const { prompt, subagent_type: type, description } = inputOf(tool, sources)
    return !!prompt && !ONLY_READS.test(`${text(type)} ${text(description)}`)
  }
  return {
    withTheirs: (own) => own.flatMap((tool) => [tool, ...(calls.get(tool) ?? [])]),
    isAnyUnread: agents.some((tool) => !calls.get(tool) && succeeded(tool) && mayEdit(tool)),
  }
}
