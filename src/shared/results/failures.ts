/** One normalised error, over all sessions. */
export interface FailureGroup {
  signature: string
  times: number
  sessionCount: number
  first: number
  last: number
  costUsd: number
  routine: boolean
}

export interface Occurrence {
  sessionId: string
  title: string
  projectName: string
  record: string
  time: number
  times: number
}

export interface FailureDetail {
  signature: string
  /** As last printed, and by what. */
  line: string
  tool: string
  command: string
  /** What preceded success the last time there was one. */
  fix: { command: string; files: string[]; time: number; sessionId: string; record: string } | null
  /** It was got past, and then showed up in another session. */
  cameBack: boolean
  /** A session each, latest first. */
  occurrences: Occurrence[]
}

export interface InstructionGroup {
  key: string
  said: string
  times: number
  sessionCount: number
  last: number
  occurrences: Occurrence[]
}
