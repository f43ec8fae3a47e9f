import type { ToolResult } from '../transcript/entry.ts'
import { oneLine } from './excerpt.ts'
import type { ToolItem } from './timeline.ts'

export interface Failure {
  /** The main diagnostic with paths, times and numbers normalised. Equal for the same problem. */
  signature: string
  /** That diagnostic as it was printed. */
  line: string
}

/** What is kept of a tool's output. The output itself is seen once, here. */
export interface Diagnosis {
  failure?: Failure
  /** The command made a git commit. */
  committed?: true
}

export function diagnose(tool: ToolItem, result: ToolResult): Diagnosis {
  if (result.halt) return {}
  if (!result.isError)
    return tool.group === 'shell' && /\bgit commit\b/.test(tool.text) ? { committed: true } : {}
  const line = oneLine(result.text, 200)
  return { failure: { signature: line.replace(/\d+/g, 'N'), line } }
}
