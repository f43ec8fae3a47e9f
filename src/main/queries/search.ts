/**
 * Searches all history in two steps.
 *
 * The index holds no text and no order of words, which keeps it small. It says only which passages, each of several
 * lines, have all the words. So each such passage is then read from the archive, to find the record that has them all
 * and to cut a snippet from it. Reading is the slow part, so it goes newest first and stops early. The result's
 * `next` says where a further request can go on.
 */
import type { Hit, HitKind, SearchResult } from '../../shared/results/conversation.ts'
import { rankHits } from '../../shared/hits.ts'
import { patternsOf, termsOf } from '../../shared/sought.ts'
import { searchable } from '../analysis/passages.ts'
import type { Entry } from '../transcript/entry.ts'
import { fromJson } from '../store/codec.ts'
import { Entries } from './entries.ts'
import { projectNames } from './projects.ts'
import { remembered } from './remembered.ts'
import type { Scope } from './scope.ts'
import { wordQuery } from './word-query.ts'

const SNIPPET = { before: 36, length: 180 }
/** The index does not know the order of words, so this many passages are read in search of the exact phrase. */
const PHRASE_REACH = 1000

export interface SearchRequest {
  text: string
  limit: number
  /** This is the `next` of an earlier result. */
  before?: number
  /** Stop after this many passages, so that one request stays quick. */
  mostPassages?: number
  mostTitles?: number
  /** A project's key. */
  project?: string
}

interface Candidate {
  id: number
  file: number
  thread: string
  lines: string
  sessionId: string
  title: string
  project: string
}

function snippetOf(text: string, at: number): string {
  const earliest = Math.max(0, at - SNIPPET.before)
  const lineStart = text.lastIndexOf('\n', at) + 1
  // A snippet starts with its line, or else with a whole word.
  const from = lineStart >= earliest ? lineStart : earliest + text.slice(earliest, at).indexOf(' ') + 1
  const snippet = text
    .slice(from, from + SNIPPET.length)
    .replace(/\s+/g, ' ')
    .trim()
    .toWellFormed()
  return `${from && text[from - 1] !== '\n' ? '…' : ''}${snippet}${from + SNIPPET.length < text.length ? '…' : ''}`
}

/** Looks at the first few places of the first term, and returns the one with the most other terms around it. */
function bestPlace(lower: string, [first = '', ...others]: string[]): number {
  let best = { at: 0, near: -1 }
  for (
    let at = lower.indexOf(first), tries = 0;
    at >= 0 && tries < 20;
    at = lower.indexOf(first, at + 1), tries++
  ) {
    const around = snippetOf(lower, at)
    const near = others.filter((term) => around.includes(term)).length
    if (near > best.near) best = { at, near }
  }
  return best.at
}

type Found = Pick<Hit, 'snippet' | 'exact'>

/** The words that are sought, and the pattern of all of them as one phrase. */
interface Wanted {
  terms: string[]
  pattern: RegExp
}

function findIn(source: string, { terms, pattern }: Wanted): Found | undefined {
  const text = source.normalize()
  const lower = text.toLowerCase()
  if (!terms.every((term) => lower.includes(term))) return undefined
  const phrase = text.search(pattern)
  return { snippet: snippetOf(text, phrase < 0 ? bestPlace(lower, terms) : phrase), exact: phrase >= 0 }
}

/** The index knows only that a passage has the words. This checks that one record has them all. */
function confirm(entry: Entry, wanted: Wanted): (Found & { kind: HitKind }) | undefined {
  for (const part of entry.parts) {
    const source = part.kind === 'tool-result' && part.halt ? undefined : searchable(part)
    const found = source && findIn(source.text, wanted)
    if (found) return { ...found, kind: source.kind }
  }
  return undefined
}

/** Returns the best titles. One that repeats the first prompt is left out where `found` has that session already. */
function titleHits(
  scope: Scope,
  wanted: Wanted,
  { project, mostTitles = Infinity }: SearchRequest,
  found: Hit[],
): Hit[] {
  const nameOf = projectNames(scope)
  // SQLite first filters titles by the longest run of ASCII letters, because it can ignore case only for those.
  const [plain = ''] = (wanted.terms.join(' ').match(/[a-z0-9]+/g) ?? []).sort((a, b) => b.length - a.length)
  // Words with other letters can only be in a title that has such letters too.
  const foreign = wanted.terms.some((term) => /\P{ASCII}/u.test(term))
    ? 'AND octet_length(title) > length(title)'
    : ''
  const known = new Set(found.map(({ sessionId }) => sessionId))
  const hits: Hit[] = []
  let exact = 0
  for (const [sessionId, title, key, time, isPrompt] of scope.store.tuples<
    [string, string, string, number, number]
  >(
    `SELECT id, title, project, ended, title_is_prompt FROM shown_sessions
     WHERE title LIKE ? ${foreign} AND coalesce(project = ?, true) ORDER BY +ended DESC, key`,
    `%${plain}%`,
    project ?? null,
  )) {
    const match = isPrompt && known.has(sessionId) ? undefined : findIn(title, wanted)
    if (!match) continue
    hits.push({
      sessionId,
      record: '',
      ...match,
      kind: 'title',
      agent: '',
      time,
      title,
      projectName: nameOf(key),
    })
    // No older title can rank above these.
    if (match.exact && ++exact >= mostTitles) break
  }
  return rankHits(hits).slice(0, mostTitles)
}

/** Returns the titles and records that hold every term, ranked. Records are read from the newest back. */
export function search(scope: Scope, request: SearchRequest): SearchResult {
  const terms = termsOf(request.text.normalize().toLowerCase())
  if (!terms.length) return { hits: [], next: null }
  const wanted = { terms, pattern: patternsOf({ text: terms.join(' '), loose: false })[0]! }
  const { hits, next } = scope.store.read(() => recordHits(scope, wanted, request))
  const titles = request.before === undefined ? titleHits(scope, wanted, request, hits) : []
  return { hits: rankHits([...titles, ...hits]), next }
}

function recordHits(
  scope: Scope,
  wanted: Wanted,
  { limit, before, mostPassages = Infinity, project }: SearchRequest,
): SearchResult {
  const expression = remembered(scope, ['words', wanted.terms], () => wordQuery(scope.store, wanted.terms))
  if (!expression) return { hits: [], next: null }

  const entries = new Entries(scope.store)
  const nameOf = projectNames(scope)
  const hits = new Map<string, Hit>()
  const candidates = scope.store.db
    .prepare<unknown[], Candidate>(
      `SELECT p.id, file, thread, lines, s.id AS sessionId, title, project
       FROM words CROSS JOIN passages p ON p.id = words.rowid CROSS JOIN shown_sessions s ON s.key = p.session
       WHERE words MATCH ? AND words.rowid < ? AND coalesce(project = ?, true) ORDER BY words.rowid DESC`,
    )
    .iterate(expression, BigInt(before ?? Number.MAX_SAFE_INTEGER), project ?? null)

  let next: number | null = null
  let passages = 0
  let last = 0
  let exact = 0
  for (const { id, file, thread, lines, sessionId, title, project } of candidates) {
    const enough = (passages < PHRASE_REACH ? exact : hits.size) >= limit
    if (enough || passages++ >= mostPassages) {
      next = last
      break
    }
    last = id
    const places = fromJson<number[]>(lines)
    for (let at = places.length - 2; at >= 0; at -= 2) {
      const entry = entries.at(file, places[at]!, places[at + 1]!)
      const found = entry && confirm(entry, wanted)
      const key = `${sessionId} ${entry?.uuid || `${file} ${places[at]}`}`
      if (!found || hits.has(key)) continue
      exact += Number(found.exact)
      hits.set(key, {
        sessionId,
        record: entry.uuid,
        ...found,
        agent: thread,
        time: entry.time,
        title,
        projectName: nameOf(project),
      })
    }
  }
  return { hits: [...hits.values()], next }
}
