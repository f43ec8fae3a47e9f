/** Works out the folder in which a command ran, and its name within the project. */
import { posix } from 'node:path'
import type { Run } from '../analysis/timeline/runs.ts'
import type { ToolItem } from '../analysis/timeline/timeline.ts'

const DRIVE = /^(?:(?:\/mnt)?\/([a-z])(?=\/)|([a-z]):)/i
const HOME = /^(?:\/root|(?:[A-Z]:)?\/(?:home|Users)\/[^/]+)/
const CLIENTS_WORKTREE = /\/\.claude\/worktrees\/[^/]+/
const ENTERS = /(?:^|[\s;&(])(?:cd|pushd|git -C) +("[^"]*"|'[^']*'|[^\s;&|)]+)/g
/** A command went to a folder that a variable names, which need not be in the project. */
const UNKNOWN_PLACE = '?'
const WORKTREE = /(?:work|\.)trees\b/

/** Returns the path from the project's folder, or the path itself if it lies elsewhere. */
export const fromProject = (path: string, cwd: string): string =>
  cwd && path.startsWith(cwd) && /[\\/]/.test(path[cwd.length] ?? '') ? path.slice(cwd.length + 1) : path

/** Windows, Git Bash and WSL spell one folder in three ways. */
const spelled = (path: string): string =>
  path
    .replaceAll('\\', '/')
    .replace(DRIVE, (_, mounted?: string, lettered?: string) => `${(mounted ?? lettered)!.toUpperCase()}:`)
    .replace(/(?<=.)\/$/, '')

/** Returns the step's folder, unless a `cd` on the way depends on something that the transcript does not show. */
export function folderOf({ cwd }: ToolItem, { entered }: { entered: string[] }): string | undefined {
  if (!cwd || entered.some((to) => /^-?$|[$`(]/.test(to))) return undefined
  const home = HOME.exec(spelled(cwd))?.[0] ?? '/~'
  return entered.reduce((from, typed) => {
    const to = spelled(typed.replace(/["']/g, '').replace(/^~/, home))
    return /^(?:\/|[A-Z]:)/.test(to) ? to : spelled(posix.join(from, to))
  }, spelled(cwd))
}

/**
 * Returns the name that a folder has in every checkout of the project, which is empty for the root. A session that
 * `started` in a worktree shows where that worktree's root is. The root of any other worktree is not known.
 */
export function withinProject(path: string, project: string, started: string): string | undefined {
  const [folder, start] = [path, started].map((each) => spelled(each).replace(CLIENTS_WORKTREE, '')) as [
    string,
    string,
  ]
  const below = fromProject(start, project)
  const root = below === start || WORKTREE.test(below) || WORKTREE.test(project) ? start : project
  const own = folder === root ? '' : fromProject(folder, root)
  return own === folder || WORKTREE.test(own) ? undefined : own
}

/** Returns the folder to which the `cd` and `git -C` in a command, or in its first part, lead. */
export const folderAfter = (tool: ToolItem, command = tool.text): string | undefined =>
  folderOf(tool, { entered: Array.from(command.matchAll(ENTERS), ([, to]) => to!) })

/** Returns the file or the folder in which a call failed. A `cd` that failed itself led nowhere. */
export function placeOf(run: Run): string | undefined {
  if (run.group !== 'shell') return run.path ?? run.cwd
  const stayed = /\bcd:/.test(run.result.failure!.line)
  return folderAfter(run, stayed ? '' : run.text) ?? (run.cwd && UNKNOWN_PLACE)
}

/** Tells whether a place lies outside the project and its worktrees. */
export function isElsewhere(place: string | undefined, project: string, started: string): boolean {
  if (place === undefined) return false
  const own = spelled(place)
  const isInWorktree = WORKTREE.test(own) && own.includes(`/${posix.basename(spelled(project))}`)
  return !isInWorktree && ![project, started].some((root) => `${own}/`.startsWith(`${spelled(root)}/`))
}
