import { estimated } from '../../shared/content.ts'
import { findingKey, type Charge, type VerdictPoint } from '../../shared/findings.ts'
import { judgementBehind } from '../../shared/opinion.ts'
import type { ShownFinding } from '../../shared/results/session.ts'
import { standing } from '../advice/verdict/dismissal.ts'
import { lastReview } from '../store/derived/books.ts'
import type { SessionRef } from '../store/derived/sessions.ts'
import { dismissalsOf } from '../store/dismissals.ts'
import { opinionOf } from '../store/opinions.ts'
import { remembered } from './remembered.ts'
import type { Scope } from './scope.ts'
import { storedFindings } from './stored-findings.ts'

/** The points of the verdict come first. Loops that ended well come last. */
const rank = (finding: ShownFinding): number =>
  finding.planned ? 0 : finding.outcome === 'recovered' ? 2 : 1

const isSavedBy = (points: VerdictPoint[], charge: Charge): boolean =>
  charge.kind !== 'start-up' &&
  points.some(
    ({ call, until }) =>
      call < charge.until && charge.from < until && (charge.kind !== 'carried' || charge.arrived < call),
  )

/**
 * Returns a session's own findings, costliest first. Dismissed ones are included, but not those that depended on
 * them.
 */
export const findingsOf = (scope: Scope, session: SessionRef): ShownFinding[] =>
  remembered(scope, ['findings', session.key], () => readFindings(scope, session))

function readFindings(scope: Scope, session: SessionRef): ShownFinding[] {
  const { store } = scope
  const dismissed = dismissalsOf(store, session.id)
  const judgements = opinionOf(store, session.id)?.judgements ?? []
  const points = new Map(lastReview(store, session.key).points.map((point) => [point.finding, point]))
  const besides = new Map(
    store
      .tuples<[string, number, number]>(
        'SELECT finding, total(usd), total(tokens) FROM books WHERE session = ? AND NOT planned GROUP BY finding',
        session.key,
      )
      .map(([key, usd, tokens]) => [key, { usd, tokens }]),
  )
  const findings = storedFindings(scope, session.key, [...points.keys(), ...dismissed])
  return [
    ...standing(findings, dismissed),
    ...findings.filter((finding) => dismissed.has(findingKey(finding))),
  ]
    .map((finding): ShownFinding => {
      const key = findingKey(finding)
      const [point, rest] = [points.get(key), besides.get(key)]
      return {
        ...finding,
        waste: undefined,
        // The plan sees the whole session, so its figures replace those of the detector.
        move:
          finding.move && point ? { ...finding.move, until: point.until, shed: point.shed } : finding.move,
        key,
        planned: point !== undefined,
        partlySaved: finding.waste?.some((charge) => isSavedBy([...points.values()], charge)) ?? false,
        savedUsd: point?.savedUsd ?? 0,
        costUsd: (point?.savedUsd ?? 0) + (rest?.usd ?? 0),
        costTokens: estimated((point?.savedTokens ?? 0) + (rest?.tokens ?? 0)),
        dismissed: dismissed.has(key),
        judgement: judgementBehind(finding, judgements),
      }
    })
    .sort(
      (a, b) =>
        rank(a) - rank(b) ||
        b.costUsd - a.costUsd ||
        b.costTokens - a.costTokens ||
        a.call - b.call ||
        (a.key < b.key ? -1 : 1),
    )
}
