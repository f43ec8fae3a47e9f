/** Names the next step when the transcript states one. Otherwise the handoff says nothing of it. */
import type { Exchange } from './conversation.ts'
import { questionIn, stepIn, waitIn, waits } from './open-ends.ts'

export interface NextStep {
  kind:
    | 'approve'
    | 'unanswered'
    | 'unfinished'
    | 'stopped'
    | 'late'
    | 'fix'
    | 'answer'
    | 'decide'
    | 'named'
    | 'todo'
    | 'waits'
  /** The words from the transcript that state it. */
  said: string
}

interface Situation {
  /** The last turn ended on a plan that was not accepted. */
  hasDraft: boolean
  /** A test, build or lint run that fails. Another command may fail as expected, which Claude's reply then explains. */
  failingCheck?: string
  todo?: string
}

export function nextSteps(last: Exchange, { hasDraft, failingCheck, todo }: Situation): NextStep[] {
  const { ending, prompt, closing, afterword, interim, dialog, late } = last
  if (hasDraft) return [{ kind: 'approve', said: '' }]
  const step = (kind: NextStep['kind'], said?: string): NextStep[] => (said ? [{ kind, said }] : [])
  const lastWords = (afterword ?? closing ?? interim.at(-1))?.text() ?? ''
  const isOutdated = late.some(({ kind }) => (kind === 'result' ? waits(lastWords) : lastWords))
  const news: NextStep[] = isOutdated ? [{ kind: 'late', said: '' }] : []
  const fix = step('fix', failingCheck)
  if (ending !== 'closed' && ending !== 'escaped')
    return [...news, { kind: ending, said: prompt.text() }, ...(fix.length ? fix : step('todo', todo))]
  const replies = [afterword, closing].flatMap((reply) => reply?.text() ?? [])
  const stated = [
    ...step('answer', replies.map(questionIn).find(Boolean)),
    ...step('decide', dialog && questionIn(dialog.text())),
    ...step('named', replies.map(stepIn).find(Boolean)),
    ...step('todo', todo),
  ]
  return [...(news.length ? news : step('waits', waitIn(lastWords))), ...fix, ...stated.slice(0, 1)]
}
