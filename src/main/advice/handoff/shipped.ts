import type { ToolItem } from '../../analysis/timeline/timeline.ts'
import { succeeded } from '../../analysis/timeline/turns.ts'
import { readCommand } from '../../tool-output/command.ts'
import { folderAfter, isElsewhere } from '../folder.ts'
import { isCommit } from '../turn-role.ts'
import { pullRequestsOf, type PullRequest } from './pull-requests.ts'
import { outputOf, textOf, type Sources } from './sources.ts'

const MOST_COMMITS = 8
/** Git prints `[main 3f2a1bc] Subject`. A quiet commit is often followed by `git log --oneline`. */
const COMMIT_LINE = /^\[[^\]\n]{1,200} ([\da-f]{7,40})\] (.+)/gm
const MESSAGE =
  /\bgit\b[^\n]{0,200}? commit\b[^\n]*?(?:<<-?\s?['"]?\w+['"]?[^\n]*\n\s*(.+)|(?:-\w*m|--message)[ =]?(["'])(?!\$\()(.+?)(?:\2|$))/gm
/** A filter can hide that a hook refused the commit. */
const FILTERED = /\bgit commit\b[^\n;&]*(?:2>&1)? \| (?:grep|head)\b/
const COMMITS = /\bgit\b[^\n]{0,200}? commit\b/
const LOG_LINE = /^([\da-f]{7,40}) (.+)/m
/** A pipe hides the exit code of a push that failed, so only git's own line for a moved branch shows one. */
const MOVED_REF = /(?:[\da-f]{7}\.\.\.?[\da-f]{7,}|\* \[new branch\]) +\S+ +-> (?!origin\/)/
const NEW_BRANCH = /\bgit (?:-C \S+ )?(?:checkout|switch) (?:-q )?-[bc] ([\w./-]+)(?=\s|$)/

export interface Commit {
  /** It is empty when the output does not show it. */
  hash: string
  subject: string
  /** It is given when the commit was made outside the session's folder, and so probably in another repository. */
  folder?: string
}

export interface Shipped {
  /** The latest commits, oldest first, and how many came before them. */
  commits: Commit[]
  olderCommits: number
  /** Whether Claude pushed after the last commit. */
  pushed: boolean
  /** The latest branch that Claude made outside the session's folder. The client records only the branch of that one. */
  branches: { name: string; folder: string }[]
  pullRequests: PullRequest[]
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

/** Returns the folder in which the step that `pattern` finds ran, unless it belongs to the session's own. */
function otherFolder(tool: ToolItem, pattern: RegExp, cwd: string): string | undefined {
  const step = pattern.exec(tool.text)
  const folder = step ? folderAfter(tool, tool.text.slice(0, step.index + step[0].length)) : undefined
  return isElsewhere(folder, cwd, cwd) ? folder : undefined
}

function branchMadeElsewhere(tool: ToolItem, cwd: string): Shipped['branches'][number] | undefined {
  const name = tool.group === 'shell' && succeeded(tool) && NEW_BRANCH.exec(tool.text)?.[1]
  const folder = name && otherFolder(tool, NEW_BRANCH, cwd)
  return name && folder ? { name, folder } : undefined
}

/** Lists the commits and the pull requests that these tool calls made. */
export function shippedBy(tools: ToolItem[], cwd: string, sources: Sources): Shipped {
  const commits = tools.filter(isCommit)
  // An amended commit replaces the one with the same subject.
  const bySubject = new Map(
    commits
      .slice(-MOST_COMMITS)
      .flatMap((tool) =>
        commitsBy(tool, sources).map((commit) => ({ ...commit, folder: otherFolder(tool, COMMITS, cwd) })),
      )
      .map((commit) => [commit.subject, commit]),
  )
  return {
    commits: [...bySubject.values()],
    olderCommits: Math.max(0, commits.length - MOST_COMMITS),
    pushed: tools
      .slice(tools.findLastIndex(isCommit))
      .some(
        (tool) =>
          tool.group === 'shell' && runs(tool.text, /^git push$/) && MOVED_REF.test(outputOf(tool, sources)),
      ),
    branches: tools.flatMap((tool) => branchMadeElsewhere(tool, cwd) ?? []).slice(-1),
    pullRequests: pullRequestsOf(tools, sources),
  }
}
