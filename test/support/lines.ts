import type { SessionBuilder } from '../../src/main/demo/session-builder.ts'
import { failureGroups } from '../../src/main/queries/failure-groups.ts'
import type { Language } from '../../src/shared/format.ts'
import { failureLine } from '../../src/shared/text/claude-md.ts'
import { day, history } from './days.ts'

export type Work = (built: SessionBuilder, day: number) => SessionBuilder

export const twice = (work: Work, cwd?: string) =>
  [0, 1].map((n) => work(day(n, { cwd }).prompt('Add the tax'), n).reply('Done'))

/** Returns the line of each group of failures. */
export async function linesOf(sessions: SessionBuilder[], language: Language = 'en') {
  const { groups } = failureGroups(...(await history(...sessions)))
  return groups.map(({ prevention }) => failureLine(prevention, language))
}

/** Does the work in two sessions, and returns their lines. */
export const linesFor = (work: Work, { cwd, language }: { cwd?: string; language?: Language } = {}) =>
  linesOf(twice(work, cwd), language)

/** The client writes the shell's folder on each record. */
export function inFolder(
  built: SessionBuilder,
  folder: string,
  work: (built: SessionBuilder) => unknown,
): SessionBuilder {
  const from = built.records.length
  work(built)
  for (const record of built.records.slice(from)) record.cwd = `${built.cwd}/${folder}`
  return built
}
