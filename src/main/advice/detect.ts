import type { Finding, Unchecked } from '../../shared/findings.ts'
import type { FailureObservation, InstructionObservation } from '../../shared/loops.ts'
import type { Timeline } from '../analysis/timeline/timeline.ts'
import { instructionObservations } from './claude-md/instructions.ts'
import type { Detector, Observed } from '../analysis/findings/detector.ts'
import { failureObservations } from './claude-md/failures.ts'
import { DETECTORS, momentsOf } from '../detectors/list.ts'
import { merged } from './merge.ts'

export interface Detection {
  findings: Finding[]
  moments: Finding[]
  unchecked: Unchecked[]
  failures: Observed<FailureObservation>[]
  instructions: Observed<InstructionObservation>[]
}

function orNone<What>(look: () => What[]): What[] {
  try {
    return look()
  } catch {
    return []
  }
}

/** Runs every detector. If one throws, only its own findings are lost. Given `records`, it describes only their failures. */
export function detect(
  timeline: Timeline,
  detectors: Detector[] = DETECTORS,
  records?: Set<string>,
): Detection {
  const findings: Finding[] = []
  const unchecked: Unchecked[] = []
  for (const detector of detectors) {
    try {
      const found = detector.detect(timeline, findings)
      if (typeof found === 'string') unchecked.push({ kind: detector.kind, why: found })
      else findings.push(...found)
    } catch {
      unchecked.push({ kind: detector.kind, why: 'failed' })
    }
  }
  return {
    findings: merged(findings),
    moments: orNone(() => momentsOf(timeline)),
    unchecked,
    failures: orNone(() => failureObservations(timeline, records)),
    instructions: orNone(() => instructionObservations(timeline)),
  }
}
