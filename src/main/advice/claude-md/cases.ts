/** The cases of one failure, and how to weigh and quote them. */
import type { FailureObservation } from '../../../shared/loops.ts'

export interface Case {
  what: FailureObservation
  time: number
  sessionId: string
  project: string
  /** The folder in which its session started. */
  started: string
}

const LONGEST_QUOTE = 130

export const sessionsOf = (cases: Pick<Case, 'sessionId'>[]): number =>
  new Set(cases.map(({ sessionId }) => sessionId)).size

/** Groups the cases by `keyOf`, and puts the group that reached the most sessions first. */
export const byReach = <Each extends Pick<Case, 'sessionId'>>(
  cases: Each[],
  keyOf: (each: Each) => unknown,
): [Each, ...Each[]][] =>
  ([...Map.groupBy(cases, (each) => JSON.stringify(keyOf(each))).values()] as [Each, ...Each[]][]).sort(
    (a, b) => sessionsOf(b) - sessionsOf(a) || b.length - a.length,
  )

/** Returns the longest part of a message that names no path, line, time or id, so that Claude will know it next time. */
export function quotable(message: string): string {
  const [longest = ''] = message
    .replace(/ \(line \d+\)| (?:at|on) line \d+/g, '')
    .split(/(?:\s(?:from|in|at|for|to))?\s*['"`(]?<(?:path|time|id|branch)>\S*/)
    .map((part) => part.replace(/\([^)]*$/, '').replace(/^[\s:;,.)\]×]+|[\s:;,.[]+$/g, ''))
    .sort((a, b) => b.length - a.length)
  if (longest.length <= LONGEST_QUOTE && !longest.endsWith('…')) return longest
  return /^.{20,}?(?=[.;] )|^.*(?= )/.exec(longest.slice(0, LONGEST_QUOTE))?.[0] ?? ''
}

const LEAST_IN_ONE_SESSION = 3

export const keepsComing = (cases: Case[]): boolean =>
  sessionsOf(cases) > 1 || cases.length >= LEAST_IN_ONE_SESSION

export const isHalf = (some: Case[], all: Case[]): boolean => some.length * 2 >= all.length
