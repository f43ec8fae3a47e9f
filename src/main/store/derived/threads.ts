import type { Outline } from '../../analysis/timeline/outline.ts'
import type { Sketch } from '../../analysis/timeline/sketch.ts'
import type { ThreadState } from '../../analysis/timeline/thread.ts'
import type { Page, ThreadInfo } from '../../analysis/timeline/timeline.ts'
import { fromJson } from '../codec.ts'
import { decompress, unpack } from '../compression.ts'
import type { Store } from '../store.ts'

export interface StoredThread {
  id: number
  file: number
  /** This is empty for the main conversation. */
  agent: string
  /** The tool call that started it, when the file says. */
  toolUse: string
  lastPage: number
  calls: number
  info: ThreadInfo
  /** It is in a short file, so neither its pages nor its state are stored. */
  isReplayed: boolean
}

export interface PackedPage {
  n: number
  outline: Outline
  data?: Buffer
}

type ThreadRow = Omit<StoredThread, 'info' | 'isReplayed'> & { info: string; isReplayed: number }
const COLUMNS =
  'id, file, agent, tool_use AS toolUse, last_page AS lastPage, calls, info, state IS NULL AS isReplayed'
const fromRow = (row: ThreadRow): StoredThread => ({
  ...row,
  info: fromJson(row.info),
  isReplayed: row.isReplayed === 1,
})

export function findThread(store: Store, file: number, agent: string): StoredThread | undefined {
  const row = store.get<ThreadRow>(`SELECT ${COLUMNS} FROM threads WHERE file = ? AND agent = ?`, file, agent)
  return row && fromRow(row)
}

export const threadsOfSession = (store: Store, session: number): StoredThread[] =>
  store.all<ThreadRow>(`SELECT ${COLUMNS} FROM threads WHERE session = ? ORDER BY id`, session).map(fromRow)

export const threadsOfFile = (store: Store, file: number): StoredThread[] =>
  store.all<ThreadRow>(`SELECT ${COLUMNS} FROM threads WHERE file = ?`, file).map(fromRow)

export const storedState = (store: Store, thread: number): ThreadState =>
  fromJson(store.value<string>('SELECT state FROM threads WHERE id = ?', thread)!)

export const storedPages = (store: Store, thread: number, from: number, to: number): Page[] =>
  store
    .column<Buffer>(
      'SELECT data FROM pages WHERE thread = ? AND n BETWEEN ? AND ? ORDER BY n',
      thread,
      from,
      to,
    )
    .map((data) => unpack<Page>(data))

/** Tells whether a stored page names a record anywhere. */
export const pageMentions = (store: Store, thread: number, n: number, record: string): boolean =>
  decompress(store.value<Buffer>('SELECT data FROM pages WHERE thread = ? AND n = ?', thread, n)!).includes(
    `"record":${JSON.stringify(record)}`,
  )

/** Every page of a main thread has a sketch, except the last. */
export const readSketches = (store: Store, thread: number, from: number): Sketch[] =>
  store
    .column<Buffer>(
      'SELECT sketch FROM pages WHERE thread = ? AND n >= ? AND sketch IS NOT NULL ORDER BY n',
      thread,
      from,
    )
    .map((sketch) => unpack<Sketch>(sketch))

/** `state` is a `ThreadState` as JSON, or null for a thread that is replayed. Returns the thread's id. */
export function saveThread(
  store: Store,
  session: number,
  thread: Omit<StoredThread, 'id' | 'isReplayed'> & { state: string | null },
  pages: PackedPage[],
): number {
  const id = store.value<number>(
    `INSERT INTO threads VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
       last_page = excluded.last_page, calls = excluded.calls, info = excluded.info, state = excluded.state
     RETURNING id`,
    thread.file,
    thread.agent,
    session,
    thread.toolUse,
    thread.lastPage,
    thread.calls,
    JSON.stringify(thread.info),
    thread.state,
  )!
  for (const { n, outline, data } of pages) {
    store.run(
      'INSERT OR REPLACE INTO pages (thread, n, outline, data) VALUES (?, ?, ?, ?)',
      id,
      n,
      JSON.stringify(outline),
      data ?? null,
    )
  }
  return id
}

/** The outline of every page of a session, with the agent whose thread it is on. */
export const outlinesOf = (store: Store, session: number): { agent: string; outline: Outline }[] =>
  store
    .tuples<[string, string]>(
      'SELECT agent, outline FROM threads JOIN pages ON thread = id WHERE session = +? ORDER BY id, n',
      session,
    )
    .map(([agent, outline]) => ({ agent, outline: fromJson<Outline>(outline) }))
