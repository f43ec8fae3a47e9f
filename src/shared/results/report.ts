import type { FindingKind, Verdict } from '../findings.ts'
import type { FailureGroup } from './failures.ts'
import type { SessionRow } from './sessions.ts'
import type { Usage, UsageRow } from './usage.ts'

export const REPORT_FORMATS = ['md', 'html', 'csv', 'json'] as const
export type ReportFormat = (typeof REPORT_FORMATS)[number]

export interface Totals extends Usage {
  sessions: number
}

export interface ReportDay {
  date: string
  /** `gap` is a day of which no history is known, and is no zero. */
  state: 'known' | 'gap' | 'future'
  usage: Usage | null
}

/** A week's numbers against the week before. */
export interface WeekFigures {
  week: string
  previousWeek: string
  nextWeek: string | null
  /** It is not over, so `before` covers the same days and hours only. */
  partial: boolean
  days: ReportDay[]
  totals: Totals
  /** Null when history does not cover that time. */
  before: Totals | null
}

export interface ContextHealth {
  sessions: number
  medianPeak: number
  highestPeak: number
  autoCompactions: number
  manualCompactions: number
  /** Of sessions: those with a point in the week where a move was due. */
  flaggedShare: number
  avoidableUsd: number
  avoidableShare: number
}

export interface ReportSession {
  id: string
  project: string
  started: number
  peak: number
  costUsd: number
  verdict: Verdict
  /** With details only. */
  title?: string
}

export interface ReportFailure {
  state: 'new' | 'recurring' | 'gone'
  tool: string
  times: number
  sessions: number
  /** With details only. */
  line?: string
  command?: string
}

export interface Habit {
  kind: FindingKind
  sessions: number
  /** Of the week's sessions. */
  share: number
  costUsd: number
}

export interface Reconciliation {
  /** Lines that carry usage, and the calls that they come to. */
  usageLines: number
  calls: number
  duplicatesMerged: number
  kinds: {
    kind: 'main' | 'subagent' | 'advisor' | 'compaction'
    calls: number
    tokens: number
    costUsd: number
  }[]
  /** Calls of old clients whose output count is a lower bound. */
  floorCalls: number
  unpricedTokens: number
  /** What Claude Code's own totals hold beyond the recorded calls, in the sessions that have such a total. */
  client: { sessions: number; tokens: number; costUsd: number }
  /** Over all history, since a skipped line has no time. */
  linesRead: number
  skippedLines: number
  pricesDate: string
}

export interface WeekReport extends WeekFigures {
  timeZone: string
  project: string | null
  details: boolean
  models: UsageRow[]
  projects: UsageRow[]
  /** By day, project and model. */
  cells: ({ day: string; project: string; model: string } & Usage)[]
  health: ContextHealth
  healthBefore: ContextHealth | null
  sessions: ReportSession[]
  failures: ReportFailure[]
  failureCounts: Record<ReportFailure['state'], number>
  habit: Habit | null
  /** Last week's habit, and its share of sessions now. */
  lastHabit: (Habit & { shareNow: number }) | null
  rateLimits: number[]
  reconciliation: Reconciliation
}

export interface Overview {
  figures: WeekFigures
  /** The week of the latest call, when that is before this one. */
  lastActiveWeek: string | null
  /** The last four weeks in which anything happened. */
  days: ReportDay[]
  /** `recent` says that a list covers those days, and not all history. */
  toClear: { recent: boolean; rows: SessionRow[] }
  failures: { recent: boolean; groups: FailureGroup[] }
}

export interface Download {
  name: string
  mediaType: string
  text: string
}
