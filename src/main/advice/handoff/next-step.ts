/** Says how the last turn ended. What is left to do is for Claude's own last message to say, which is quoted. */
import { asks } from './closing-question.ts'
import type { Exchange } from './conversation.ts'

const CLOSING_CHARS = 2000
/** With these words near the end of a reply, Claude says that something is still running. */
const WAITS =
  /\b(?:waiting (?:on|for)(?! you)|in the background|(?:still|is|are) running|standing by|watching|I['’]ll (?:report|let you know|notify|update you|check back))\b|기다리|대기|待って|待機|等待/i

export interface NextStep {
  kind: 'approve' | 'unanswered' | 'unfinished' | 'stopped' | 'escaped' | 'answer' | 'fix' | 'goOn'
  /** Claude spoke of work in the background, which will report to nobody. */
  waits?: boolean
}

interface Situation {
  /** The last turn ended on a plan that was not accepted. */
  hasDraft: boolean
  /** A test, build or lint run fails. Another command may fail as expected, which Claude's reply then explains. */
  isFailing: boolean
}

export function nextStep({ ending, closing }: Exchange, { hasDraft, isFailing }: Situation): NextStep {
  if (hasDraft) return { kind: 'approve' }
  if (ending !== 'closed') return { kind: ending }
  const end = closing!.text().slice(-CLOSING_CHARS)
  const kind = asks(end) ? 'answer' : isFailing ? 'fix' : 'goOn'
  return { kind, waits: WAITS.test(end.slice(-CLOSING_CHARS / 4)) }
}
