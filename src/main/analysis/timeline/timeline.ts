/**
 * A thread (the main conversation, or one subagent) as analysis sees it: API calls, and the items that
 * they sent. It holds sizes and short excerpts; the full text stays in the archive, at `Item.source`.
 *
 * A thread is cut into pages so that a live session, or one of 2 GB, costs only its last few.
 */
import type {
  ContentKind,
  Estimated,
  Halt,
  Measured,
  PromptRoute,
  Stack,
  Todo,
  ToolGroup,
  Trigger,
} from '../../../shared/content.ts'
import type { Rule } from '../../prompts/rules.ts'
import type { Diagnosis } from '../../tool-output/diagnosis.ts'
import type { BrokenRule } from '../../../shared/lessons.ts'
import type { Loaded } from '../../transcript/entry.ts'

export interface Call {
  /** Counted from 0 over the whole thread. */
  n: number
  messageId: string
  record: string
  time: number
  /** The latest prompt, counted from 1. */
  turn: number
  model: string
  context: Measured
  output: Measured
  cacheWrite: Measured
  cacheRead: Measured
  /** Its cache writes last an hour, not five minutes. */
  hourlyCache: boolean
  /** From the last thing sent to the first line of the answer; 0 when unknown. */
  waitMs: number
  stack: Stack
  /** Why the context is much smaller than at the call before. */
  drop?: 'compaction' | 'rewind' | 'model-switch' | 'unexplained'
  /** The call ran in fast mode, or only in the US. Both change its price. */
  fast?: true
  us?: true
  asked1m?: true
  /** The auto-compact window that the client last announced. */
  compactWindow?: number
  consultedAdvisor?: true
}

/** A part of a line in the archive: byte offset, byte length, and which of the line's parts. */
export type Source = [offset: number, length: number, part: number]

interface Common {
  /** Counted from 0 over the whole thread. */
  n: number
  record: string
  source: Source
  time: number
  turn: number
  /** The first call that sent it. A reply of call 7 is first sent by call 8, which may not exist yet. */
  call: number
  content: ContentKind
  /** The item's share of the measured growth. Until the next call is measured, it is a guess from the item's length. */
  tokens: Estimated
  /** An excerpt of the item. For a tool call, it is the path, command, pattern or address. */
  text: string
}

/** Where a prompt lies, for a finding that points at one which is no longer in view. */
export interface PromptPlace extends Pick<Common, 'record' | 'turn' | 'time' | 'call'> {
  /** It says that a fault is still there, so a fix had failed before it. */
  persists?: true
}

/** Chances from 0 to 1. `prompts/thresholds.ts` says from where each one counts. */
export interface PromptScores {
  /** `correction`: the prompt says that Claude's last attempt was wrong. `loop`: it continues a fix-it loop. */
  correction: number
  loop: number
  /** The prompt does not need the conversation so far. Only `newTask` also looks at the turns that followed. */
  newTask: number
  newTaskWhenTyped: number
  /** The prompt asks for a piece of work in its own words. An answer or a correction depends on an earlier prompt. */
  request: number
}

export interface PromptItem extends Common {
  kind: 'prompt'
  route: PromptRoute
  /** The length of the whole prompt, of which `text` has the start and the end. */
  length: number
  parent: string
  branch: string
  /** The record of the prompt before it. */
  follows?: string
  scores: PromptScores
  /** The standing rules that it lays down. */
  rules?: Rule[]
  /** The earlier prompts that complained of the same thing as this one, oldest first. */
  complaints?: PromptPlace[]
}

export interface ToolItem extends Common {
  kind: 'tool'
  id: string
  name: string
  group: ToolGroup
  path?: string
  range?: string
  /** Checksums of the text replaced and of its replacement. */
  edits?: [before: number, after: number][]
  /** The comments with which the edit turned a linter's rule off. */
  silences?: string
  todos?: Todo[]
  /** Its command has a `git commit` step. The result says whether that made a commit. */
  commits?: true
  unsandboxed?: true
  /** The folder in which the shell stood before the command. */
  cwd?: string
  /** The result is absent while the tool runs. */
  result?: ToolOutcome
}

/** Marks a run as part of a failure loop. The counts cover the whole loop up to that run. */
export interface LoopMark {
  /** The loop's first failed result, which may no longer be in view. */
  start: Pick<Common, 'record' | 'turn' | 'time' | 'call'>
  /** The records of the runs that failed before it was known to be a loop. */
  earlier: string[]
  times: number
  tries: number
}

export interface ToolOutcome extends Diagnosis {
  loop?: LoopMark
  /** The linters' rules that a failed command named. */
  broke?: BrokenRule[]
  record: string
  source: Source
  time: number
  halt?: Halt
  images?: number
  agentId?: string
}

export interface CompactionItem extends Common {
  kind: 'compaction'
  trigger: Trigger
  before: Measured
  /** The tool calls whose results a microcompaction emptied. */
  clearedTools: string[]
}

export interface NoteItem extends Common {
  kind: 'note'
  /** The attachment's type, such as `instructions`, `nested_memory` or `file`. Its path is in `text`. */
  origin: string
  lines: number
  bytes: number
  loaded?: Loaded[]
}

export type Item =
  | PromptItem
  | ToolItem
  | CompactionItem
  | NoteItem
  /** A built-in slash command or `!`. `text` has its arguments. */
  | (Common & { kind: 'command'; name: string })
  /** The user went back: items from `from` up to here left the context. */
  | (Common & { kind: 'rewind'; from: number })
  /** `endsTurn`: the API said that Claude had finished. Older clients do not record that. */
  | (Common & { kind: 'reply'; endsTurn?: true })
  | (Common & { kind: 'thinking' | 'summary' | 'image' | 'interrupt' | 'error' })

export interface Page {
  n: number
  calls: Call[]
  items: Item[]
}

/** What holds for the thread as a whole. */
export interface ThreadInfo {
  /** The client that wrote the latest call. */
  version: string
  /** A script ran the session, so nobody was there to type /clear. */
  headless: boolean
  /** The size of the start-up context, which /clear would bring back. */
  startup: number
  /** MCP servers on offer, with the tokens of their schemas where the transcript has them. */
  mcpServers: Record<string, number>
}

/** Consecutive pages, joined. `calls[0].n` and `items[0].n` need not be 0. */
export interface Timeline extends ThreadInfo {
  calls: Call[]
  items: Item[]
}

export const joinPages = (pages: Page[], info: ThreadInfo): Timeline => ({
  ...info,
  // `concat` is ten times as fast as `flatMap` here.
  calls: ([] as Call[]).concat(...pages.map((page) => page.calls)),
  items: ([] as Item[]).concat(...pages.map((page) => page.items)),
})

export const callAt = ({ calls }: Pick<Timeline, 'calls'>, n: number): Call | undefined =>
  calls[n - (calls[0]?.n ?? 0)]

export const itemAt = ({ items }: Pick<Timeline, 'items'>, n: number): Item | undefined =>
  items[n - (items[0]?.n ?? 0)]

/** The number that the next call will have. */
export const nextCall = ({ calls }: Pick<Timeline, 'calls'>): number => (calls.at(-1)?.n ?? -1) + 1

export const isFullCompaction = (
  item: Item,
): item is CompactionItem & { trigger: Exclude<Trigger, 'micro'> } =>
  item.kind === 'compaction' && item.trigger !== 'micro'

export const recordsOf = (item: Item): string[] =>
  item.kind === 'tool' && item.result ? [item.record, item.result.record] : [item.record]

/** The user sent it between turns, so it can start a task. A message that is typed while a tool runs only steers one. */
export const isTyped = ({ route }: Pick<PromptItem, 'route'>): boolean =>
  route === 'typed' || route === 'command'

/** A command's template, an accepted plan and a subagent's brief are not the user's own words. */
export const isUsersOwn = ({ route }: PromptItem): boolean =>
  route === 'typed' || route === 'queued' || route === 'refusal'

export const tokensOf = (items: Item[]): number => items.reduce((sum, item) => sum + item.tokens, 0)

export const noScores = (): PromptScores => ({
  correction: 0,
  loop: 0,
  newTask: 0,
  newTaskWhenTyped: 0,
  request: 0,
})
