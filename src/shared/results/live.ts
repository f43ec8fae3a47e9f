/** What to do now, in a running session. */
export interface Advice {
  kind: string
  /** `act` is drawn in red. */
  urgency: 'act' | 'soon'
  /** Lines to type into Claude Code, in order. */
  commands: string[]
  /** The handoff is the first step. */
  handoff: boolean
}

export interface LiveSession {
  id: string
  title: string
  projectName: string
  branch: string
  model: string
  started: number
  lastActive: number
  context: number
  window: number
  /** Where auto-compaction strikes; the window when the client does not compact ahead of it. */
  limit: number
  limitAssumed: boolean
  /** Recent growth, and how many calls are left at that rate (null when it does not grow). */
  growthPerCall: number
  callsLeft: number | null
  advice: Advice | null
}

export interface Handoff {
  running: boolean
  /** Built from the transcript alone. */
  plan: string
  /** For a running session: asks Claude to write PLAN.md itself. */
  prompt: string | null
  /** `/rename`, `/clear` and the line to restart with. */
  steps: string[]
  /** The session's directory exists here, so the plan can be saved into it. */
  canSave: boolean
}

/** A desktop notification. */
export interface Notice {
  sessionId: string
  title: string
  body: string
}
