import { SLOT_MS } from '../../../shared/calendar.ts'
import { ownPriceOf, priceOf } from '../../../shared/models.ts'
import type { WeekReport } from '../../../shared/results/report.ts'
import { UNKNOWN_KEY } from '../../../shared/results/usage.ts'
import { nameProjects } from '../../analysis/project.ts'
import { lockoutSummary } from '../limits/summary.ts'
import { findProject } from '../projects.ts'
import { rateLimitHits, reconcile } from '../reconciliation.ts'
import type { Scope } from '../scope.ts'
import { usageIn, type Slice } from '../slice.ts'
import { sumBy, SUMS, usageBy, usageOf } from '../usage.ts'
import { fromJson } from '../../store/codec.ts'
import { standardTariff } from '../../store/derived/rates.ts'
import { weekFailures } from './failures.ts'
import { spanBefore, weekFigures } from './figures.ts'
import { changesOf, habitsOf, type SessionNames } from './habits.ts'
import { activeSessions, contextHealth } from './health.ts'
import { shareableNames } from './shareable-names.ts'
import { commitsIn, trendOf } from './trend.ts'

export interface ReportRequest {
  /** The default is the current week. */
  week?: string
  project?: string
  /** Adds titles, error text, commands and paths. */
  details?: boolean
}

/** Breaks the week down by day, project and model, and also by project alone. */
function breakDown(
  scope: Scope,
  slice: Slice,
): { cells: WeekReport['cells']; byProject: Map<string, number[]> } {
  const { where, values } = usageIn(slice)
  const rows = scope.store.tuples<[number, string, string, ...number[]]>(
    `SELECT slot, coalesce((SELECT nullif(project, '') FROM shown_sessions WHERE id = session), '${UNKNOWN_KEY}'), model, ${SUMS}
     FROM shown_usage WHERE ${where} GROUP BY 1, 2, 3`,
    ...values,
  )
  const dayOf = (slot: number): string => scope.calendar.dayOf(slot * SLOT_MS)
  const sums = sumBy(rows, 3, ([slot, project, model]) => JSON.stringify([dayOf(slot), project, model]))
  const cells = [...sums.keys()].sort().map((key) => {
    const [day, project, model] = fromJson<[string, string, string]>(key)
    return { day, project, model, commits: 0, ...usageOf(sums.get(key)!) }
  })
  for (const { time, project } of commitsIn(scope, slice)) {
    const own = cells.filter((cell) => cell.project === (project || UNKNOWN_KEY))
    const day = scope.calendar.dayOf(time)
    const cell = own.find((each) => each.day === day) ?? own[0]
    if (cell) cell.commits++
  }
  return { cells, byProject: sumBy(rows, 3, ([, project]) => project) }
}

/** The screen and every export are made from this one result. Without `details` it holds no transcript text. */
export function weekReport(scope: Scope, request: ReportRequest, now = Date.now()): WeekReport {
  const { details = false, week = scope.calendar.weekOf(now) } = request
  const project = request.project ? findProject(scope, request.project) : undefined
  const figures = weekFigures(scope, week, project, now)
  const slice = { span: scope.calendar.week(week), project }
  const sameDaysBefore = { span: spanBefore(scope, slice.span, now), project }
  const lastWeek = { span: scope.calendar.week(figures.previousWeek), project }

  const { cells, byProject } = breakDown(scope, slice)
  const names = (details ? nameProjects : shareableNames)([
    ...new Set([...byProject.keys(), project ?? UNKNOWN_KEY]),
  ])
  const nameOf = (key: string): string => names.get(key) ?? UNKNOWN_KEY
  const projects = Array.from(byProject, ([key, sums]): WeekReport['projects'][number] => ({
    key: details ? key : nameOf(key),
    label: nameOf(key),
    commits: cells.reduce((sum, cell) => sum + (cell.project === key ? cell.commits : 0), 0),
    ...usageOf(sums),
  }))

  const sessions = activeSessions(scope, slice)
  const namesOf: SessionNames = ({ project, title, titleIsPrompt }) => ({
    project: nameOf(project),
    ...(details && { title, titleIsPrompt }),
  })
  const changes = changesOf(scope, sessions, figures.totals.costUsd, namesOf)
  const trend = trendOf(scope, week, project)
  const models = usageBy(scope, 'model', slice).rows
  const { weekStartDay, weekStartHour, prices } = scope.settings
  return {
    ...figures,
    timeZone: scope.timeZone,
    weekStartDay,
    weekStartHour,
    project: project === undefined ? null : nameOf(project),
    details,
    demo: scope.demo,
    ownPrices: models.some(({ key }) => ownPriceOf(key, prices)),
    priceOverrides: models.flatMap(({ key }) => {
      const price = ownPriceOf(key, prices) && priceOf(standardTariff(key), prices)
      return price ? { model: key, ...price } : []
    }),
    models,
    projects: projects.sort((a, b) => b.costUsd - a.costUsd || b.tokens - a.tokens),
    cells: cells.map((cell) => ({ ...cell, project: nameOf(cell.project) })),
    health: contextHealth(scope, slice, sessions, figures.totals.costUsd),
    healthBefore:
      figures.before &&
      contextHealth(scope, sameDaysBefore, activeSessions(scope, sameDaysBefore), figures.before.costUsd),
    sessions: sessions
      .filter(({ verdict }) => verdict.lead)
      .sort((a, b) => b.verdict.savedUsd - a.verdict.savedUsd || b.costUsd - a.costUsd)
      .slice(0, 3)
      .map((session) => {
        const { id, started, peak, costUsd, verdict } = session
        return { id, ...namesOf(session), started, peak, costUsd, verdict }
      }),
    ...weekFailures(scope, slice, lastWeek.span, sessions.length > 0, details),
    changes,
    trend: trend.weeks,
    habits: habitsOf(trend.costs, trend.weeks, changes),
    lockouts: lockoutSummary(scope, slice),
    rateLimits: rateLimitHits(scope, slice),
    reconciliation: reconcile(scope, slice),
  }
}
