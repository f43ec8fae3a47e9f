import type { Verdict } from '../../../shared/findings.ts'
import { foldProject, ignoresCase } from '../../analysis/project.ts'
import { type Outline } from '../../analysis/timeline/outline.ts'
import { mergedInto } from '../project-merges.ts'
import type { Store } from '../store.ts'

/** A session as one Claude folder holds it. */
export interface SessionRef {
  key: number
  id: string
  folder: number
}

export function ensureSession(store: Store, id: string, folder: number): SessionRef {
  let key = store.value<number>('SELECT key FROM sessions WHERE id = ? AND folder = ?', id, folder)
  if (key === undefined) {
    const hasTwin = store.run('UPDATE sessions SET has_twin = 1 WHERE id = ?', id).changes > 0
    key = Number(
      store.run('INSERT INTO sessions (id, folder, has_twin) VALUES (?, ?, ?)', id, folder, +hasTwin)
        .lastInsertRowid,
    )
  }
  return { key, id, folder }
}

/** Ranks the places in which a working directory can be read. The session's own file is trusted most. */
export const CWD_RANK = { ownFile: 0, subagent: 1, fork: 2 }

export function saveFileCwd(store: Store, file: number, cwd: string): void {
  store.run('INSERT OR IGNORE INTO file_cwds VALUES (?, ?)', file, cwd)
}

export function offerCwd(
  store: Store,
  session: SessionRef,
  cwd: string,
  project: string,
  rank: number,
): void {
  const { changes } = store.run(
    'UPDATE sessions SET cwd_rank = ?, cwd = ? WHERE key = ? AND (?, ?) < (cwd_rank, cwd)',
    rank,
    cwd,
    session.key,
    rank,
    cwd,
  )
  if (changes) setProject(store, session.key, project)
}

/** Returns the sessions that are shown under a project, with the directories that they began in. */
export const sessionsUnder = (store: Store, project: string): { key: number; cwd: string }[] =>
  store.all('SELECT key, cwd FROM sessions WHERE folded_project = ?', foldProject(project))

/** Puts a session under its own project, or under the one that the user merged that into. */
export function setProject(store: Store, key: number, own: string): void {
  const project = mergedInto(store, own)
  const folded = foldProject(project)
  store.run('UPDATE sessions SET project = ?, folded_project = ? WHERE key = ?', project, folded, key)
  if (!ignoresCase(project)) return
  // All spellings of a Windows path become the one that sorts first, which does not depend on the order of import.
  const first = store.value<string>('SELECT min(project) FROM sessions WHERE folded_project = +?', folded)
  const last = store.value<string>('SELECT max(project) FROM sessions WHERE folded_project = +?', folded)
  if (first !== last) store.run('UPDATE sessions SET project = ? WHERE folded_project = ?', first, folded)
}

/** Returns the title that an old client wrote into another session's file. */
export const leafTitleOf = (store: Store, key: number): string | undefined =>
  store.value<string>(
    `SELECT text FROM leaves JOIN leaf_titles USING (record) WHERE session = +? ORDER BY page DESC, n DESC, text`,
    key,
  )

/** Returns the sessions that the title may belong to. */
export function saveLeafTitle(store: Store, leaf: string, text: string, file: number): number[] {
  store.run('INSERT OR IGNORE INTO leaf_titles VALUES (?, ?, ?)', leaf, text, file)
  return store.column<number>('SELECT session FROM leaves WHERE record = ?', leaf)
}

export const sessionByKey = (store: Store, key: number): SessionRef | undefined =>
  store.get<SessionRef>('SELECT key, id, folder FROM sessions WHERE key = ?', key)

/** Returns one key for each Claude folder that holds the session. */
export const keysOfSession = (store: Store, id: string): number[] =>
  store.column<number>('SELECT key FROM sessions WHERE id = ?', id)

/** Returns the directory from which the session resumes: the one that it last moved to with /cd, else its first. */
export const cwdOf = (store: Store, key: number): string =>
  store.value<string>(`SELECT coalesce(nullif(moved_to, ''), cwd) FROM sessions WHERE key = ?`, key)!

export function saveClientTotal(store: Store, key: number, total: { costUsd: number; tokens: number }): void {
  store.run(
    'UPDATE sessions SET client_usd = ?, client_tokens = ? WHERE key = ?',
    total.costUsd,
    total.tokens,
    key,
  )
}

/** Gives sessions a new revision, so that every host shows a change that did not go through their summary. */
export function touchSessions(store: Store, keys: number[]): void {
  for (const key of keys)
    store.run('UPDATE sessions SET revision = (SELECT max(revision) + 1 FROM sessions) WHERE key = ?', key)
}

/** Every write to a session's row gives it the next revision, so a host can tell what another one changed. */
export function changesSince(
  store: Store,
  since: number,
  most: number,
): { revision: number; count: number; changed: string[] } {
  return store.read(() => ({
    revision: store.value<number>('SELECT coalesce(max(revision), 0) FROM sessions')!,
    count: store.value<number>('SELECT count(*) FROM sessions')!,
    changed: store.column<string>('SELECT id FROM sessions WHERE revision > ? LIMIT ?', since, most),
  }))
}

/** The columns of a session's row that follow from its pages and observations. */
export interface SessionSummary extends Outline {
  bytes: number
  title: string
  titleIsPrompt: boolean
  movedTo: string
  verdict: Verdict
  hasCopies: boolean
  cleared: boolean
  headless: boolean
  process: string
  branches: string[]
  pullRequests: string[]
}

export function saveSummary(store: Store, key: number, summary: SessionSummary): void {
  const { verdict } = summary
  store.run(
    `UPDATE sessions SET
       revision = (SELECT max(revision) + 1 FROM sessions), bytes = @bytes, started = @started, ended = @ended,
       prompts = @prompts, calls = @calls, peak = @peak, compactions = @compactions, spark = @spark,
       verdict = @verdict, saved_usd = @savedUsd, saved_tokens = @savedTokens, verdict_detail = @detail,
       has_copies = @hasCopies, cleared = @cleared, process = @process, headless = @headless,
       title = @title, title_is_prompt = @titleIsPrompt, moved_to = @movedTo,
       branches = @branches, pull_requests = @pullRequests
     WHERE key = @key`,
    {
      ...summary,
      key,
      spark: JSON.stringify(summary.spark.map((context) => Math.round(context / 1000))),
      verdict: verdict.kind,
      savedUsd: verdict.savedUsd,
      savedTokens: verdict.savedTokens,
      detail: verdict.lead && JSON.stringify(verdict),
      hasCopies: +summary.hasCopies,
      titleIsPrompt: +summary.titleIsPrompt,
      cleared: +summary.cleared,
      headless: +summary.headless,
      branches: JSON.stringify(summary.branches),
      pullRequests: JSON.stringify(summary.pullRequests),
    },
  )
}
