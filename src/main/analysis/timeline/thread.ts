import { estimated, type Estimated, type Stack } from '../../../shared/content.ts'
import type { PromptModels } from '../../prompts/models.ts'
import { trainedModels } from '../../prompts/weights.ts'
import { taskThatWorked } from '../../tool-output/diagnosis.ts'
import type { Entry, Part, Response, ToolResult } from '../../transcript/entry.ts'
import { begin, grow, restart, stackOf, startupOf, without } from '../attribution.ts'
import { noTurns, RecentTurns, wordsOf, type RecentTurnsState } from '../recent-turns/recent-turns.ts'
import { noStreaks, Streaks, type StreaksState } from '../streaks/streaks.ts'
import { keyOfReply, noteAnswer, type OpenReplies, type Renaming } from '../usage/replies.ts'
import { callOf, measuredIn } from './calls.ts'
import { common, finishTool, itemOf, orphanTool } from './items.ts'
import { emptiedBy } from './residency.ts'
import { noteSetUp, type SetUp } from './set-up.ts'
import {
  isFullCompaction,
  isTyped,
  recordsOf,
  type Call,
  type Item,
  type Page,
  type PromptItem,
  type Source,
  type ToolItem,
} from './timeline.ts'

export interface PageSize {
  calls: number
  items: number
}
const PAGE_SIZE: PageSize = { calls: 500, items: 5000 }

/** If the context falls this much and no record says why, the call is marked. It is not counted as a compaction. */
const DROP = { share: 0.3, tokens: 20_000 }

/** All that a thread needs to go on reading, besides its last two pages. It is saved in a checkpoint as JSON. */
export interface ThreadState extends SetUp {
  items: number
  turns: number
  /** Items from this number on have not been sent yet. */
  unsentFrom: number
  lastTime: number
  firstStack?: Stack
  replies: OpenReplies
  /** The guessed sizes of the items that the latest call was first to send, while its context may be an estimate. */
  guesses?: Estimated[]
  /** This is absent for a subagent's thread, which has no prompts from a user. */
  recent?: RecentTurnsState
  streaks?: StreaksState
}

const newThreadState = (): ThreadState => ({
  calls: 0,
  items: 0,
  turns: 0,
  unsentFrom: 0,
  lastTime: 0,
  replies: [],
  firstStack: undefined,
  guesses: undefined,
  recent: undefined,
  streaks: undefined,
  info: { version: '', headless: false, startup: 0, mcpServers: {} },
})

/**
 * Turns one thread's entries into pages. A live session is read in pieces, and must end up as if it were read at once.
 * So a thread looks back at most two pages, and keeps all else in `state`. Those are enough to go on from a checkpoint.
 */
export class Thread {
  readonly state: ThreadState
  readonly #pages: Page[]
  #changedFrom = Infinity
  readonly #pageSize: PageSize
  readonly #models: () => PromptModels
  #recent: RecentTurns | undefined
  #streaks: Streaks | undefined
  #records = new Set<string>()
  #calls = new Map<string, Call>()
  /** The latest typed prompt under each record. */
  #prompts = new Map<string, Item>()

  constructor(
    state = newThreadState(),
    lastPages: Page[] = [],
    pageSize = PAGE_SIZE,
    models = trainedModels,
  ) {
    this.#models = models
    this.state = state
    this.#pages = lastPages.length ? lastPages : [{ n: 0, calls: [], items: [] }]
    this.#pageSize = pageSize
    this.#remember()
  }

  /** The pages that the thread was resumed with, followed by the new ones. */
  get pages(): Page[] {
    this.#recent?.settle()
    return this.#pages
  }

  /** The first page that changed. It is `Infinity` while no page has changed. */
  get changedFrom(): number {
    this.#recent?.settle()
    return this.#changedFrom
  }

  /** Returns the items that the entry made or finished: none when it repeats an earlier record. */
  add(entry: Entry, offset: number, length: number): Item[] {
    if (entry.bookkeeping) noteSetUp(this.state, entry.bookkeeping)
    if (entry.response) this.#addResponse(entry, entry.response)
    noteAnswer(this.state.replies, entry)
    if (!entry.parts.length || (entry.uuid && this.#records.has(entry.uuid))) return []
    const items = entry.parts.map((part, index) => this.#addPart(entry, part, [offset, length, index]))
    if (!entry.sidechain) items.forEach((item, index) => this.#summarise(item, entry.parts[index]!))
    this.#records.add(entry.uuid)
    this.state.lastTime = entry.time || this.state.lastTime
    return items
  }

  knowsCall(messageId: string): boolean {
    return this.#calls.has(messageId)
  }

  get #open(): Page {
    return this.#pages.at(-1)!
  }

  #remember(): void {
    const recent = this.#pages.slice(-2)
    this.#calls = new Map(recent.flatMap((page) => page.calls.map((call) => [call.messageId, call] as const)))
    this.#records = new Set(recent.flatMap((page) => page.items.flatMap(recordsOf)))
    this.#prompts = new Map()
    for (const page of recent) for (const item of page.items) this.#notePrompt(item)
  }

  #notePrompt(item: Item): void {
    if (item.kind === 'prompt' && isTyped(item)) this.#prompts.set(item.parent, item)
  }

  #touch(page = this.#open): void {
    this.#changedFrom = Math.min(this.#changedFrom, page.n)
  }

  #turnPage(): void {
    this.#recentTurns()?.closeBefore(this.#open.items[0]?.n ?? this.state.items)
    this.#pages.push({ n: this.#open.n + 1, calls: [], items: [] })
    this.#remember()
  }

  /** Returns the latest item that matches. The search goes back no further than item `least`. */
  #findRecent<Found extends Item>(matches: (item: Item) => item is Found, least = 0): Found | undefined {
    for (const page of [this.#open, this.#pages.at(-2)]) {
      for (let index = (page?.items.length ?? 0) - 1; index >= 0; index--) {
        const item = page!.items[index]!
        if (item.n < least) return undefined
        if (matches(item)) return item
      }
    }
    return undefined
  }

  #itemsFrom(n: number): Item[] {
    const tail = ({ items }: Page): Item[] => items.slice(Math.max(0, n - (items[0]?.n ?? 0)))
    const previous = this.#pages.at(-2)
    return previous && n < (this.#open.items[0]?.n ?? Infinity)
      ? [...tail(previous), ...tail(this.#open)]
      : tail(this.#open)
  }

  #touchItem(item: Item): void {
    this.#touch(item.n < (this.#open.items[0]?.n ?? Infinity) ? this.#pages.at(-2) : this.#open)
  }

  #lastCall(before = Infinity): Call | undefined {
    const isEarlier = (call: Call): boolean => call.n < before
    return this.#open.calls.findLast(isEarlier) ?? this.#pages.at(-2)?.calls.findLast(isEarlier)
  }

  #recentTurns(): RecentTurns | undefined {
    const promptAt = (n: number): PromptItem | undefined => {
      const prompt = this.#itemAt(n)
      if (prompt?.kind !== 'prompt') return undefined
      this.#touchItem(prompt)
      return prompt
    }
    return (this.#recent ??= this.state.recent && new RecentTurns(this.state.recent, this.#models, promptAt))
  }

  #summarise(item: Item, part: Part): void {
    this.state.recent ??= noTurns()
    const recent = this.#recentTurns()!
    const rewind = item.kind === 'prompt' ? this.#itemAt(item.n - 1) : undefined
    this.#streaks ??= new Streaks(
      (this.state.streaks ??= noStreaks()),
      (n) => this.#itemAt(n),
      (run) => this.#touchItem(run),
    )
    if (rewind?.kind === 'rewind') {
      recent.add(rewind, '')
      this.#streaks.add(rewind)
    }
    this.#streaks.add(item)
    recent.add(item, wordsOf(part))
  }

  #itemAt(n: number): Item | undefined {
    const { items } = (n < (this.#open.items[0]?.n ?? Infinity) && this.#pages.at(-2)) || this.#open
    return items[n - (items[0]?.n ?? 0)]
  }

  #addResponse(entry: Entry, response: Response): void {
    const { key, renamed } = keyOfReply(this.state.replies, entry, response)
    if (renamed) this.#rename(renamed)
    if (!response.context) return
    const seen = this.#calls.get(key)
    if (seen) this.#updateCall(seen, response)
    else this.#addCall(entry, response, key)
  }

  #touchCall(call: Call): void {
    this.#touch(call.n < (this.#open.calls[0]?.n ?? Infinity) ? this.#pages.at(-2) : this.#open)
  }

  #rename({ from, to }: Renaming): void {
    const call = this.#calls.get(from)
    if (!call) return
    this.#calls.delete(from)
    this.#calls.set((call.messageId = to), call)
    this.#touchCall(call)
  }

  /** Behind a proxy, a reply's first line can hold an estimate of its context. A later line then corrects it. */
  #updateCall(call: Call, response: Response): void {
    const { state } = this
    const { output } = response.usage
    if (output < call.output || (output === call.output && response.context === call.context)) return
    this.#touchCall(call)
    const { guesses } = state
    if (response.context === call.context || call.n < state.calls - 1) {
      call.output = output
      return
    }
    Object.assign(call, measuredIn(response))
    const sent = this.#itemsFrom(state.unsentFrom - (guesses?.length ?? 0)).filter(
      ({ n }) => n < state.unsentFrom,
    )
    for (const item of sent) item.tokens = guesses!.at(item.n - state.unsentFrom)!
    call.drop = undefined
    this.#attribute(call, sent)
  }

  #addCall(entry: Entry, response: Response, key: string): void {
    const { state } = this
    const call = callOf(entry, response, key, state)
    state.calls++
    const unsent = this.#itemsFrom(state.unsentFrom)
    state.guesses = response.direct ? undefined : unsent.map((item) => item.tokens)
    this.#attribute(call, unsent)
    state.unsentFrom = state.items
    state.info.version = entry.version.slice(0, 20) || state.info.version

    if (this.#open.calls.length >= this.#pageSize.calls) this.#turnPage()
    this.#open.calls.push(call)
    this.#calls.set(call.messageId, call)
    this.#touch()
  }

  #attribute(call: Call, unsent: Item[]): void {
    const { state } = this
    const unsentFrom = unsent[0]?.n ?? state.unsentFrom
    if (unsent[0]) this.#touchItem(unsent[0])
    const previous = this.#lastCall(call.n)
    const cut = unsent.findLast((item) => isFullCompaction(item) || item.kind === 'rewind')
    const arrived = cut
      ? unsent.filter((item) => item.n > cut.n || (cut.kind === 'rewind' && item.n < cut.from))
      : unsent

    if (!previous || !state.firstStack) {
      call.stack = begin(state.shape ?? stackOf({}), arrived, call.context)
      state.firstStack = call.stack
      state.info.startup = startupOf(call.stack)
    } else if (cut?.kind === 'compaction') {
      call.stack = restart(state.firstStack, arrived, call.context)
      call.drop = 'compaction'
    } else if (cut?.kind === 'rewind' && cut.from < unsentFrom) {
      const undone = this.#itemsFrom(cut.from).filter((item) => item.n < unsentFrom)
      // The call that the user rewound to may lie before the two pages in view.
      const branchedAt = (undone[0] && this.#lastCall(Math.min(call.n, undone[0].call + 1))) ?? previous
      const sentThen = undone.filter((item) => item.call === branchedAt.n)
      call.stack = grow(without(branchedAt.stack, sentThen), arrived, call.context)
      call.drop = 'rewind'
    } else {
      const compactions = unsent.filter((item) => item.kind === 'compaction')
      const gone = compactions.length ? emptiedBy(compactions, this.#itemsFrom(0)) : undefined
      call.stack = grow(gone ? without(previous.stack, gone) : previous.stack, arrived, call.context)
      const fall = previous.context - call.context
      if (compactions.length) call.drop = 'compaction'
      else if (fall > DROP.tokens && fall > previous.context * DROP.share) {
        call.drop = call.model === previous.model ? 'unexplained' : 'model-switch'
      }
    }
  }

  #addPart(entry: Entry, part: Part, source: Source): Item {
    const { state } = this
    const place = (): Parameters<typeof itemOf>[2] => ({
      n: state.items,
      record: entry.uuid,
      source,
      time: entry.time || state.lastTime,
      turn: state.turns,
      call: state.calls,
    })
    if (part.kind === 'tool-result') {
      const tool = this.#runningTool(part) ?? this.#push(orphanTool(part, place()))
      const added = finishTool(tool, part, entry, source)
      if (tool.n >= state.unsentFrom) tool.tokens = estimated(tool.tokens + added)
      this.#touchItem(tool)
      if (tool.group === 'poll') this.#finishCommit(part.text)
      return tool
    }
    if (part.kind === 'note' && part.source.endsWith('-notification')) this.#finishCommit(part.text)
    if (part.kind === 'prompt') {
      // Parallel tools and progress records branch the tree too; only two sibling prompts mean a rewind.
      const sibling = entry.parent && isTyped(part) ? this.#prompts.get(entry.parent) : undefined
      if (sibling) this.#push({ ...common('rewind', place(), 'prompts'), from: sibling.n })
      if (part.route !== 'refusal')
        state.info.headless = entry.headless && (!state.turns || state.info.headless)
      state.turns++
    }
    // Client versions 1.0.x wrote a summary without a boundary record.
    if (part.kind === 'summary' && !this.#awaitsSummary()) {
      this.#addPart(entry, { kind: 'boundary', trigger: 'unknown', before: 0, clearedTools: [] }, source)
    }
    const item = itemOf(part, entry, place())
    if (item.kind === 'compaction') {
      const last = this.#lastCall()
      // After an advisor call the client's own figure counts the context twice.
      if (last && (!item.before || last.consultedAdvisor)) item.before = last.context
    }
    return this.#push(item)
  }

  /** A commit that was made in the background counts once its task is reported to have worked. */
  #finishCommit(report: string): void {
    const task = taskThatWorked(report)
    const tool =
      task &&
      this.#findRecent((item): item is ToolItem => item.kind === 'tool' && item.result?.committingIn === task)
    if (!tool) return
    tool.result!.committed = true
    this.#touchItem(tool)
  }

  #runningTool({ id }: ToolResult): ToolItem | undefined {
    return this.#findRecent(
      (item): item is ToolItem => item.kind === 'tool' && item.id === id && !item.result,
    )
  }

  #awaitsSummary(): boolean {
    const isMark = (item: Item): item is Item => item.kind === 'summary' || isFullCompaction(item)
    return this.#findRecent(isMark, this.state.unsentFrom)?.kind === 'compaction'
  }

  #push<Added extends Item>(item: Added): Added {
    if (this.#open.items.length >= this.#pageSize.items) this.#turnPage()
    this.#open.items.push(item)
    this.#notePrompt(item)
    this.state.items++
    this.#touch()
    return item
  }
}
