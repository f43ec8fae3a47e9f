import { posix, win32 } from 'node:path'
import { isRun } from '../../analysis/timeline/runs.ts'
import type { ToolItem } from '../../analysis/timeline/timeline.ts'
import { changedFile, isWork, succeeded } from '../../analysis/timeline/turns.ts'
import { shellEdits } from '../../tool-output/shell-edits.ts'
import { fromProject } from '../folder.ts'
import { ranToItsEdit } from '../turn-role.ts'
import { outputOf, textOf, type Sources } from './sources.ts'

/** A long command has to be read from the archive, so only the latest ones are asked what they changed. */
const MOST_COMMANDS = 400
const TEMPORARY_FOLDER =
  /^\/(?:private\/)?(?:tmp|var\/(?:tmp|folders))\/|[\\/]AppData[\\/]Local[\\/]Temp[\\/]/i
const SCRATCH_IN_PROJECT = /^(?:\.?(?:tmp|temp|scratch|scratchpad)|\.git)[\\/]/
const REMOVES_WORKTREE = /\bgit (?:-C \S+ )?worktree remove (?:-\S+ )*(?:"([^"]+)"|([^\s;&|]+))/g
const IN_WORKTREES = /(?:^|\/)\.?(?:work)?trees\//
const REMOVED_WORKTREE = /\bremoved worktree at (.+?)\.(?:\s|$)/
/** A fresh session needs such a document more than any one source file, so a cut list must not lose it. */
const PLANNING_DOCUMENT = /(?<![a-z])(?:plan|design|spec)s?(?![a-z]).*\.md$/i

const isScratch = (path: string, cwd: string): boolean => {
  const own = fromProject(path, cwd)
  return (win32.isAbsolute(own) ? TEMPORARY_FOLDER : SCRATCH_IN_PROJECT).test(own)
}

/** Lists the drafts and notes that Claude wrote outside the project, where git cannot show them. */
export const notesIn = (tools: ToolItem[]): string[] => [
  ...new Set(
    tools.flatMap((tool) =>
      tool.group === 'edit' && tool.path?.endsWith('.md') && succeeded(tool) && !isWork(tool.path)
        ? tool.path
        : [],
    ),
  ),
]

function worktreesRemovedBy(tool: ToolItem, sources: Sources): string[] {
  if (!succeeded(tool)) return []
  if (tool.name === 'ExitWorktree') return REMOVED_WORKTREE.exec(outputOf(tool, sources))?.slice(1) ?? []
  if (tool.group !== 'shell') return []
  return Array.from(tool.text.matchAll(REMOVES_WORKTREE), ([, inQuotes, bare]) => (inQuotes ?? bare)!)
}

/**
 * Lists plans and designs first, and then the most recently changed file. A file that Claude wrote and then removed was
 * a scratch file, wherever it lay.
 */
export function filesChangedBy(tools: ToolItem[], folder: string, sources: Sources): string[] {
  // On Windows, the edit tools and the shell write one path with different slashes.
  const slashed = (path: string): string => (/^\w:/.test(path) ? path.replaceAll('\\', '/') : path)
  const cwd = slashed(folder)
  const removed = new Set<string>()
  const lastChange = new Map<string, number>()
  const commands = new Set(
    tools.filter((tool) => tool.group === 'shell' && isRun(tool)).slice(-MOST_COMMANDS),
  )
  for (const [at, tool] of tools.entries()) {
    if (changedFile(tool) && !isScratch(slashed(tool.path), cwd))
      lastChange.set(fromProject(slashed(tool.path), cwd), at)
    for (const worktree of worktreesRemovedBy(tool, sources).map(slashed)) {
      const gone = fromProject(posix.join(win32.isAbsolute(worktree) ? '' : cwd, worktree, '/'), cwd)
      // When the session itself ran in the worktree, its relative paths hold for the main checkout too.
      // A worktree that is named through a variable may be any of them.
      const isGone = (path: string): boolean =>
        worktree.includes('$')
          ? win32.isAbsolute(path) || IN_WORKTREES.test(path)
          : !!gone && path.startsWith(gone)
      for (const each of lastChange.keys()) if (isGone(each)) lastChange.delete(each)
    }
    if (!commands.has(tool)) continue
    for (const { how, path } of shellEdits(tool.text.includes('\n…\n') ? textOf(tool, sources) : tool.text)) {
      const own = fromProject(slashed(path), cwd).replace(/\/$/, '')
      // An earlier `cd` may still be in force, so the end of a known path names that file.
      const known = [...lastChange.keys()].filter((each) => each === own || each.endsWith(`/${own}`))
      if (how === 'removed') {
        removed.add(own)
        for (const each of lastChange.keys())
          if (known.includes(each) || each.startsWith(`${own}/`)) lastChange.delete(each)
      } else if (ranToItsEdit(tool) && isWork(path) && !isScratch(path, cwd)) {
        if (how === 'written' || !(known.length || removed.has(own)))
          lastChange.set(known.length === 1 ? known[0]! : own, at)
      }
    }
  }
  const edited = new Set(tools.filter(changedFile).map(({ path }) => fromProject(slashed(path), cwd)))
  // The shell named it from another folder, before an edit tool gave its whole path.
  const isDuplicate = (path: string): boolean =>
    !edited.has(path) && edited.values().some((each) => each.endsWith(`/${path}`))
  const rank = (path: string): number => Number(PLANNING_DOCUMENT.test(path))
  return [...lastChange]
    .sort(([one, a], [other, b]) => rank(other) - rank(one) || b - a)
    .flatMap(([path]) => (isDuplicate(path) || sources.isGone(path) ? [] : path))
}

/** A folder with fewer parts than this, such as a home folder, holds unrelated things. */
const LEAST_FOLDER_PARTS = 4

/** Sets apart the files outside the session's folder, where they share a folder, and names them from there. */
export function splitByOtherFolder(files: string[]): { folder: string; inside: string[]; others: string[] } {
  const outside = files.filter((path) => win32.isAbsolute(path))
  const parts = outside[0]?.split('/').slice(0, -1) ?? []
  while (!outside.every((path) => path.startsWith(`${parts.join('/')}/`)) && parts.length) parts.pop()
  if (outside.length < 2 || parts.length < LEAST_FOLDER_PARTS)
    return { folder: '', inside: [], others: files }
  const folder = parts.join('/')
  return {
    folder,
    inside: outside.map((path) => fromProject(path, folder)),
    others: files.filter((path) => !win32.isAbsolute(path)),
  }
}
