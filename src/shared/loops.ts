import type { BrokenRule, CheckCommand, Late, Lesson } from './lessons.ts'

export interface LoopFacts {
  'failure-loop': { line: string; command: string; times: number }
  'fix-it-loop': { times: number; said: string }
}

/** One failed tool call, for grouping across sessions. */
export interface FailureObservation {
  /** The signature is equal for the same error. All the errors of one checker have one signature. */
  signature: string
  /** The main diagnostic as it was printed. */
  line: string
  /** That line without its place, paths and times, but with its numbers. It is empty when the output names no problem. */
  message: string
  tool: string
  command: string
  record: string
  /** Claude makes and corrects such a mistake by itself, for example when it edits a file before reading it. */
  routine: boolean
  /** The files that were edited between the error and the next success of the same command. */
  files: string[]
  /** The folder in which the command ran, or the file that the tool was given. */
  place?: string
  checker?: string
  /** The checker stopped a commit or a push, or found errors in work that Claude had handed over unchecked. */
  late?: Late
  /** Claude said that the checker's errors were there before its change. */
  isOld?: true
  broke?: BrokenRule[]
  /** The names of the rules in `broke`, and the message, that went away when the code was changed. */
  mended?: string[]
  /** The command with which Claude then had a tool correct the code. */
  fixer?: CheckCommand
  lesson?: Lesson
}

/** One rule or request from the user, for finding those that are repeated across sessions. */
export interface InstructionObservation {
  /** A rule's key is equal for the same rule in other words. A request's key is `ask:` followed by its terms. */
  key: string
  said: string
  record: string
}
