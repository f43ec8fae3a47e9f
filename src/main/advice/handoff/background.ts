/** Reads the notices with which background tasks, subagents and teammates wake Claude after it has ended its turn. */
import type { Item } from '../../analysis/timeline/timeline.ts'
import { isCommit, isEdit } from '../turn-role.ts'
import { waitIn } from './open-ends.ts'
import { textOf, type Sources } from './sources.ts'

/** A longer reply to a notice is a report of its own. */
const AFTERWORD_CHARS = 600
const OPENING_CHARS = 160
/** With these words Claude says that a notice brought nothing new. */
const DISMISSES =
  /\b(?:already|earlier|stale|leftover|(?:old|previous) \w+|we (?:just )?(?:killed|stopped)|no action|nothing (?:new|to act)|shut down|(?:that|this)(?: was|['’]s| is) (?:just|only))\b|이미|이전|すでに|既に|先ほど|先の|古い|已[經经]/i
/** Teammates say when they fall idle or shut down. */
const HOUSEKEEPING = /"type": ?"(?:idle|shutdown|teammate_terminated)/
const TOLD = ['summary', 'result', 'event', 'output-file'].map(
  (tag) => new RegExp(`<${tag}>([^]*?)(?:</${tag}>|$)`),
)

export const isNotice = (item: Item): boolean =>
  item.kind === 'note' && /(?:notification|message)$/.test(item.origin)

/** Returns what a notice says, without its ids and tags. It is empty when the notice holds no news. */
export function newsIn(notice: Item, sources: Sources): string {
  const text = textOf(notice, sources)
  if (HOUSEKEEPING.test(text)) return ''
  const told = TOLD.flatMap((field) => field.exec(text)?.[1]!.trim() ?? [])
  return told.join('\n') || text.replace(/^<[^>]*>|<\/[^>]*>\s*$/g, '').trim()
}

/**
 * Finds the reply that says what came of a turn. That is its last one, unless a notice woke Claude after its report and
 * it then changed nothing. Of those later replies, the last is kept as an afterword if it may hold news.
 */
export function outcomeOf(items: Item[], last: Item, sources: Sources): { outcome: Item; afterword?: Item } {
  const events = items.filter((item) => item.kind === 'reply' || item.kind === 'tool' || isNotice(item))
  let [outcome, afterword]: [Item, Item?] = [last]
  for (let at = events.indexOf(last) - 1; at >= 0; at--) {
    const event = events[at]!
    if (event.kind === 'tool' && (isEdit(event) || isCommit(event))) break
    if (event.kind !== 'reply' || !isNotice(events[at + 1]!)) continue
    const [report, later] = [textOf(event, sources), textOf(outcome, sources)]
    const dismisses = DISMISSES.test(later.slice(0, OPENING_CHARS))
    // After "I'll report when it ends", the later reply is the report.
    if (later.length > AFTERWORD_CHARS || waitIn(report) || !(dismisses || later.length < report.length))
      break
    if (!dismisses || /[?？]\s*$/.test(later)) afterword ??= outcome
    outcome = event
  }
  return { outcome, afterword }
}
