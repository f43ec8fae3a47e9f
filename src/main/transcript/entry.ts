import type { ContentKind, Edit, Halt, PromptRoute, Todo, ToolGroup, Trigger } from '../../shared/content.ts'
import type { OverheadKind } from '../../shared/results/overhead.ts'

/** One transcript line. It has the same shape for every version of the client. */
export interface Entry {
  type: string
  known: boolean
  uuid: string
  parent: string
  /** The time is in milliseconds since 1970. It is 0 when the line has no valid time. */
  time: number
  cwd: string
  branch: string
  version: string
  sessionId: string
  sidechain: boolean
  agentId: string
  /** The session that made this line, when the line says so. A line that a fork copied names the original session. */
  madeIn: string
  /** The line that this one was copied from, when a fork says so. */
  copyOf: string
  /** A background session wrote the line. Such a session starts as a copy of another one. */
  background: boolean
  /** The first session of the client's process. It stays the same after /clear. */
  processSession: string
  headless: boolean
  parts: Part[]
  response?: Response
  bookkeeping?: Bookkeeping
  /** A subagent's line that a `progress` record carries, with the tool call that started the agent. */
  nested?: { entry: Entry; toolUseId: string }
}

export interface Usage {
  input: number
  output: number
  write5m: number
  write1h: number
  read: number
  webSearches: number
  fast: boolean
  us: boolean
}

export interface Response {
  id: string
  /** This is empty on a compaction call, because an earlier line names that model. */
  model: string
  usage: Usage
  /** The number of tokens that the model was sent. It is 0 when the provider reported none. */
  context: number
  /** The output count is a placeholder from the start of the stream. */
  outputIsFloor: boolean
  asked1m: boolean
  /** The ids are those of Anthropic's own API, so no gateway has changed them or estimated the usage. */
  direct?: boolean
  advisors: { model: string; usage: Usage }[]
}

export interface ToolUse {
  kind: 'tool-use'
  id: string
  name: string
  group: ToolGroup
  /** The path, command, pattern or address that the call is about. */
  target: string
  path: string
  /** The lines of the file that were read. It is empty when the whole file was read. */
  range: string
  edits: Edit[]
  todos: Todo[]
  /** Claude asked to run the command outside the client's sandbox. */
  unsandboxed: boolean
  input: Record<string, unknown>
  /** The approximate length of the input's JSON. */
  inputLength: number
}

export interface ToolResult {
  kind: 'tool-result'
  id: string
  text: string
  isError: boolean
  halt?: Halt
  agentId: string
  images: Image[]
}

export interface Image {
  kind: 'image'
  mediaType: string
  base64: string
}

/** Text that the client put into the context by itself. */
export interface Note {
  kind: 'note'
  content: ContentKind
  /** The type of the attachment, or the tag that the text came in. */
  source: string
  /** A path or a hook's name. */
  label: string
  text: string
  /** The MCP servers, skills or hook that the text is made of. */
  loaded?: Loaded[]
}

export interface Loaded {
  kind: OverheadKind
  name: string
  bytes: number
}

export type Part =
  | { kind: 'prompt'; route: PromptRoute; text: string }
  | { kind: 'command'; name: string; text: string }
  | { kind: 'reply'; text: string; endsTurn?: boolean }
  | { kind: 'thinking'; text: string; signatureLength: number }
  | { kind: 'summary'; text: string }
  | { kind: 'boundary'; trigger: Trigger; before: number; clearedTools: string[] }
  | { kind: 'interrupt' }
  | { kind: 'error'; text: string; rateLimit: boolean }
  | ToolUse
  | ToolResult
  | Image
  | Note

/** Records that the client keeps for itself. They are not part of the conversation. */
export type Bookkeeping =
  | { kind: 'title'; custom: boolean; text: string }
  | { kind: 'leaf-title'; leaf: string; text: string }
  | { kind: 'pull-request'; number: number; repository: string }
  | { kind: 'relocated'; cwd: string }
  | { kind: 'client-total'; costUsd: number; tokens: number }
  | { kind: 'compact-window'; tokens: number }
  | { kind: 'compaction-model'; model: string }
  | { kind: 'request-shape'; systemBytes: number; toolBytes: number; mcpBytes: Record<string, number> }
  | { kind: 'mcp-servers'; names: string[] }
  | { kind: 'agent'; agentType: string; description: string; toolUseId: string }
