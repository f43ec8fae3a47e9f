/**
 * The authors are split into fixed groups. Each group's written conversations were modelled on its authors' sessions,
 * so they are held out together with those sessions.
 */
import { hashOf } from '../src/main/prompts/grams.ts'
import type { Session } from './corpus.ts'
import GROUPS from './groups.json' with { type: 'json' }
import { readConversations, type Written } from './written.ts'

export interface Group {
  /** No signal or threshold may be chosen by looking at this group. */
  isSetAside: boolean
  sessions: Session[]
  conversations: Written[]
}

/** An author who is not listed gets a group by their name. */
function groupOf({ author }: Session): number {
  const listed = GROUPS.findIndex(({ authors }) => authors.includes(author))
  return listed >= 0 ? listed : (hashOf(author) >>> 0) % GROUPS.length
}

export const splitByAuthor = (sessions: Session[]): Group[] =>
  GROUPS.map(({ isSetAside }, at) => ({
    isSetAside,
    sessions: sessions.filter((session) => groupOf(session) === at),
    conversations: readConversations(at + 1),
  }))
