/** Finds the habit behind a slip. The error alone does not show it, but the runs before it do. */
import type { Lesson } from '../../../shared/lessons.ts'
import { commandOf, type Run } from '../../analysis/timeline/runs.ts'
import { fileName } from '../../text/file-name.ts'
import { fromProject } from '../handoff/files.ts'

const NOT_READ = /has not been read yet/
const STALE = /modified since read/
const NO_SUCH_PATH = /no such file or directory|did not match any file|file or directory not found/i
const REWRITES = /\b(?:(?:go|rust)?fmt|format|black)\b(?![:-]check| --check| -check)|--write\b|(?:--|:)fix\b/

const reformats = (run: Run): boolean =>
  !!commandOf(run)?.steps.some(
    ({ purpose, activity }) => purpose !== 'look' && !activity.startsWith('git '),
  ) && REWRITES.test(run.text)

/** Tells whether the error names a path such as `web/a.ts` while the shell stood in `web`, which it entered from the folder above. */
function lostItsWay({ cwd, text }: Run, line: string, before: Run[]): boolean {
  if (!cwd || /(?:^|[\s;&(])cd |git -C /.test(text)) return false
  const words = line.split(/[\s'"`]+/)
  return before.some(({ cwd: above }) => {
    const entered = above && fromProject(cwd, above)
    return entered !== cwd && words.some((word) => word.startsWith(`${entered}/`))
  })
}

export function habitLesson(failed: Run, before: Run[]): Lesson | undefined {
  const { path, group } = failed
  const { line } = failed.result.failure!
  if (group === 'shell')
    return NO_SUCH_PATH.test(line) && lostItsWay(failed, line, before)
      ? { kind: 'advice', name: 'absolute-folders' }
      : undefined
  if (!path) return undefined
  const known = before.findLastIndex((run) => run.path === path && !run.result.failure)
  const since = before.slice(known + 1).filter((run) => run.group === 'shell')
  if (STALE.test(line) && since.some(reformats)) return { kind: 'habit', name: 'read-after-format' }
  const sawInShell =
    known < 0 && NOT_READ.test(line) && since.some(({ text }) => text.includes(fileName(path)))
  return sawInShell ? { kind: 'habit', name: 'read-with-tool' } : undefined
}
