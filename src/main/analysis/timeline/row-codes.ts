import type { ContentKind } from '../../../shared/content.ts'
import { ROW_CODES } from '../../../shared/results/conversation.ts'
import type { Item } from './timeline.ts'

/** A smaller note would only clutter the conversation. */
const QUIET_BELOW_TOKENS = 500
/** Notes of these kinds are part of the work. The others are listings and reminders, however large they are. */
const WORK: ContentKind[] = ['prompts', 'files', 'commands', 'search']

/** Says whether an item is the output of a command that the user ran with `!`. */
export const isShellOutput = (item: Item): boolean =>
  item.kind === 'note' && /^bash-std(?:out|err)$/.test(item.origin)

/** Returns the letter that stands for an item in the conversation's outline. */
export function rowCodeOf(item: Item): string {
  if (item.kind === 'reply' && !item.text.trim()) return ROW_CODES.quiet
  if (item.kind === 'prompt' || item.kind === 'reply') return ROW_CODES[item.kind]
  if (item.kind === 'tool') return item.result?.failure ? ROW_CODES.failure : ROW_CODES.tool
  if (item.kind === 'thinking') return item.text ? ROW_CODES.other : ROW_CODES.quiet
  if (item.kind !== 'note' || isShellOutput(item)) return ROW_CODES.other
  return WORK.includes(item.content) && item.tokens >= QUIET_BELOW_TOKENS ? ROW_CODES.other : ROW_CODES.quiet
}
