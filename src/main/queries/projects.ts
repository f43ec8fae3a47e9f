import { resolve } from 'node:path'
import { UserError } from '../../shared/user-error.ts'
import type { Project } from '../../shared/results/sessions.ts'
import { nameProjects, projectOf } from '../analysis/project.ts'
import { projectMerges } from '../store/project-merges.ts'
import { fromJson } from '../store/codec.ts'
import { remembered } from './remembered.ts'
import type { Scope } from './scope.ts'

export function listProjects({ store }: Scope): Project[] {
  const rows = store.tuples<[string, number]>(
    `SELECT project, sum(calls + prompts > 0) FROM shown_sessions WHERE project != '' GROUP BY project ORDER BY max(ended) DESC`,
  )
  const names = nameProjects(rows.map(([key]) => key))
  return rows.map(([key, sessions]) => ({ key, name: names.get(key)!, sessions }))
}

export function projectNames(scope: Scope): (key: string) => string {
  let names: Map<string, string> | undefined
  const load = (): Map<string, string> =>
    nameProjects(scope.store.column<string>('SELECT DISTINCT project FROM shown_sessions'))
  return (key) => (names ??= remembered(scope, ['project names'], load)).get(key) ?? key
}

/** Returns each session's project, by the session's id. */
export const projectsOfSessions = (scope: Scope): Map<string, string> =>
  remembered(scope, ['projects of sessions'], () => {
    const projects = new Map<string, string>()
    for (const [project, ids] of scope.store.tuples<[string, string]>(
      'SELECT project, json_group_array(id) FROM shown_sessions GROUP BY project',
    ))
      for (const id of fromJson<string[]>(ids)) projects.set(id, project)
    return projects
  })

/** Finds the project that the user means by a path or by the end of one. */
export function findProject(
  { store }: Scope,
  given: string,
  among: 'shown_sessions' | 'sessions' = 'shown_sessions',
): string {
  const keys = store.column<string>(`SELECT DISTINCT project FROM ${among}`)
  const path = projectOf(/^\.{1,2}(?:$|[/\\])/.test(given) ? resolve(given) : given)
  if (keys.includes(path)) return path
  const byCwd = store.value<string>(`SELECT project FROM ${among} WHERE cwd = ?`, given)
  const ending = (key: string): boolean => key.toLowerCase().endsWith(`/${path.toLowerCase()}`)
  const named = byCwd ? [byCwd] : keys.filter(ending)
  // A project that was merged into another one still answers to its own name.
  const merged = projectMerges(store).filter(({ project }) => project === path || ending(project))
  const matches = named.length ? named : keys.filter((key) => merged.some(({ target }) => target === key))
  if (matches.length > 1) {
    const paths = matches.map((key) => `\n  ${key}`).join('')
    throw new UserError('usage', {
      en: `"${given}" could be any of these projects; give more of the path:${paths}`,
      ko: `"${given}"에 해당하는 프로젝트가 여러 개입니다. 경로를 더 길게 입력하세요:${paths}`,
    })
  }
  if (!matches[0])
    throw new UserError('missing', {
      en: `No project is called "${given}". \`tidemark usage --by project\` lists them.`,
      ko: `"${given}" 프로젝트가 없습니다. 삭제했거나 제외한 프로젝트일 수 있습니다.`,
    })
  return matches[0]
}
