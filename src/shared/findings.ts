import type { Estimated, Measured } from './content.ts'
import type { LoopFacts } from './loops.ts'

/** What makes a moment a natural break in the work. */
export type BreakKind = 'commit' | 'green-tests'

/** What each kind of finding knows, for its words in `text/findings/`. */
export interface FindingFacts extends LoopFacts {
  'task-switch': { said: string; score: number }
  'possible-task-switch': { said: string; score: number }

  /** `largest` is the path or command of the largest output, and empty for an image. */
  'unused-output': { outputs: number; tokens: Estimated; largest: string }
  /** `path` is the file whose copies weigh most. */
  'stale-copies': { copies: number; tokens: Estimated; path: string }
  'wide-scan': { said: string; files: number; unused: number; tokens: Estimated }
  'tool-output': { tokens: Estimated; share: number; calls: number }
  'plan-on-exploration': { tokens: Estimated; calls: number }

  'repeated-constraint': { said: string; times: number; acrossCompaction: boolean }
  /** `tokens` came after it. */
  'buried-constraint': { said: string; tokens: Estimated }
  'undone-edit': { path: string; times: number }
  'abandoned-approach': { edits: number; files: number; tokens: Estimated; command: string }

  'mid-task-compaction': { files: number; red: boolean; earlier?: { turn: number; after: BreakKind } }
  'rapid-compactions': { compactions: number; calls: number }
  'loop-through-compaction': { before: number; after: number }

  'slow-replies': { fromMs: number; toMs: number; fromContext: Measured; toContext: Measured }
  'cache-rewrite': { pauses: number; switches: number; tokens: Estimated }
  'long-claude-md': { path: string; lines: number; tokens: Estimated }
  'memory-over-limit': { path: string; lines: number; bytes: number }
  'unused-mcp': { servers: string[]; tokens: Estimated }
}

export type FindingKind = keyof FindingFacts

/** Tokens that were paid for in vain, by the price that they were paid at. */
export interface Waste {
  read: Estimated
  write: Estimated
  output: Estimated
}

/** What the user should have typed, and what would have followed. */
export interface Move {
  kind: 'clear' | 'compact'
  /** Where: the record, its turn and time, and the first call that would have been smaller. */
  record: string
  turn: number
  time: number
  call: number
  /** It falls inside a turn, where the user would have had to interrupt. */
  midTurn: boolean
  /** The first call that would have been no smaller: the next compaction, or the end. */
  until: number
  /** What each call in between would not have sent, net of what would have been read again. */
  shed: Estimated
  /** What starting again would have written to the cache. */
  restart: Estimated
  /** For /compact: what the summarising call would have read and written. */
  summary?: { read: Estimated; output: Estimated }
  /** How many calls in between wrote the whole context to the cache, and so paid the write price for `shed`. */
  coldCalls: number
  hourlyCache: boolean
  model: string
}

interface Common {
  /** The evidence. A finding is known by its kind and its first record. */
  records: string[]
  /** The turn and time of the first record, and the calls that first sent the first and the last. */
  turn: number
  time: number
  call: number
  lastCall: number
  waste: Waste
  /** For loops: `recovered` when Claude soon got past it, `open` when nothing shows that it ended. */
  outcome?: 'recovered' | 'ended' | 'open'
  /** Only a finding with a move bears on the verdict. */
  move?: Move
  /** Signs with the same cause, which were merged into this finding. */
  also?: FindingKind[]
}

export type Finding<Kind extends FindingKind = FindingKind> = {
  [K in Kind]: Common & { kind: K; facts: FindingFacts[K] }
}[Kind]

export const findingKey = (finding: Pick<Finding, 'kind' | 'records'>): string =>
  `${finding.kind}:${finding.records[0]}`

/** A sign that could not be looked for. */
export interface Unchecked {
  kind: FindingKind
  why: 'not-recorded' | 'too-short' | 'failed'
}

export type VerdictKind = 'clear' | 'compact' | 'fine'

/** One place where a move was due. Savings are on top of those of earlier points. */
export interface VerdictPoint extends Move {
  /** The finding behind it, and its key. */
  reason: FindingKind
  finding: string
  savedTokens: Estimated
  savedUsd: number
}

export interface Verdict {
  kind: VerdictKind
  /** The record of the leading point; null when the session is fine. */
  record: string | null
  /** The point that matters most. */
  lead: VerdictPoint | null
  /** All points, in the order of the session. */
  points: VerdictPoint[]
  savedTokens: Estimated
  savedUsd: number
}
