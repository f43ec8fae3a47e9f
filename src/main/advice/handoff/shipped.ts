import type { ToolItem } from '../../analysis/timeline/timeline.ts'
import { readCommand } from '../../tool-output/command.ts'
import { isCommit } from '../turn-role.ts'
import { outputOf, textOf, type Sources } from './sources.ts'

const MOST_COMMITS = 8
/** Git prints `[main 3f2a1bc] Subject`. A quiet commit is often followed by `git log --oneline`. */
const COMMIT_LINE = /^\[[^\]\n]{1,200} ([\da-f]{7,40})\] (.+)/gm
const MESSAGE =
  /\bgit\b[^\n]{0,200}? commit\b[^\n]*?(?:<<-?\s?['"]?\w+['"]?[^\n]*\n\s*(.+)|(?:-\w*m|--message)[ =]?(["'])(?!\$\()(.+?)(?:\2|$))/gm
/** A filter can hide that a hook refused the commit. */
const FILTERED = /\bgit commit\b[^\n;&]*(?:2>&1)? \| (?:grep|head)\b/
const LOG_LINE = /^([\da-f]{7,40}) (.+)/m
/** A pipe hides the exit code of a push that failed, so only git's own line for a moved branch shows one. */
const MOVED_REF = /(?:[\da-f]{7}\.\.\.?[\da-f]{7,}|\* \[new branch\]) +\S+ +-> (?!origin\/)/
const PULL_REQUEST = /https?:\/\/[\w.-]+\/[\w./-]+\/(?:pull|merge_requests)\/\d+/g

export interface Commit {
  /** It is empty when the output does not show it. */
  hash: string
  subject: string
}

export interface Shipped {
  /** The latest commits, oldest first, and how many came before them. */
  commits: Commit[]
  olderCommits: number
  /** Whether Claude pushed after the last commit. */
  pushed: boolean
  pullRequests: string[]
}

const runs = (command: string, activity: RegExp): boolean =>
  readCommand(command).steps.some((step) => activity.test(step.activity))

function commitsBy(tool: ToolItem, sources: Sources): Commit[] {
  const output = outputOf(tool, sources)
  const printed = Array.from(output.matchAll(COMMIT_LINE), ([, hash, subject]) => ({
    hash: hash!,
    subject: subject!,
  }))
  if (printed.length) return printed
  const subjects = Array.from(
    textOf(tool, sources).matchAll(MESSAGE),
    ([, inHeredoc, , inQuotes]) => (inHeredoc ?? inQuotes)!,
  )
  if (!subjects.length) {
    // The message came from a file or a variable.
    const [, hash, logged] = LOG_LINE.exec(output) ?? []
    return hash ? [{ hash, subject: logged! }] : []
  }
  const isDoubtful = FILTERED.test(tool.text)
  return subjects.flatMap((subject) => {
    const logged = output.split('\n').find((line) => line.includes(subject))
    const hash = /^[\da-f]{7,40}\b/.exec(logged ?? '')?.[0] ?? ''
    return hash || !isDoubtful ? { hash, subject } : []
  })
}

/** Lists the commits and the pull requests that these tool calls made. */
export function shippedBy(tools: ToolItem[], sources: Sources): Shipped {
  const commits = tools.filter(isCommit)
  // An amended commit replaces the one with the same subject.
  const bySubject = new Map(
    commits
      .slice(-MOST_COMMITS)
      .flatMap((tool) => commitsBy(tool, sources))
      .map((commit) => [commit.subject, commit]),
  )
  const opensPullRequest = (tool: ToolItem): boolean =>
    tool.group === 'mcp'
      ? /create_(?:pull|merge)_request$/.test(tool.name)
      : tool.group === 'shell' &&
        /\b(?:gh pr|glab mr) create\b/.test(tool.text + (isCommit(tool) ? textOf(tool, sources) : ''))
  const addresses = tools
    .filter(opensPullRequest)
    .flatMap((tool) => outputOf(tool, sources).match(PULL_REQUEST)?.at(-1) ?? [])
  return {
    commits: [...bySubject.values()],
    olderCommits: Math.max(0, commits.length - MOST_COMMITS),
    pushed: tools
      .slice(tools.findLastIndex(isCommit))
      .some(
        (tool) =>
          tool.group === 'shell' && runs(tool.text, /^git push$/) && MOVED_REF.test(outputOf(tool, sources)),
      ),
    pullRequests: [...new Set(addresses)],
  }
}
