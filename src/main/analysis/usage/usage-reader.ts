/**
 * Collects the calls that were paid for from a file's entries. It does not need the conversation's text.
 *
 * Adding up the lines would count too much, because the client writes one reply as several lines, and each repeats
 * the usage. So lines with the same reply key are merged into one call, at their largest usage. Copies of a call in
 * other files are merged later, by `UsageWriter`.
 */
import type { Tariff } from '../../../shared/models.ts'
import type { Entry, Response, Usage } from '../../transcript/entry.ts'
import { name } from '../../transcript/fields.ts'
import { oneLine } from '../../text/excerpt.ts'
import type { Milestone } from './milestones.ts'
import { keyOfReply, noteAnswer, type OpenReplies, type Renaming } from './replies.ts'
import { tariffOf } from './tariff.ts'

/** A longer gap between two calls is a break, of which this much counts as work. */
const ACTIVE_GAP_MS = 5 * 60_000

export type CallKind = 'main' | 'subagent' | 'advisor' | 'compaction'

/** One session's record of an API call. The same call can have copies in several sessions. */
export interface CallCopy {
  /** The reply's key, which is its `message.id` unless a gateway gave that id to other replies too. */
  messageId: string
  kind: CallKind
  /** The session that made the call, according to this copy. It is empty when the copy does not say. */
  madeIn: string
  background: boolean
  time: number
  /** The time of its subagent's first call, which decides its branch. It is 0 for other calls. */
  began: number
  activeMs: number
  tariff: Tariff
  usage: Pick<Usage, 'input' | 'output' | 'write5m' | 'write1h' | 'read' | 'webSearches'>
  outputIsFloor: boolean
  /** How many lines repeated it. */
  lines: number
  /** It is a gateway's first reply in its thread, so its id may yet prove to be shared. It then gets this key. */
  spareKey?: string
}

export interface UsageState {
  cwd: string
  lastTime: number
  /** The time of the main thread's latest call. */
  lastCallTime: number
  /** The time of the file's first call. */
  firstTime?: number
  /** The latest milestones, so that a repetition is not noted again. */
  branch?: string
  pullRequest?: string
  compactionModel: string
  replies: OpenReplies
  clientTotal?: { costUsd: number; tokens: number }
}

export const tokensOf = ({ input, output, write5m, write1h, read }: CallCopy['usage']): number =>
  input + output + write5m + write1h + read

/** Output decides first: a proxy's first line can overestimate the input, but only the final usage has all the output. */
export const bySize = (a: CallCopy, b: CallCopy): number =>
  a.usage.output - b.usage.output || tokensOf(a.usage) - tokensOf(b.usage)

/** A copy keeps its original's context or its time. A record that was written with zeroes shows nothing. */
export const areTwoCalls = (a: CallCopy, b: CallCopy): boolean =>
  a.time !== b.time &&
  [a, b].every(({ usage, background }) => usage.output > 0 && !background) &&
  tokensOf(a.usage) - a.usage.output !== tokensOf(b.usage) - b.usage.output

/** Merges two records of one call. The result has the largest usage and the earliest time. */
export function mergeCopies(a: CallCopy, b: CallCopy): CallCopy {
  const gap = bySize(b, a)
  const larger = gap > 0 ? b : a
  const earlier = b.time && (b.time < a.time || !a.time) ? b : a
  return {
    messageId: larger.messageId,
    kind: a.kind === 'subagent' ? b.kind : a.kind,
    madeIn: a.madeIn || b.madeIn,
    background: a.background && b.background,
    time: earlier.time,
    began: a.kind === 'subagent' && b.kind === 'subagent' ? Math.max(a.began, b.began) : 0,
    activeMs: earlier.activeMs,
    tariff: larger.tariff,
    usage: larger.usage,
    outputIsFloor: gap ? larger.outputIsFloor : a.outputIsFloor || b.outputIsFloor,
    lines: a.lines + b.lines,
    spareKey: a.spareKey ?? b.spareKey,
  }
}

export class UsageReader {
  readonly state: UsageState
  readonly calls = new Map<string, CallCopy>()
  /** Calls that may have been saved earlier under a key that they no longer have. */
  readonly renamed: Renaming[] = []
  readonly rateLimits: { record: string; time: number; text: string }[] = []
  readonly milestones: (Milestone & { madeIn: string })[] = []
  readonly #kind: CallKind

  constructor(kind: CallKind, state?: UsageState) {
    this.#kind = kind
    this.state = state ?? { cwd: '', lastTime: 0, lastCallTime: 0, compactionModel: '', replies: [] }
  }

  add(entry: Entry): void {
    const { state } = this
    state.cwd ||= name(entry.cwd)
    if (entry.bookkeeping?.kind === 'compaction-model') state.compactionModel = entry.bookkeeping.model
    if (entry.bookkeeping?.kind === 'client-total') state.clientTotal = entry.bookkeeping
    if (entry.bookkeeping?.kind === 'pull-request') this.#addPullRequest(entry, entry.bookkeeping)
    if (entry.response) this.#addResponse(entry, entry.response)
    noteAnswer(state.replies, entry)
    if (entry.nested) this.add(entry.nested.entry)
    const [part] = entry.parts
    if (part?.kind === 'error' && part.rateLimit) {
      this.rateLimits.push({
        record: entry.uuid,
        time: entry.time || state.lastTime,
        text: oneLine(part.text, 160),
      })
    }
  }

  #addPullRequest(
    { time, madeIn }: Entry,
    { repository, number }: { repository: string; number: number },
  ): void {
    const { state } = this
    const name = `${repository}#${number}`
    if (!number || name === state.pullRequest) return
    state.pullRequest = name
    // The milestone must come after the call that opened the pull request, even if the timestamps say otherwise.
    this.milestones.push({ kind: 'pull-request', name, time: Math.max(time, state.lastTime + 1), madeIn })
  }

  #addBranch({ branch, madeIn }: Entry, kind: Milestone['kind'], time: number): void {
    // A fork's first call of its own is a milestone too, because the calls before it belong to its parent.
    const seen = `${madeIn} ${branch}`
    if (!branch || seen === this.state.branch) return
    this.state.branch = seen
    this.milestones.push({ kind, name: oneLine(branch, 200), time, madeIn })
  }

  #addResponse(entry: Entry, response: Response): void {
    const { state } = this
    const kind = this.#kind === 'main' && entry.sidechain ? 'subagent' : this.#kind
    const time = (state.lastTime = entry.time || state.lastTime)
    let activeMs = 0
    if (kind === 'main') {
      activeMs = state.lastCallTime ? Math.max(0, Math.min(time - state.lastCallTime, ACTIVE_GAP_MS)) : 0
      state.lastCallTime = time
      this.#addBranch(entry, 'branch', time)
    }
    state.firstTime ||= time
    if (this.#kind === 'subagent' && !state.branch) this.#addBranch(entry, 'subagent-branch', 0)
    const copy = (messageId: string, model: string, usage: Usage, context: number): CallCopy => ({
      messageId,
      kind,
      madeIn: entry.madeIn,
      background: entry.background,
      time,
      began: this.#kind === 'subagent' ? state.firstTime! : 0,
      activeMs,
      tariff: tariffOf(model, usage, context),
      usage,
      outputIsFloor: response.outputIsFloor,
      lines: 1,
      spareKey: undefined,
    })
    const { key, spareKey, renamed } = keyOfReply(state.replies, entry, response)
    if (renamed) this.#rename(renamed)
    const call = copy(
      key,
      response.model || state.compactionModel || 'unknown',
      response.usage,
      response.context,
    )
    if (spareKey && kind === 'main') call.spareKey = spareKey
    this.#keep(call)
    response.advisors.forEach(({ model, usage }, index) => {
      const advice = copy(`${key}#advisor${index}`, model, usage, tokensOf(usage) - usage.output)
      this.#keep({ ...advice, kind: 'advisor', activeMs: 0, outputIsFloor: false })
    })
  }

  #rename({ from, to }: Renaming): void {
    const call = this.calls.get(from)
    this.calls.delete(from)
    if (call) this.#keep({ ...call, messageId: to, spareKey: undefined })
    this.renamed.push({ from, to })
  }

  #keep(copy: CallCopy): void {
    const seen = this.calls.get(copy.messageId)
    this.calls.set(copy.messageId, seen ? mergeCopies(seen, copy) : copy)
  }
}
