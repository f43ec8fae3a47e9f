import { verdictOf, type Verdict } from '../../shared/findings.ts'
import { UserError } from '../../shared/user-error.ts'
import type {
  Selection,
  SessionFilter,
  SessionOrder,
  SessionRow,
  SessionSort,
} from '../../shared/results/sessions.ts'
import { fromJson } from '../store/codec.ts'
import type { SessionRef } from '../store/derived/sessions.ts'
import { changeParts, pullRequestEnding } from './changes.ts'
import { projectNames } from './projects.ts'
import type { Scope } from './scope.ts'
import { sessionsShowing } from './session-text-filter.ts'
import { sliceOf, usageIn } from './slice.ts'

const SPENT = (column: string): string =>
  `(SELECT total(${column}) FROM shown_leg_usage WHERE session = s.id)`

const STARRED = 's.id IN (SELECT session FROM stars)'

const SORT_KEYS: Record<SessionSort, string[]> = {
  // Reading the table once and sorting is quicker than visiting its rows in the order of an index.
  ended: ['+ended'],
  title: ['title COLLATE NOCASE'],
  project: ['project'],
  duration: ['ended - started'],
  prompts: ['prompts'],
  calls: ['calls'],
  peak: ['peak'],
  compactions: ['compactions'],
  cost: [SPENT('cost')],
  saved: [`verdict != 'fine'`, 'saved_usd', 'saved_tokens'],
}

const FINE = verdictOf([])

function conditions(
  scope: Scope,
  filter: SessionFilter,
  parts?: Map<string, number>,
): [sql: string, ...values: unknown[]][] {
  const { span, project } = sliceOf(scope, filter)
  const usage = usageIn({ span })
  const found: [string, ...unknown[]][] = [['true']]
  if (project !== undefined) found.push(['project = ?', project])
  if (usage.values.length) {
    const unanswered = 'calls = 0 AND ended >= ? AND ended < ?'
    found.push([
      `(id IN (SELECT session FROM usage WHERE ${usage.where}) OR ${unanswered})`,
      ...usage.values,
      span.from,
      span.to,
    ])
  }
  if (filter.verdict) found.push(['verdict = ?', filter.verdict])
  // A session can name a branch without making a call on it, and can work on a pull request without linking it.
  const [listed, ids] = ['id IN (SELECT value FROM json_each(?))', JSON.stringify([...(parts?.keys() ?? [])])]
  if (filter.branch) found.push([`(instr(branches, ?) OR ${listed})`, JSON.stringify(filter.branch), ids])
  if (filter.pullRequest)
    found.push([`(instr(pull_requests, ?) OR ${listed})`, `${pullRequestEnding(filter.pullRequest)}"`, ids])
  if (filter.model) found.push(['id IN (SELECT session FROM shown_usage WHERE model = ?)', filter.model])
  if (filter.failure) {
    found.push([
      `key IN (SELECT session FROM observations WHERE type = 'failure' AND key = ? AND NOT copied)`,
      filter.failure,
    ])
  }
  if (filter.starred) found.push([STARRED])
  if (filter.text) found.push([listed, JSON.stringify(sessionsShowing(scope, filter.text))])
  return found
}

/** Returns the ids of all matching sessions, in order. The page then fetches rows only for those on screen. */
export function orderSessions(scope: Scope, filter: SessionFilter): SessionOrder {
  const parts = changeParts(scope, filter)
  const terms = conditions(scope, filter, parts)
  const order = SORT_KEYS[filter.sort ?? 'ended'].map((key) => `${key} ${filter.ascending ? 'ASC' : 'DESC'}`)
  const rows = scope.store.tuples<[id: string, peak: number, empty: number]>(
    `SELECT id, peak, calls + prompts = 0 FROM shown_sessions s WHERE ${terms.map(([sql]) => sql).join(' AND ')}
     ORDER BY ${order.join()}, ended DESC, id`,
    ...terms.flatMap(([, ...values]) => values),
  )
  const shown = filter.withEmpty ? rows : rows.filter(([, , empty]) => !empty)
  const partOf = (id: string): number => parts?.get(id) ?? 0
  if (parts && filter.sort === 'cost')
    shown.sort(([a], [b]) => (partOf(b) - partOf(a)) * (filter.ascending ? -1 : 1))
  return {
    parts: parts && Object.fromEntries(shown.map(([id]) => [id, partOf(id)])),
    ids: shown.map(([id]) => id),
    empty: rows.length - shown.length,
    scale: shown.reduce((most, [, peak]) => Math.max(most, peak), 200_000),
  }
}

type Stored = Omit<SessionRow, 'verdict' | 'spark' | 'headless' | 'starred' | 'projectName'> & {
  spark: string
  headless: number
  starred: number
  verdict: string | null
}

export function sessionRows(scope: Scope, ids: string[]): SessionRow[] {
  const nameOf = projectNames(scope)
  return scope.store
    .all<Stored>(
      `SELECT s.id, revision, title, cwd, project, coalesce(branches ->> '$[#-1]', '') AS branch, started, ended,
         prompts, calls, peak, compactions, spark, round(${SPENT('cost')}, 8) AS costUsd,
         ${SPENT('unpriced')} AS unpricedTokens, ${SPENT('without_usage')} AS callsWithoutUsage,
         headless, ${STARRED} AS starred, verdict_detail AS verdict
       FROM json_each(?) wanted CROSS JOIN shown_sessions s ON s.id = wanted.value ORDER BY wanted.key`,
      JSON.stringify(ids),
    )
    .map((row) => ({
      ...row,
      projectName: nameOf(row.project),
      spark: fromJson<number[]>(row.spark),
      starred: row.starred === 1,
      headless: row.headless === 1,
      verdict: row.verdict ? fromJson<Verdict>(row.verdict) : FINE,
    }))
}

/** Finds the session with this id, or the only one whose id starts with it. */
export function findSession(
  { store }: Scope,
  given: string,
  among: 'shown_sessions' | 'sessions' = 'shown_sessions',
): SessionRef {
  const matches = store.all<SessionRef>(
    `SELECT key, id, folder FROM ${among} WHERE id >= ? AND id < ? GROUP BY id ORDER BY id LIMIT 6`,
    given,
    `${given}\u{10ffff}`,
  )
  const [first] = matches
  if (!first || !given)
    throw new UserError('missing', {
      en: `No session's id starts with "${given}". \`tidemark sessions\` lists them.`,
      ko: `ID가 "${given}"(으)로 시작하는 세션이 없습니다. 삭제했거나 제외한 프로젝트의 세션일 수 있습니다.`,
    })
  if (matches.length > 1 && first.id !== given) {
    const ids = matches.map(({ id }) => `\n  ${id}`).join('')
    throw new UserError('usage', {
      en: `Several ids start with "${given}"; give more of it:${ids}`,
      ko: `"${given}"에 해당하는 세션이 여러 개입니다. ID를 더 길게 입력하세요:${ids}`,
    })
  }
  return first
}

/** The branches and pull requests to offer as filters, latest first. */
export function branchesOf(
  scope: Scope,
  selection: Selection,
): { branches: string[]; pullRequests: string[] } {
  const { project = null } = sliceOf(scope, selection)
  const listed = (column: string): string[] =>
    scope.store.column<string>(
      `SELECT each.value FROM (SELECT ${column} AS list, ended FROM shown_sessions WHERE ${column} != '[]' AND coalesce(project = ?, true)
         ORDER BY ended DESC LIMIT 1000), json_each(list) each GROUP BY 1 ORDER BY max(ended) DESC LIMIT 200`,
      project,
    )
  return { branches: listed('branches'), pullRequests: listed('pull_requests') }
}
