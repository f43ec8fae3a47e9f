/** The parts of the report that say what to change, and whether a change has worked. */
import type { Formats } from '../format.ts'
import type { Change, Habit, TrendWeek, WeekReport } from '../results/report.ts'
import { causeOf } from '../text/causes.ts'
import { FINDING_TEXT } from '../text/findings/index.ts'
import { HABIT_TEXT } from '../text/habits.ts'
import { REPORT_TEXT } from '../text/report.ts'
import { TERMS } from '../text/terms.ts'

/** A smaller amount would be shown as less than a cent. */
const HALF_A_CENT = 0.005
const TITLE_CHARS = 60

export interface ChangeText {
  title: string
  saving: string
  seen: string
  /** The costliest case, with what is needed to open it. */
  costliest: { text: string; sessionId: string; finding: string }
  how: string
  copy: string
}

export interface WeekTable {
  head: string[]
  /** `level` runs from 0 to 1 within its row. `note` is the last column. */
  rows: {
    name: string
    cells: { text: string; level: number }[]
    note: string
    direction?: Habit['direction']
  }[]
}

export function changeText(change: Change, format: Formats, quote: (text: string) => string): ChangeText {
  const { language } = format
  const [words, findings] = [REPORT_TEXT[language], FINDING_TEXT[language]]
  const { change: title, how, copy } = HABIT_TEXT[language][change.habit]
  const { sessionId, project, finding, kind, costUsd, point, figures } = change.costliest
  const name = change.costliest.title
  const session = name
    ? `“${quote(name.length > TITLE_CHARS ? `${name.slice(0, TITLE_CHARS).toWellFormed().trim()}…` : name)}”`
    : `${TERMS[language].session} ${quote(sessionId.slice(0, 8))}`
  const where = `${session} (${quote(project)})`
  const what = point
    ? findings.point(point, format)
    : ((figures && causeOf(kind, figures, format)) ?? findings.kinds[kind].name)
  const text =
    change.times > 1 ? words.costliest(where, format.usdEstimate(costUsd), what) : `${where}. ${what}.`
  return {
    title,
    saving: format.usdEstimate(change.savedUsd),
    seen: words.seen(change.times, change.sessions),
    costliest: { text, sessionId, finding },
    how,
    copy,
  }
}

/** States how the changes' savings relate to the avoidable sum, when they hold more than the verdicts' points. */
export function changesNote({ changes, totals }: WeekReport, format: Formats): string {
  const words = REPORT_TEXT[format.language]
  if (!changes.length) return totals.calls ? words.noChanges : ''
  const besides = changes.reduce((sum, { savedUsd, plannedUsd }) => sum + savedUsd - plannedUsd, 0)
  return besides < HALF_A_CENT ? '' : words.besides(format.usdEstimate(besides))
}

export function weekTable({ trend, habits }: WeekReport, format: Formats): WeekTable {
  const [terms, words] = [TERMS[format.language], REPORT_TEXT[format.language]]
  const cellsOf = (amounts: number[], text: (amount: number) => string): WeekTable['rows'][number]['cells'] =>
    amounts.map((amount, at) => ({
      text: !trend[at]!.sessions ? '' : amount < HALF_A_CENT ? '–' : text(amount),
      level: amount && amount / Math.max(...amounts),
    }))
  const row = (
    name: string,
    field: Exclude<keyof TrendWeek, 'week'>,
    text: (amount: number) => string,
  ): WeekTable['rows'][number] => ({
    name,
    cells: cellsOf(
      trend.map((week) => week[field]),
      text,
    ),
    note: '',
  })
  return {
    head: [words.trend, ...trend.map(({ week }) => week.slice(5)), ''],
    rows: [
      row(terms.apiCost, 'costUsd', format.usd),
      row(terms.sessions, 'sessions', format.count),
      row(words.commits, 'commits', format.count),
      ...(trend.some(({ pullRequests }) => pullRequests)
        ? [row(words.pullRequests, 'pullRequests', format.count)]
        : []),
      row(words.avoidableRow, 'avoidableUsd', format.usdEstimate),
      ...habits.map(({ habit, weeks, direction }) => ({
        name: HABIT_TEXT[format.language][habit].name,
        cells: cellsOf(
          weeks.map(({ costUsd }) => costUsd),
          format.usdEstimate,
        ),
        note: words.directions[direction],
        direction,
      })),
    ],
  }
}
