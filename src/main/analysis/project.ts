const WSL_SHARE = /^\/\/wsl(?:\$|\.localhost)\/[^/]+/i
/** Windows programs put `\\?\` before a long path. */
const LONG_PATH = /^\/\/\?\/(?=[a-z]:)/i
const DRIVE = /^(?:\/mnt\/([a-z])(?=\/|$)|([a-z]):)/i
/** Matches `repo/.worktrees/x`, `repo/.claude/worktrees/x`, `repo-worktrees/x` and `repo.worktrees/x`. */
const WORKTREE = /(?:\/\.claude\/worktrees|\/\.worktrees|\/\.trees|(?<=[^/])[-._]worktrees)\/[^/]+(.*)$/
const HOME = /^(?:\/root|(?:[A-Z]:|\/var|\/usr|\/export|\/data)?\/(?:home|users)\/[^/]+)(?=\/|$)/i
/** Apps keep the worktrees of all repositories below the home folder, as in `~/.claude-worktrees/repo/x`. */
const SHARED_WORKTREES =
  /^\/(?:(?:\.?(?:claude|git)-|\.[\w-]+[-/]|\.)?worktrees|\.trees|conductor\/workspaces)\/[^/]+(?=\/|$)/

function withoutWorktree(path: string): string {
  const home = HOME.exec(path)?.[0]
  const shared = home && SHARED_WORKTREES.exec(path.slice(home.length))?.[0]
  return shared ? home + shared : path.replace(WORKTREE, '')
}

/** Returns the path that a file of a worktree has in the repository itself. */
export const inRepository = (path: string): string => path.replace(WORKTREE, '$1')

/** Returns a working directory's project. It is spelled the same from Windows, from WSL and from any worktree. */
export function projectOf(cwd: string): string {
  const windows = /^(?:[a-z]:|\\\\)/i.test(cwd)
  const path = (windows ? cwd.replaceAll('\\', '/') : cwd)
    .normalize()
    .replace(LONG_PATH, '')
    .replace(WSL_SHARE, '')
    .replace(DRIVE, (_, mounted?: string, lettered?: string) => `${(mounted ?? lettered)!.toUpperCase()}:`)
  return withoutWorktree(path.length > 1 && path.endsWith('/') ? path.slice(0, -1) : path)
}

/** Windows ignores letter case in paths. */
export const ignoresCase = (project: string): boolean => /^(?:[A-Z]:|\/\/)/i.test(project)

/** Two spellings of one project give the same result here. */
export const foldProject = (project: string): string =>
  ignoresCase(project) ? project.toLowerCase() : project

/** Writes `~` for the home folder, whose name is the user's account. `ownHome` is that of this machine. */
export function withoutHome(project: string, ownHome: string): string {
  const own = projectOf(ownHome)
  const isInOwn = own.length > 1 && foldProject(`${project}/`).startsWith(foldProject(`${own}/`))
  return isInOwn ? `~${project.slice(own.length)}` : project.replace(HOME, '~')
}

/** Names each project by the shortest ending of its path that no other project has. */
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
