/**
 * Tells which reply a line belongs to, and gives each reply a key that all of its copies share.
 *
 * The key is normally the `message.id`. But some gateways give one id to many replies:
 *
 *     assistant  id "relay", context 25,000     the first reply
 *     user       a tool's result                its answer
 *     assistant  id "relay", context 25,000     still the first reply, because parallel tools interleave
 *     assistant  id "relay", context 30,000     another reply: it follows the answer and shows another context
 *
 * Such a reply's key also names its first line, which forks and resumed sessions keep when they copy it.
 * An id that looks random is believed until the same thread uses it for a second reply. A thread of one reply never
 * does, so that reply is compared with the other sessions' when it is counted.
 */
import type { Entry, Response } from '../../transcript/entry.ts'

interface OpenReply {
  /** It is empty for the main thread. */
  agent: string
  id: string
  /** The id may name other replies too, so the key has more than the id. */
  shared: boolean
  firstLine: string
  context: number
  answered: boolean
  /** `origin` is the first line of an earlier reply with the same id. `ordinal` counts such earlier replies. */
  origin?: string
  ordinal: number
}

/** The latest reply for each recent id. It is plain JSON, because it is saved in a checkpoint. */
export type OpenReplies = OpenReply[]

export interface Renaming {
  from: string
  to: string
}

interface ReplyKey {
  key: string
  /** The key that the reply gets if its id turns out to be shared. Only a thread's first reply has one. */
  spareKey?: string
  /** The reply before this one was known by its id alone, and needs a key of its own from now on. */
  renamed?: Renaming
}

/** Ten subagents can write into one file at a time. */
const MOST_OPEN = 16
const OWN_KEY = '#reply:'
const INLINE = 'inline'

export const messageIdOf = (key: string): string => key.split(OWN_KEY, 1)[0]!

/** A word, a counter or a time has too few different characters to be unique among all sessions. */
function looksRandom(id: string): boolean {
  const tail = id.replace(/^(?:[a-z]+[-_])+/i, '').replaceAll('-', '')
  if (tail.length < 16 || !/\d/.test(tail)) return false
  let different = ''
  for (const character of tail)
    if (!different.includes(character) && (different += character).length >= 7) return true
  return false
}

const agentOf = ({ sidechain, agentId }: Entry): string => (sidechain ? agentId || INLINE : '')

export function noteAnswer(open: OpenReplies, entry: Entry): void {
  if (entry.type !== 'user' || !entry.parts.length) return
  for (const reply of open) if (reply.agent === agentOf(entry)) reply.answered = true
}

/** The key that a reply gets if its id is shared. */
function ownKeyOf({ agent, id, firstLine, ordinal }: OpenReply): string {
  // A `progress` record repeats only some of a subagent's lines, so the first line is not the same in every copy.
  return `${id}${OWN_KEY}${agent && agent !== INLINE ? `${agent} ${ordinal}` : firstLine}`
}

const keysOf = (reply: OpenReply, open: OpenReplies): ReplyKey =>
  reply.shared
    ? { key: ownKeyOf(reply) }
    : { key: reply.id, spareKey: open.length === 1 ? ownKeyOf(reply) : undefined }

function beginReply(entry: Entry, { id, context }: Response, previous: OpenReply | undefined): OpenReply {
  const firstLine = entry.copyOf || entry.uuid || `${entry.time} ${context}`
  const origin = previous && (previous.origin ?? previous.firstLine)
  // A file that was rewritten is read again from its start.
  const ordinal = previous && origin !== firstLine ? previous.ordinal + 1 : 0
  const shared = !!previous || !looksRandom(id)
  return { agent: agentOf(entry), id, shared, firstLine, context, answered: false, origin, ordinal }
}

const placeOf = (open: OpenReplies, entry: Entry, id: string): number =>
  open.findLastIndex((reply) => reply.id === id && reply.agent === agentOf(entry))

const repeatsFirstLine = (entry: Entry, { firstLine }: OpenReply): boolean =>
  firstLine === (entry.copyOf || entry.uuid)

/** Says whether `keyOfReply` may read or clear the `answered` of a reply for this entry. */
export function dependsOnAnswers(open: OpenReplies, entry: Entry): boolean {
  const { response } = entry
  const previous = response && open[placeOf(open, entry, response.id)]
  return !!previous && (previous.context !== response.context || repeatsFirstLine(entry, previous))
}

export function keyOfReply(open: OpenReplies, entry: Entry, response: Response): ReplyKey {
  const { id, context } = response
  if (response.direct) return { key: id }
  const at = placeOf(open, entry, id)
  const previous = open[at]
  if (previous) {
    if (repeatsFirstLine(entry, previous)) previous.answered = false
    if (!previous.answered || !context || !previous.context || context === previous.context) {
      previous.context = context || previous.context
      return keysOf(previous, open)
    }
    open.splice(at, 1)
  }
  const reply = beginReply(entry, response, previous)
  if (open.push(reply) > MOST_OPEN) open.shift()
  const keys = keysOf(reply, open)
  if (previous?.shared === false) keys.renamed = { from: id, to: ownKeyOf(previous) }
  return keys
}
