const WSL_SHARE = /^\/\/wsl(?:\$|\.localhost)\/[^/]+/i
const DRIVE = /^(?:\/mnt\/([a-z])(?=\/|$)|([a-z]):)/i
/** `repo/.worktrees/x`, `repo/.claude/worktrees/x`, `repo-worktrees/x`, `repo.worktrees/x`. */
const WORKTREE = /(?:\/\.claude\/worktrees|\/\.worktrees|\/\.trees|(?<=[^/])[-._]worktrees)\/.+$/

/** One spelling for a working directory: the same from Windows and WSL, and from any worktree. */
export function projectOf(cwd: string): string {
  const windows = /^(?:[a-z]:|\\\\)/i.test(cwd)
  const path = (windows ? cwd.replaceAll('\\', '/') : cwd)
    .normalize()
    .replace(WSL_SHARE, '')
    .replace(DRIVE, (_, mounted?: string, lettered?: string) => `${(mounted ?? lettered)!.toUpperCase()}:`)
    .replace(WORKTREE, '')
  return path.length > 1 && path.endsWith('/') ? path.slice(0, -1) : path
}

/** The shortest ending of each project's path that no other project has. */
export function nameProjects(projects: string[]): Map<string, string> {
  const ending = (project: string, depth: number): string =>
    project.split('/').filter(Boolean).slice(-depth).join('/')
  const names = new Map<string, string>()
  let open = projects
  for (let depth = 1; open.length; depth++) {
    const groups = Map.groupBy(open, (project) => ending(project, depth))
    open = []
    for (const [name, group] of groups) {
      for (const project of group) {
        if (group.length === 1) names.set(project, name || project)
        else if (depth >= project.split('/').length) names.set(project, project)
        else open.push(project)
      }
    }
  }
  return names
}
