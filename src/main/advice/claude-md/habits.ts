/** Finds the habit behind a missing path. The error alone does not show it, but the runs before it do. */
import type { Lesson } from '../../../shared/lessons.ts'
import type { Run } from '../../analysis/timeline/runs.ts'
import { fromProject } from '../folder.ts'

const NO_SUCH_PATH = /no such file or directory|did not match any file|file or directory not found/i

/** Looks for a path such as `web/a.ts` in the error while the shell stood in `web`, which it entered from the folder above. */
export function habitLesson({ group, cwd, text, result }: Run, before: Run[]): Lesson | undefined {
  const { line } = result.failure!
  if (group !== 'shell' || !cwd || !NO_SUCH_PATH.test(line) || /(?:^|[\s;&(])cd |git -C /.test(text))
    return undefined
  const words = line.split(/[\s'"`]+/)
  const lostItsWay = before.some(({ cwd: above }) => {
    const entered = above && fromProject(cwd, above)
    return entered !== cwd && words.some((word) => word.startsWith(`${entered}/`))
  })
  return lostItsWay ? { kind: 'advice', name: 'absolute-folders' } : undefined
}
