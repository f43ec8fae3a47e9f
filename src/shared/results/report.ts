import type { FindingKind, Verdict, VerdictPoint } from '../findings.ts'
import type { HabitKind } from '../habits.ts'
import type { Price } from '../models.ts'
import type { FailureGroup, Ranking } from './failures.ts'
import type { LockoutSummary } from './limits.ts'
import type { SessionRow } from './sessions.ts'
import type { Usage, UsageRow } from './usage.ts'

export const REPORT_FORMATS = ['md', 'html', 'csv', 'json'] as const
export type ReportFormat = (typeof REPORT_FORMATS)[number]
export const MEDIA_TYPES: Record<ReportFormat, string> = {
  md: 'text/markdown',
  html: 'text/html',
  csv: 'text/csv',
  json: 'application/json',
}

export interface Totals extends Usage {
  sessions: number
}

export interface ReportDay {
  date: string
  /** A `gap` is a day of which no history is known. It must not be shown as zero. */
  state: 'known' | 'gap' | 'future'
  usage: Usage | null
}

/** A week's numbers against the week before. */
export interface WeekFigures {
  week: string
  previousWeek: string
  nextWeek: string | null
  /** The week is not over, so `before` covers only the same days and hours. */
  partial: boolean
  days: ReportDay[]
  totals: Totals
  /** This is null when the history does not cover that time. */
  before: Totals | null
}

export interface ContextHealth {
  sessions: number
  medianPeak: number
  highestPeak: number
  autoCompactions: number
  manualCompactions: number
  /** The share of sessions that have a point of their verdict in this week. */
  flaggedShare: number
  avoidableUsd: number
  avoidableShare: number
}

export interface SessionTitle {
  /** The title is present only in a report with details. */
  title?: string
  /** The title is the user's first prompt, which no export shows. */
  titleIsPrompt?: boolean
}

export interface ReportSession extends SessionTitle {
  id: string
  project: string
  started: number
  peak: number
  costUsd: number
  verdict: Verdict
}

export interface ReportFailure {
  state: 'new' | 'recurring' | 'gone'
  tool: string
  times: number
  sessions: number
  /** These two are present only in a report with details. */
  line?: string
  command?: string
}

/** One thing to do differently, with what it would have saved in the week. */
export interface Change {
  habit: HabitKind
  /** The sum of the week's parts of the habit's findings. `plannedUsd` is the part that is in verdicts. */
  savedUsd: number
  plannedUsd: number
  times: number
  sessions: number
  costliest: SessionTitle & {
    sessionId: string
    project: string
    finding: string
    kind: FindingKind
    costUsd: number
    point: VerdictPoint | null
    /** The finding's numbers, without its text. They are given only when it is no point of the verdict. */
    figures: Record<string, number> | null
  }
}

export interface HabitWeek {
  costUsd: number
  sessions: number
}

export interface Habit {
  habit: HabitKind
  /** One entry for each week of the report's `trend`. */
  weeks: HabitWeek[]
  direction: 'better' | 'worse' | 'unclear' | 'too-few'
}

export interface TrendWeek {
  week: string
  costUsd: number
  sessions: number
  avoidableUsd: number
  commits: number
  /** The pull requests that were first linked in this week. */
  pullRequests: number
}

export interface Reconciliation {
  /** The number of lines that carry usage. Several lines can describe one call. */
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
  /** These counts cover all history, because a skipped line has no time. */
  linesRead: number
  skippedLines: number
  pricesDate: string
}

export interface WeekReport extends WeekFigures {
  /** The sessions are the demo's made-up ones. */
  demo: boolean
  /** The user set the price of a model that was used in this week. */
  ownPrices: boolean
  priceOverrides: (Price & { model: string })[]
  /** It is empty for the system's zone, except in a JSON export. */
  timeZone: string
  weekStartDay: number
  weekStartHour: number
  project: string | null
  details: boolean
  models: UsageRow[]
  projects: (UsageRow & { commits: number })[]
  /** By day, project and model. A day's commits in a project are counted on its first row. */
  cells: ({ day: string; project: string; model: string; commits: number } & Usage)[]
  health: ContextHealth
  healthBefore: ContextHealth | null
  sessions: ReportSession[]
  failures: ReportFailure[]
  failureCounts: Record<ReportFailure['state'], number>
  changes: Change[]
  /** Up to eight weeks, which end with this one. */
  trend: TrendWeek[]
  habits: Habit[]
  lockouts: LockoutSummary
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
  failures: Ranking<FailureGroup>
}

export interface Download {
  name: string
  mediaType: string
  text: string
}
