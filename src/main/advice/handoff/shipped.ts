import type { ToolItem } from '../../analysis/timeline/timeline.ts'
import { succeeded, type Turn } from '../../analysis/timeline/turns.ts'
import { readCommand } from '../../tool-output/command.ts'
import { isCommit } from '../turn-role.ts'
import { outputOf, textOf, type Sources } from './sources.ts'

const MOST_COMMITS = 8
/** Git prints `[main 3f2a1bc] Subject`. A quiet commit is often followed by `git log --oneline`. */
const COMMIT_LINE = /^\[[^\]\n]{1,200} ([\da-f]{7,40})\] (.+)/gm
const MESSAGE =
  /\bgit\b[^\n]{0,200}? commit\b[^\n]*?(?:<<-?\s?['"]?\w+['"]?[^\n]*\n\s*(.+)|(?:-\w*m|--message)[ =]?(["'])(?!\$\()(.+?)(?:\2|$))/gm
const LOG_LINE = /^([\da-f]{7,40}) (.+)/m
const PULL_REQUEST = /https?:\/\/[\w.-]+\/[\w./-]+\/(?:pull|merge_requests)\/\d+/g

const LEAVES_BRANCH =
  /\bgit (?:checkout -[bB]|switch(?: -[cC])?|checkout(?= (?:main|master|develop)\b)) (\w[\w./-]*)|\bgit (?:-C \S+ )?(?:merge (?:--\S+ )*|branch (?:-[dD]|--delete) )(\w[\w./-]*)/g
/** `git checkout` takes a file as well as a branch, and only its output tells which it was. */
const CHECKS_OUT = /\b(?:git|gh pr) checkout\b/
const SWITCHED = /^Switched to (?:a new |and reset )?branch '(.+)'/gm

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
  return subjects.map((subject) => {
    const logged = output.split('\n').find((line) => line.includes(subject))
    return { hash: /^[\da-f]{7,40}\b/.exec(logged ?? '')?.[0] ?? '', subject }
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
      .some((tool) => tool.group === 'shell' && succeeded(tool) && runs(tool.text, /^git push$/)),
    pullRequests: [...new Set(addresses)],
  }
}

/**
 * Only prompts record their branch, so a switch during the last turn is read from its command. A branch that the turn
 * merged away or deleted has been left for one that is not known.
 */
export function branchAfter({ prompt, tools }: Turn, cwd: string, sources: Sources): string {
  let { branch } = prompt
  for (const tool of tools) {
    if (tool.group !== 'shell' || !succeeded(tool)) continue
    const command = tool.text.replaceAll(`git -C ${cwd} `, 'git ')
    for (const [, switched, left] of command.matchAll(LEAVES_BRANCH))
      if (switched) branch = switched
      else if (left === branch) branch = ''
    if (CHECKS_OUT.test(command))
      branch = [...outputOf(tool, sources).matchAll(SWITCHED)].at(-1)?.[1] ?? branch
  }
  return branch
}
