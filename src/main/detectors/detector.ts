import type { Finding, FindingKind, Unchecked } from '../../shared/findings.ts'
import type { Timeline } from '../analysis/timeline.ts'

/** A pure function of a main thread: up to a page before and a page after the one that is being reviewed. */
export interface Detector {
  kind: FindingKind
  detect(timeline: Timeline): Finding[] | Unchecked['why']
}
