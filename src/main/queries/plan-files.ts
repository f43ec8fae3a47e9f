/** Looks at the plans in a session's directory, so that a handoff names the file that holds its text. */
import { lstatSync, readFileSync, statSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { MOST_PLAN_CHARS } from '../../shared/results/live.ts'
import { fromProject } from '../advice/folder.ts'
import type { Timeline } from '../analysis/timeline/timeline.ts'
import { changedFile, turnsOf } from '../analysis/timeline/turns.ts'

const PLAN_NAME = /^PLAN[\w.-]*\.md$/i

export function isDirectory(path: string): boolean {
  try {
    return isAbsolute(path) && statSync(path).isDirectory()
  } catch {
    return false
  }
}

/** Returns the text of a plan. A link, a very large file or an unreadable one is no plan of ours. */
function readPlan(path: string): string | undefined {
  try {
    const stats = lstatSync(path)
    return stats.isFile() && stats.size <= MOST_PLAN_CHARS ? readFileSync(path, 'utf8') : undefined
  } catch {
    return undefined
  }
}

/** Returns the first of PLAN.md, PLAN-2.md and so on that already holds this text, or else that is free. */
export function placeFor(directory: string, plan: string): { file: string; saved: boolean } {
  if (!isDirectory(directory)) return { file: 'PLAN.md', saved: false }
  for (let n = 1; ; n++) {
    const file = n > 1 ? `PLAN-${n}.md` : 'PLAN.md'
    const path = join(directory, file)
    if (!lstatSync(path, { throwIfNoEntry: false })) return { file, saved: false }
    if (readPlan(path) === plan) return { file, saved: true }
  }
}

/** Returns the plan that Claude wrote, if writing it was all that the last turn changed. */
export function planByClaude(timeline: Timeline, cwd: string): { file: string; plan: string } | undefined {
  const { prompt, tools = [] } = turnsOf(timeline).at(-1) ?? {}
  const edits = tools.filter(changedFile)
  const [file, ...others] = new Set(edits.map(({ path }) => fromProject(path, cwd)))
  if (!file || others.length || !PLAN_NAME.test(file)) return undefined
  // Ticking off a step in the project's own PLAN.md is not a handoff.
  if (!edits.some(({ name }) => name === 'Write') && !prompt!.text.includes(file)) return undefined
  const plan = readPlan(join(cwd, file))
  return plan ? { file, plan } : undefined
}
