import type { Finding } from '../../shared/findings.ts'
import type { Sign } from '../analysis/findings/detector.ts'
import { SIGNS } from '../detectors/list.ts'

/** Counts the merges that may lie between a sign and the finding that is finally shown. */
const depthOf = ({ mergesInto }: Sign): number =>
  mergesInto ? 1 + Math.max(...mergesInto.causes.map((cause) => depthOf(SIGNS[cause]))) : 0

/** An effect must be merged into its cause before that cause is merged into another. */
const EFFECTS_FIRST = Object.values(SIGNS).sort((a, b) => depthOf(b) - depthOf(a))

/** Merges each effect into its cause. The cause keeps its own waste, since both count the same tokens. */
export function merged(findings: Finding[]): Finding[] {
  if (findings.length < 2) return findings
  let kept = findings
  for (const { kind, mergesInto } of EFFECTS_FIRST) {
    if (!mergesInto) continue
    const { causes, when } = mergesInto
    for (const effect of kept.filter((finding) => finding.kind === kind)) {
      const cause = kept.find((finding) => causes.includes(finding.kind) && when(effect, finding))
      if (!cause) continue
      const also = [...new Set([...(cause.also ?? []), kind, ...(effect.also ?? [])])]
      const both = { ...cause, also }
      kept = kept.flatMap((finding) => (finding === effect ? [] : finding === cause ? both : finding))
    }
  }
  return kept
}
