import type { Finding, FindingKind, Unchecked } from '../../shared/findings.ts'
import type { Timeline } from '../analysis/timeline.ts'

/** A pure function of a main thread: up to a page before and a page after the one that is being reviewed. */
export interface Detector {
  kind: FindingKind
  /** `earlier` has what the detectors before it in the list found. */
  detect(timeline: Timeline, earlier?: readonly Finding[]): Finding[] | Unchecked['why']
}
