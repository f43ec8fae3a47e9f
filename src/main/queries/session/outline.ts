import type { Chapter, ConversationOutline } from '../../../shared/results/conversation.ts'
import type { ThreadAddress } from '../../../shared/results/session.ts'
import type { Landmark } from '../../analysis/timeline/sketch.ts'
import { findingsOf } from '../findings.ts'
import type { Scope } from '../scope.ts'
import { findSession } from '../sessions.ts'
import { threadSketch } from './sketch.ts'

/** A commit ends a chapter only if the chapter has this many calls. */
const LEAST_CHAPTER_CALLS = 15

function chaptersOf(landmarks: Landmark[], switches: Set<string | undefined>): Chapter[] {
  const chapters: Chapter[] = []
  let due: Chapter['after'] | undefined = 'start'
  let since = 0
  let title = ''
  for (const item of landmarks) {
    if (item.kind === 'prompt') title = item.title
    if (item.kind === 'commit' && item.call - since >= LEAST_CHAPTER_CALLS) due ??= 'commit'
    const after =
      item.kind === 'compaction'
        ? 'compaction'
        : item.kind !== 'prompt'
          ? undefined
          : switches.has(item.record)
            ? 'task-switch'
            : due
    // A prompt straight after a compaction names that chapter, and starts no other.
    if (item.kind === 'prompt' && item.call === since && chapters.at(-1)?.after === 'compaction')
      chapters.at(-1)!.title = title
    else if (after) chapters.push({ item: item.n, turn: item.turn, title, after })
    if (after) [due, since] = [undefined, item.call]
  }
  return chapters.length > 1 ? chapters : []
}

export function conversationOutline(scope: Scope, address: ThreadAddress): ConversationOutline {
  const session = findSession(scope, address.id)
  const { rowCodes, landmarks } = threadSketch(scope.store, session, address.agent)
  const switches = findingsOf(scope, session).filter(
    ({ kind, dismissed }) => kind === 'task-switch' && !dismissed,
  )
  return {
    codes: rowCodes,
    chapters: chaptersOf(landmarks, new Set(switches.map(({ records }) => records[0]))),
  }
}
