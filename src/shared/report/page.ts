/** The report in words, once, for the screen, Markdown and HTML to lay out. */
import { formatsFor, type Formats, type Language } from '../format.ts'
import type { ContextHealth, WeekReport } from '../results/report.ts'
import { UNKNOWN_KEY, type UsageRow } from '../results/usage.ts'
import { FINDING_TEXT } from '../text/findings/index.ts'
import { REPORT_TEXT } from '../text/report.ts'
import { TERMS } from '../text/terms.ts'
import { costText, figuresOf, isGap, type Figure } from './figures.ts'
import { reconciliationRows, type ReconciliationRow } from './reconciliation.ts'

const MOST_ROWS = 6

export interface Breakdown {
  title: string
  head: string[]
  /** `key` is absent on the row that sums the rest. */
  rows: { key?: string; cells: string[]; share: number }[]
}

export interface ReportPage {
  language: Language
  title: string
  period: string
  summary: string
  /** Nothing was used, so only the summary, the figures and the days apply. */
  empty: boolean
  figures: Figure[]
  days: { label: string; tokens: string; cost: string; height: number; gap: boolean }[]
  models: Breakdown
  projects: Breakdown
  health: { title: string; head: string[]; rows: string[][] }
  sessions: { id: string; name: string; facts: string; sentence: string; act: boolean }[]
  failureSummary: string
  failures: { state: string; what: string; spread: string }[]
  habit: { name: string; text: string; last: string }
  rateLimits: string[]
  reconciliation: ReconciliationRow[]
  footnote: string
}

/** Applied to every name and text that comes from a transcript. */
type Quote = (text: string) => string

function summaryOf(report: WeekReport, format: Formats): string {
  const words = REPORT_TEXT[format.language]
  const { totals, before, health, partial } = report
  if (!totals.calls) return isGap(report) ? words.gap : words.idle
  const change = before?.costUsd ? totals.costUsd / before.costUsd - 1 : 0
  const trend =
    Math.abs(change) < 0.005
      ? '.'
      : (change > 0 ? words.more : words.less)(format.percent(Math.abs(change)), partial)
  const saving = health.avoidableUsd
    ? words.avoidable(format.usdEstimate(health.avoidableUsd), format.percent(health.avoidableShare))
    : ''
  return [
    words.summary(totals.sessions, format.tokens(totals.tokens), format.usd(totals.costUsd)) + trend,
    health.flaggedShare ? saving : words.nothingAvoidable,
    totals.unpricedTokens && TERMS[format.language].partialNote(format.tokens(totals.unpricedTokens)),
  ]
    .filter(Boolean)
    .join(' ')
}

function breakdown(title: string, rows: UsageRow[], total: number, format: Formats, quote: Quote): Breakdown {
  const terms = TERMS[format.language]
  const row = (name: string, of: UsageRow[], key?: string): Breakdown['rows'][number] => {
    const sum = (field: 'tokens' | 'costUsd' | 'unpricedTokens'): number =>
      of.reduce((all, each) => all + each[field], 0)
    const share = total && sum('costUsd') / total
    const cost = costText({ costUsd: sum('costUsd'), unpricedTokens: sum('unpricedTokens') }, format)
    return { key, share, cells: [name, format.tokens(sum('tokens')), cost, format.percent(share)] }
  }
  const rest = rows.length > MOST_ROWS ? rows.slice(MOST_ROWS - 1) : []
  const named = rows
    .slice(0, rows.length - rest.length)
    .map((each) => row(each.key === UNKNOWN_KEY ? terms.unknown : quote(each.label), [each], each.key))
  return {
    title,
    head: [title, terms.tokens, terms.cost, terms.share],
    rows: rest.length ? [...named, row(REPORT_TEXT[format.language].others(rest.length), rest)] : named,
  }
}

function healthTable({ health, healthBefore }: WeekReport, format: Formats): ReportPage['health'] {
  const words = REPORT_TEXT[format.language]
  const automatic = ({ autoCompactions: auto, manualCompactions: manual }: ContextHealth): string =>
    auto + manual ? `${format.percent(auto / (auto + manual))} (${words.autoOf(auto, auto + manual)})` : '–'
  const row = (label: string, text: (of: ContextHealth) => string): string[] => [
    label,
    text(health),
    healthBefore?.sessions ? text(healthBefore) : '–',
  ]
  return {
    title: words.health,
    head: [words.health, words.thisWeek, words.weekBefore],
    rows: [
      row(words.medianPeak, (of) => format.tokens(of.medianPeak)),
      row(words.highestPeak, (of) => format.tokens(of.highestPeak)),
      row(words.autoShare, automatic),
      row(words.flaggedShare, (of) => format.percent(of.flaggedShare)),
      row(
        words.avoidableShare,
        (of) => `${of.avoidableShare >= 0.005 ? '~' : ''}${format.percent(of.avoidableShare)}`,
      ),
    ],
  }
}

function habitOf({ habit, lastHabit }: WeekReport, format: Formats): ReportPage['habit'] {
  const words = REPORT_TEXT[format.language]
  const { kinds } = FINDING_TEXT[format.language]
  let last = ''
  if (lastHabit) {
    const [then, now] = [format.percent(lastHabit.share), format.percent(lastHabit.shareNow)]
    const trend = then === now ? 'same' : lastHabit.shareNow < lastHabit.share ? 'better' : 'worse'
    last = words.lastHabit(kinds[lastHabit.kind].name, then, now) + words.trends[trend]
  }
  if (!habit) return { name: '', text: words.noHabit, last }
  const { name, remedy } = kinds[habit.kind]
  return {
    name,
    text: `${words.habitSeen(habit.sessions, format.usdEstimate(habit.costUsd))} ${remedy}`,
    last,
  }
}

export function reportPage(report: WeekReport, language: Language, quote: Quote = String): ReportPage {
  const format = formatsFor(language, report.timeZone)
  const [terms, words] = [TERMS[language], REPORT_TEXT[language]]
  const { days, totals, failureCounts: counts } = report
  const tallest = Math.max(1, ...days.map(({ usage }) => usage?.tokens ?? 0))
  const dates = `${format.fullDay(days[0]!.date)} – ${format.fullDay(days.at(-1)!.date)}`
  return {
    language,
    title: words.title(report.week),
    period: [dates, report.project && quote(report.project), report.partial && words.inProgress]
      .filter(Boolean)
      .join(' · '),
    summary: summaryOf(report, format),
    empty: totals.calls === 0,
    figures: figuresOf(report, format),
    days: days.map(({ date, state, usage }) => ({
      label: `${format.weekday(date)} ${Number(date.slice(8))}`,
      tokens: usage ? format.tokens(usage.tokens) : state === 'gap' ? words.noHistory : '',
      cost: usage ? costText(usage, format) : '',
      height: (usage?.tokens ?? 0) / tallest,
      gap: state === 'gap',
    })),
    models: breakdown(words.models, report.models, totals.costUsd, format, quote),
    projects: breakdown(words.projects, report.projects, totals.costUsd, format, quote),
    health: healthTable(report, format),
    sessions: report.sessions.map(({ id, title, project, started, peak, costUsd, verdict }) => ({
      id,
      name: title ? quote(title) : `${terms.session} ${quote(id.slice(0, 8))}`,
      facts: [
        quote(project),
        format.dayTime(started),
        `${terms.peak} ${format.tokens(peak)}`,
        format.usd(costUsd),
      ].join(' · '),
      sentence: FINDING_TEXT[language].verdict(verdict, format),
      act: verdict.kind === 'clear',
    })),
    failureSummary: report.failures.length
      ? words.failureCounts(counts.new, counts.recurring, counts.gone)
      : words.noFailures,
    failures: report.failures.map(({ state, tool, line, times, sessions }) => ({
      state: words.states[state],
      what: line ? quote(line) : words.failureOf(quote(tool)),
      spread: words.failureSpread(times, sessions),
    })),
    habit: habitOf(report, format),
    rateLimits: report.rateLimits.map(format.dayTime),
    reconciliation: reconciliationRows(report.reconciliation, format),
    footnote: words.footnote(
      format.fullDay(report.reconciliation.pricesDate),
      report.timeZone || words.localZone,
    ),
  }
}
