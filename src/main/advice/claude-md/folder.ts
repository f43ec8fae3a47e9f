/** The shell stays in the folder of its last `cd`, so a command that names none ran where an earlier one went. */
import type { Run } from '../../analysis/timeline/runs.ts'

const LOOK_BACK = 40
const ENTERS = /(?:^|[\n;]|&&) *cd +"?([^\s;&|"]+)/g

/** Returns the folder in which the run at `at` ended, if a recent command named it by its full path. */
export function folderAt(runs: Run[], at: number): string | undefined {
  const below: string[] = []
  for (const { group, text } of runs.slice(Math.max(0, at - LOOK_BACK), at + 1).reverse()) {
    if (group !== 'shell') continue
    for (const [, folder] of [...text.matchAll(ENTERS)].reverse()) {
      if (/[$~`]|\.\./.test(folder!)) return undefined
      below.unshift(folder!.replace(/\/$/, ''))
      if (folder!.startsWith('/')) return below.length > 2 ? undefined : below.join('/')
    }
  }
  return undefined
}
