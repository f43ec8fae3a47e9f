import type { Finding, Unchecked } from '../../shared/findings.ts'
import type { FailureSighting, InstructionSighting } from '../../shared/loops.ts'
import type { Timeline } from '../analysis/timeline.ts'
import { isReason } from '../analysis/verdict.ts'
import type { Detector, Sighted } from './detector.ts'
import { failureSightings } from './failure-sightings.ts'
import { instructionSightings } from './instructions.ts'
import { DETECTORS } from './list.ts'
import { merged } from './merge.ts'

export interface Review {
  findings: Finding[]
  unchecked: Unchecked[]
  failures: Sighted<FailureSighting>[]
  instructions: Sighted<InstructionSighting>[]
}

/** A move that would not count even alone is dropped, so that a finding with a move always asks for one. */
const withoutIdleMove = (finding: Finding): Finding =>
  isReason(finding) ? finding : { ...finding, move: undefined }

function orNone<What>(look: () => What[]): What[] {
  try {
    return look()
  } catch {
    return []
  }
}

/** Runs every detector. One that throws costs only its own findings. */
export function review(timeline: Timeline, detectors: Detector[] = DETECTORS): Review {
  const findings: Finding[] = []
  const unchecked: Unchecked[] = []
  for (const detector of detectors) {
    try {
      const found = detector.detect(timeline, findings)
      if (typeof found === 'string') unchecked.push({ kind: detector.kind, why: found })
      else findings.push(...found.map(withoutIdleMove))
    } catch {
      unchecked.push({ kind: detector.kind, why: 'failed' })
    }
  }
  return {
    findings: merged(findings),
    unchecked,
    failures: orNone(() => failureSightings(timeline)),
    instructions: orNone(() => instructionSightings(timeline)),
  }
}
