import { readFileSync, statSync } from 'node:fs'
import { isAbsolute, join, resolve } from 'node:path'

const WORKTREE_LINK = /^gitdir: (.+?)(?:[/\\]\.git)?[/\\]worktrees[/\\][^/\\]+$/

/** The repository of which `cwd` is a git worktree, while it still exists on this machine. */
export function repositoryOf(cwd: string): string | undefined {
  // A network path would make this an outside request.
  if (!isAbsolute(cwd) || /^[/\\]{2}/.test(cwd)) return undefined
  try {
    const link = join(cwd, '.git')
    const stats = statSync(link, { throwIfNoEntry: false })
    if (!stats?.isFile() || stats.size > 4096) return undefined
    const repository = WORKTREE_LINK.exec(readFileSync(link, 'utf8').trim())?.[1]
    return repository && resolve(cwd, repository)
  } catch {
    return undefined
  }
}
