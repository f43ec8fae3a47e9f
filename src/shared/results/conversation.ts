import type { ContentKind, Edit, Estimated, Halt, PromptRoute, Todo, ToolGroup, Trigger } from '../content.ts'

/** One letter an item, so that 50,000 of them travel as one short string. */
export const ROW_CODES = { prompt: 'p', reply: 'r', tool: 't', failure: 'f', other: 'o', quiet: '.' } as const

export interface Chapter {
  item: number
  turn: number
  title: string
  after: 'start' | 'task-switch' | 'commit' | 'compaction'
}

export interface ConversationOutline {
  /** Of `ROW_CODES`. Quiet items are reminders and sealed thinking, which are shown only when asked for. */
  codes: string
  chapters: Chapter[]
}

/** A long text is read in parts of this many characters. */
export const SLICE_CHARS = 30_000

/** The start of a text, and the length of all of it. */
export interface Clipped {
  text: string
  length: number
}

export interface ToolRow {
  name: string
  group: ToolGroup
  target: string
  path: string
  /** The input, for tools that have no view of their own. */
  fields: [name: string, value: string][]
  edits: Edit[]
  todos: Todo[]
  finished: boolean
  failure: string | null
  halt: Halt | null
}

export interface ConversationRow {
  item: number
  record: string
  kind:
    | 'prompt'
    | 'command'
    | 'reply'
    | 'thinking'
    | 'tool'
    | 'summary'
    | 'compaction'
    | 'rewind'
    | 'image'
    | 'interrupt'
    | 'error'
    | 'note'
  /** The call that wrote it, or that first sent it. */
  call: number
  turn: number
  time: number
  content: ContentKind
  tokens: Estimated
  abandoned: boolean
  /** For a tool, its output. */
  body: Clipped
  /** A command's name, or a note's origin and path. */
  label: string
  images: number
  route?: PromptRoute
  trigger?: Trigger
  tool?: ToolRow
}

export interface Place {
  item: number
  call: number
  turn: number
}

export type HitKind = 'prompt' | 'reply' | 'command' | 'path' | 'error'

export interface Hit {
  sessionId: string
  record: string
  snippet: string
  kind: HitKind
  agent: string
  time: number
  title: string
  projectName: string
}

export interface SearchResult {
  hits: Hit[]
  /** Pass as `before` for older hits; null when there are none. */
  next: number | null
}
