import type { Finding, Unchecked } from '../../../shared/findings.ts'
import type { Checks } from '../../../shared/results/session.ts'
import { MAIN } from '../../analysis/timeline/routing.ts'
import { DETECTORS } from '../../detectors/list.ts'
import { fromJson } from '../../store/codec.ts'
import type { SessionRef } from '../../store/derived/sessions.ts'
import type { Scope } from '../scope.ts'

/** Says which of the signs that a session does not have were looked for, and which could not be. */
export function checksOf({ store }: Scope, session: SessionRef, findings: Finding[]): Checks {
  const pages = store
    .column<string>(
      `SELECT coalesce(list, '[]') FROM threads t JOIN pages ON thread = t.id
       LEFT JOIN unchecked_lists l ON l.id = unchecked WHERE session = ? AND agent = ?`,
      session.key,
      MAIN,
    )
    .map((unchecked) => fromJson<Unchecked[]>(unchecked))
  const checks: Checks = { passed: [], unchecked: [] }
  for (const { kind } of DETECTORS) {
    if (findings.some((finding) => finding.kind === kind || finding.also?.includes(kind))) continue
    const excuses = pages.flat().filter((excuse) => excuse.kind === kind)
    const excuse =
      excuses.find(({ why }) => why === 'failed') ??
      (excuses.length === pages.length ? excuses[0] : undefined)
    if (excuse || !pages.length) checks.unchecked.push(excuse ?? { kind, why: 'too-short' })
    else checks.passed.push(kind)
  }
  return checks
}
