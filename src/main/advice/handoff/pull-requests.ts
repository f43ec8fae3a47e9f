import { MERGE_COMMAND } from '../../analysis/timeline/breaks.ts'
import type { ToolItem } from '../../analysis/timeline/timeline.ts'
import { succeeded } from '../../analysis/timeline/turns.ts'
import { count } from '../../transcript/fields.ts'
import { isCommit } from '../turn-role.ts'
import { inputOf, outputOf, textOf, type Sources } from './sources.ts'

const ADDRESS = /https?:\/\/[\w.-]+\/[\w./-]+\/(?:pull|merge_requests)\/\d+/g
const MERGES = new RegExp(
  String.raw`\b${MERGE_COMMAND.source}(?: (?:\S+/pull/|#)?(\d+)\b|(?= -| 2>|$))`,
  'gm',
)
/** A merge that works prints nothing here, and a pipe may hide the exit code of one that fails. */
const NOT_MERGED = /not mergeable|GraphQL:|\b(?:error|failed|cannot|denied|blocked)\b|"state": ?"OPEN"/i

export interface PullRequest {
  number: string
  /** It is known only for one that Claude opened. */
  address?: string
  isMerged: boolean
}

const opensOne = (tool: ToolItem, sources: Sources): boolean =>
  tool.group === 'mcp'
    ? /create_(?:pull|merge)_request$/.test(tool.name)
    : tool.group === 'shell' &&
      /\b(?:gh pr|glab mr) create\b/.test(tool.text + (isCommit(tool) ? textOf(tool, sources) : ''))

/** Returns the numbers of the pull requests that a tool call merged. A command may leave the number out. */
function mergedBy(tool: ToolItem, sources: Sources): (string | undefined)[] {
  if (!succeeded(tool)) return []
  if (tool.name.endsWith('merge_pull_request')) {
    const { pullNumber, pull_number } = inputOf(tool, sources)
    return [String(count(pullNumber ?? pull_number))]
  }
  const merges = tool.group === 'shell' ? Array.from(tool.text.matchAll(MERGES), ([, number]) => number) : []
  return merges.length && !NOT_MERGED.test(outputOf(tool, sources)) ? merges : []
}

/** Lists the pull requests that these tool calls opened or merged, in the order in which that last happened. */
export function pullRequestsOf(tools: ToolItem[], sources: Sources): PullRequest[] {
  let all: PullRequest[] = []
  for (const tool of tools) {
    const address = opensOne(tool, sources) && outputOf(tool, sources).match(ADDRESS)?.at(-1)
    if (address && !all.some((each) => each.address === address))
      all.push({ number: address.split('/').at(-1)!, address, isMerged: false })
    for (const named of mergedBy(tool, sources)) {
      const number = named ?? all.findLast(({ isMerged }) => !isMerged)?.number
      const known = all.findLast((each) => each.number === number)
      if (number) all = [...all.filter((each) => each !== known), { ...known, number, isMerged: true }]
    }
  }
  return all
}
