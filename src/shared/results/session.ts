import type { Finding, FindingKind, Unchecked } from '../findings.ts'

export interface Limits {
  window: number
  basis: 'transcript' | 'assumed' | 'override'
  /** Null when the client does not compact ahead of the window. */
  compactAt: number | null
  compactAssumed: boolean
}

export type ShownFinding = Finding & { key: string; costUsd: number; dismissed: boolean }

export interface Checks {
  passed: FindingKind[]
  unchecked: Unchecked[]
}
