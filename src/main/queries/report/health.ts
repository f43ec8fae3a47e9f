import { estimated } from '../../../shared/content.ts'
import { verdictOf, type Verdict } from '../../../shared/findings.ts'
import type { ContextHealth } from '../../../shared/results/report.ts'
import { fromJson } from '../../store/codec.ts'
import { peakWithin } from '../../store/derived/bills.ts'
import { IN_SLICE, sliceValues } from '../observed.ts'
import { findingCosts, type FindingCost } from '../savings.ts'
import type { Scope } from '../scope.ts'
import { usageIn, type Slice } from '../slice.ts'

/** A session that was worked in, with only the part of each figure that falls in that time. */
export interface ActiveSession {
  key: number
  id: string
  project: string
  title: string
  titleIsPrompt: boolean
  started: number
  costUsd: number
  peak: number
  verdict: Verdict
  costs: FindingCost[]
}

const FINE = verdictOf([])

/** Cuts a verdict down to the points that fall in a span or save something in it, each with that part of its saving. */
function partOf({ points }: Verdict, costs: FindingCost[]): Verdict {
  return verdictOf(
    points.flatMap((point) => {
      const part = costs.find(({ finding, planned }) => planned && finding === point.finding)
      return part ? { ...point, savedUsd: part.usd, savedTokens: estimated(part.tokens) } : []
    }),
  )
}

interface Stored extends Omit<ActiveSession, 'titleIsPrompt' | 'verdict' | 'costs'> {
  ended: number
  isPrompt: number
  verdict: string | null
}

export function activeSessions(scope: Scope, slice: Slice): ActiveSession[] {
  const { store } = scope
  const { where, values } = usageIn(slice)
  const costsOf = Map.groupBy(findingCosts(scope, slice), ({ sessionId }) => sessionId)
  return store
    .all<Stored>(
      `SELECT key, id, project, title, title_is_prompt AS isPrompt, started, ended, peak, costUsd, verdict_detail AS verdict
       FROM (SELECT session, total(cost) AS costUsd FROM shown_usage WHERE ${where} GROUP BY +session)
       CROSS JOIN shown_sessions ON id = session WHERE calls > 0`,
      ...values,
    )
    .map(({ key, id, project, title, isPrompt, started, ended, peak, costUsd, verdict }) => {
      const costs = costsOf.get(id) ?? []
      const isInside = started >= slice.span.from && ended < slice.span.to
      return {
        key,
        id,
        project,
        title,
        titleIsPrompt: isPrompt === 1,
        started,
        costUsd,
        peak: isInside ? peak : peakWithin(store, key, slice.span),
        verdict: verdict && costs.length ? partOf(fromJson<Verdict>(verdict), costs) : FINE,
        costs,
      }
    })
}

export function contextHealth(
  { store }: Scope,
  slice: Slice,
  sessions: ActiveSession[],
  costUsd: number,
): ContextHealth {
  const peaks = sessions.map(({ peak }) => peak).sort((a, b) => a - b)
  const compactions = new Map(
    store.tuples<[string, number]>(
      `SELECT key, count(*) FROM shown_observations WHERE type = 'compaction' AND ${IN_SLICE} GROUP BY key`,
      sliceValues(slice),
    ),
  )
  const avoidableUsd = sessions.reduce((sum, session) => sum + session.verdict.savedUsd, 0)
  const middle = (peaks.length - 1) / 2
  return {
    sessions: sessions.length,
    medianPeak: peaks.length && Math.round((peaks[Math.floor(middle)]! + peaks[Math.ceil(middle)]!) / 2),
    highestPeak: peaks.at(-1) ?? 0,
    autoCompactions: compactions.get('auto') ?? 0,
    manualCompactions: compactions.get('manual') ?? 0,
    flaggedShare: sessions.length && sessions.filter(({ verdict }) => verdict.lead).length / sessions.length,
    avoidableUsd,
    avoidableShare: costUsd && avoidableUsd / costUsd,
  }
}
