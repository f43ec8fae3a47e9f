import type { Prevention } from '../lessons.ts'

/** One error in one project. All the errors of one checker are one group. */
export interface FailureGroup {
  signature: string
  project: string
  projectName: string
  /** What to call it: the latest message, or the signature where the messages differ. */
  heading: string
  times: number
  sessionCount: number
  first: number
  last: number
  costUsd: number
  routine: boolean
  /** This is null when nothing is known that would prevent the failure. */
  prevention: Prevention | null
}

/** The head of a ranked list. */
export interface Ranking<Group> {
  groups: Group[]
  /** How many groups were left out. */
  more: number
  /** The first and the last day that the counts cover. It is null when there is no history. */
  period: { since: string; until: string } | null
}

/** A screen lists only this many of the sessions in which something occurred. */
export const SHOWN_OCCURRENCES = 20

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
  /** The error as it was last printed, and what printed it. */
  line: string
  tool: string
  command: string
  /** What came before a success, the last time that there was one. */
  fix: { command: string; files: string[]; time: number; sessionId: string; record: string } | null
  /** It was fixed, and then happened in another session. */
  cameBack: boolean
  sessionCount: number
  /** One for each session, the latest first. */
  occurrences: Occurrence[]
}

export interface SlashCommand {
  name: string
  /** Where to save `text`: in the project, or in the home folder when the request was made in several projects. */
  path: string
  text: string
}

/** A rule or a request that the user typed in several sessions. */
export interface InstructionGroup {
  key: string
  said: string
  /** Other ways in which it was put. */
  alsoSaid: string[]
  /** A request has one, and a rule has none. */
  slashCommand: SlashCommand | null
  times: number
  sessionCount: number
  first: number
  last: number
  occurrences: Occurrence[]
}
