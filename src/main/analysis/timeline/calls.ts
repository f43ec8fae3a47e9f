import { modelId } from '../../../shared/models.ts'
import type { Entry, Response } from '../../transcript/entry.ts'
import type { Call } from './timeline.ts'

/** How far a thread has come before a call. */
interface Before {
  calls: number
  turns: number
  lastTime: number
  compactWindow?: number
}

export const measuredIn = ({
  context,
  usage,
}: Response): Pick<Call, 'context' | 'output' | 'cacheWrite' | 'cacheRead' | 'hourlyCache'> => ({
  context,
  output: usage.output,
  cacheWrite: usage.write5m + usage.write1h,
  cacheRead: usage.read,
  hourlyCache: usage.write1h > usage.write5m,
})

/** Makes a thread's next call, whose stack is still empty. It has every field, as a tool item does. */
export const callOf = (entry: Entry, response: Response, messageId: string, before: Before): Call => ({
  n: before.calls,
  messageId,
  record: entry.uuid,
  time: entry.time || before.lastTime,
  turn: before.turns,
  model: modelId(response.model),
  ...measuredIn(response),
  waitMs: entry.time && before.lastTime ? Math.max(0, entry.time - before.lastTime) : 0,
  stack: [],
  drop: undefined,
  fast: response.usage.fast || undefined,
  us: response.usage.us || undefined,
  asked1m: response.asked1m || undefined,
  consultedAdvisor: response.advisors.length > 0 || undefined,
  compactWindow: before.compactWindow || undefined,
})
