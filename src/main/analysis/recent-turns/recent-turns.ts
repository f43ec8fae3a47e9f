/**
 * Scores each prompt as it is read: is it a correction, does it repeat an earlier one, does it start a new task?
 *
 * This is hard because the answer depends on the turns around the prompt. One turn can be thousands of calls long,
 * while the import and the hook hold only the last pages. So every turn leaves a short summary in the thread's state,
 * and scores are worked out from the summaries alone. Training reads sessions through this class too.
 *
 * A prompt stays open for `HINDSIGHT`, and gets its final scores then. `settle` gives open prompts their scores so far.
 * Those are overwritten later, so the final ones do not depend on the pieces in which the lines arrived.
 */
import { chanceOf, rarityOf, rounded, traitsOf, type PromptModels } from '../../prompts/models.ts'
import { pasteIn } from '../../prompts/paste.ts'
import { readRules, readWording } from '../../prompts/read-wording.ts'
import { termOf, termsIn } from '../../prompts/terms.ts'
import { closingOf, FIRST_REMARKS, readablePart, remarkOf } from '../../prompts/texts.ts'
import { LEAST_SCORE } from '../../prompts/thresholds.ts'
import type { Part } from '../../transcript/entry.ts'
import { excerpt } from '../../text/excerpt.ts'
import { isUsersOwn, type Item, type PromptItem, type ToolItem } from '../timeline/timeline.ts'
import { deedOf, filesOf, looksAround, takesUpIssue } from './deeds.ts'
import { scorePrompt } from './score-prompt.ts'
import { likenessToBefore, TURNS_BEFORE } from './signals.ts'
import type { TurnSummary } from './summary.ts'

const REMEMBERED_TURNS = 10
/** These fit in the hook's small pages, so a prompt is still in view when its scores become final. */
const HINDSIGHT = { turns: 3, calls: 50, items: 250 }
/** Most prompts score below this as a new task when their own turn ends. Later turns hardly ever change that. */
const LEAST_IN_DOUBT = 0.02
/** A turn keeps the terms that it starts with, and has further room for those of its last reply. */
const MOST = {
  askedChars: 3000,
  asked: 60,
  terms: 130,
  closingTerms: 70,
  spoken: 100,
  files: 40,
  firstTools: 3,
}
/** A word that is commoner than this says nothing about a turn's subject, and is not kept. */
const LEAST_RARITY = 0.25
const spokenOf = (terms: number[]): number[] => terms.slice(0, MOST.spoken)
const SLASH_COMMAND = /^(\/[^\s/]+)(?: +#?(\d{1,6}))?(?!\S)/
const PICKS_NUMBER = /(?<![\w.])\d{1,5}(?![\w.])|^[０-９]/

/** The state is plain JSON, because it is saved in a checkpoint. */
export interface RecentTurnsState {
  turns: TurnSummary[]
  /** Excerpts of Claude's first remarks and of its latest reply, in the current turn. */
  remarks: string[]
  lastReply: string
}

export const noTurns = (): RecentTurnsState => ({ turns: [], remarks: [], lastReply: '' })

/** The words of a part. Those of a tool call say what it is for. */
export function wordsOf(part: Part): string {
  const words = part.kind === 'tool-use' ? part.input.description : 'text' in part && part.text
  return typeof words === 'string' ? words : ''
}

export class RecentTurns {
  readonly #state: RecentTurnsState
  readonly #loadModels: () => PromptModels
  readonly #promptAt: (n: number) => PromptItem | undefined
  /** This repeats the current turn's terms as a set, for quick look-up. */
  #terms: Set<number>
  #isSettled = true

  /** `promptAt` finds a prompt's item by its number, so that its scores can be set. */
  constructor(
    state: RecentTurnsState,
    loadModels: () => PromptModels,
    promptAt: (n: number) => PromptItem | undefined,
  ) {
    this.#state = state
    this.#loadModels = loadModels
    this.#promptAt = promptAt
    this.#terms = new Set(state.turns.at(-1)?.terms)
  }

  /** Takes each new item with its whole text, and takes a tool again when its result arrives. */
  add(item: Item, text: string): void {
    const { turns } = this.#state
    this.#isSettled = false
    if (item.kind === 'rewind') return this.#rewind(item.from)
    const current = turns.at(-1)
    const isPrompt = item.kind === 'prompt'
    const replied = isPrompt && current ? this.#endTurn(current) : undefined
    turns.forEach((turn, at) => {
      if (!turn.open) return
      const isOld = item.call - turn.call > HINDSIGHT.calls || item.n - turn.n > HINDSIGHT.items
      const closes = isOld || (isPrompt && turns.length - at >= HINDSIGHT.turns)
      // Whether a prompt is a correction is decided when its own turn ends, since the next prompt builds on that.
      if (!closes && !(isPrompt && turn === current)) return
      const newTask = this.#score(at)
      if (closes || newTask < LEAST_IN_DOUBT) delete turn.open
    })

    if (isPrompt) this.#addPrompt(item, readablePart(text), replied)
    else if (!current) return
    else if (item.kind === 'interrupt') current.interrupted = true
    else if (item.kind === 'image' && item.record === current.record) current.hasImage = true
    else if (item.kind === 'thinking') this.#addRemark(text)
    else if (item.kind === 'reply' && text.trim()) this.#addReply(current, text)
    else if (item.kind === 'tool') this.#addTool(current, item, text)
  }

  settle(): void {
    if (this.#isSettled) return
    this.#isSettled = true
    this.#state.turns.forEach((turn, at) => turn.open && this.#score(at))
  }

  /** Gives their final scores to the open prompts before item `n`, which are about to leave the pages in view. */
  closeBefore(n: number): void {
    this.#state.turns.forEach((turn, at) => {
      if (!turn.open || turn.n >= n) return
      this.#score(at)
      delete turn.open
    })
  }

  get #models(): PromptModels {
    return this.#loadModels()
  }

  /** Returns the prompt's score as a new task. */
  #score(at: number): number {
    const { turns } = this.#state
    const turn = turns[at]!
    if (at === turns.length - 1) this.#readClaude(turn)
    const item = this.#promptAt(turn.n)
    if (item) scorePrompt(this.#models, item, turns, at)
    return item?.scores.newTask ?? 0
  }

  #rewind(from: number): void {
    const { turns } = this.#state
    // Closing every prompt here keeps their scores the same whether or not `settle` ran before the rewind.
    this.closeBefore(Infinity)
    while (turns.length && turns.at(-1)!.n >= from) turns.pop()
    this.#forgetClaude()
  }

  /** Reads what Claude has said so far in the current turn. Returns the terms of its latest reply. */
  #readClaude(turn: TurnSummary): number[] {
    const { turns, remarks, lastReply } = this.#state
    if (!remarks.length) return []
    const terms = termsIn(lastReply)
    turn.answer = traitsOf(this.#models, 'answer', remarks.join('\n'), turn.record)
    if (lastReply) turn.closing = traitsOf(this.#models, 'closing', closingOf(lastReply), turn.record)
    turn.asksBack = /[?？]/.test(lastReply.trimEnd().slice(-200))
    turn.spoken = [turn.spoken?.[0] ?? [], spokenOf(termsIn(remarks.join(' '))), spokenOf(terms)]
    turn.likeBefore = rounded(likenessToBefore(this.#models, turns))
    return terms
  }

  #forgetClaude(): void {
    this.#state.remarks = []
    this.#state.lastReply = ''
  }

  /** Reads Claude's latest reply, now that it is known to be the turn's last. Returns its terms. */
  #endTurn(turn: TurnSummary): Set<number> {
    const terms = this.#readClaude(turn)
    this.#forgetClaude()
    this.#addTerms(turn, terms, MOST.terms + MOST.closingTerms)
    return new Set(terms)
  }

  #addPrompt(item: PromptItem, text: string, replied: Set<number> | undefined): void {
    const { turns } = this.#state
    const { says, announces } = readWording(this.#models, text, item.record)
    item.scores.request = rounded(chanceOf(says.asksForWork))
    const rules = isUsersOwn(item) ? readRules(this.#models, text, item.record) : []
    if (rules.length) item.rules = rules
    if (turns.length) item.follows = turns.at(-1)!.record

    const turn: TurnSummary = {
      n: item.n,
      record: item.record,
      turn: item.turn,
      call: item.call,
      time: item.time,
      branch: termOf(item.branch),
      bytes: Buffer.byteLength(text),
      says,
      announces,
      terms: [],
      asked: 0,
      echo: 0,
      files: [],
      edited: [],
      steps: 0,
      firstTools: 0,
      looks: 0,
      correction: 0,
      loop: 0,
    }
    // A session's first prompt has nothing to correct or to switch from, and a plan is Claude's own writing.
    if ((turns.length || item.call) && item.route !== 'plan') turn.open = true
    const [, command, subject] = SLASH_COMMAND.exec(text) ?? []
    if (command) turn.command = termOf(command)
    if (subject) turn.subject = Number(subject)
    if (PICKS_NUMBER.test(text.slice(0, 40))) turn.namesNumber = true
    if (chanceOf(says.persists) >= LEAST_SCORE.persists) turn.persists = true
    const paste = turn.open && pasteIn(text)
    if (paste) turn.paste = paste
    this.#terms = new Set()
    const terms = termsIn(text.slice(0, MOST.askedChars))
    turn.spoken = [spokenOf(terms), [], []]
    this.#addTerms(turn, terms, MOST.asked)
    turn.asked = turn.terms.length
    turn.echo = rounded(turn.terms.filter((term) => replied?.has(term)).length / (turn.asked + 1))
    if (turns.push(turn) > REMEMBERED_TURNS) turns.shift()
    delete turns.at(-2 - TURNS_BEFORE)?.spoken
  }

  #addRemark(text: string): void {
    const { remarks } = this.#state
    if (remarks.length < FIRST_REMARKS && text.trim()) remarks.push(remarkOf(text))
  }

  #addReply(turn: TurnSummary, text: string): void {
    turn.steps++
    this.#state.lastReply = excerpt(text, 1500, 500)
    this.#addRemark(text)
    if (turn.terms.length < MOST.terms) this.#addTerms(turn, termsIn(remarkOf(text)), MOST.terms)
  }

  #addTool(turn: TurnSummary, tool: ToolItem, purpose: string): void {
    if (tool.result) {
      const deed = deedOf(tool)
      if (deed) turn.lastDeed = deed
      return
    }
    turn.steps++
    this.#addRemark(purpose)
    const paths = filesOf(tool)
    const files = paths.map((path) => termOf(path))
    if (tool.group !== 'todo' && turn.firstTools < MOST.firstTools) {
      turn.firstTools++
      const isKnown = this.#state.turns.some((each) => files.some((file) => each.files.includes(file)))
      if (looksAround(tool, isKnown)) turn.looks++
    }
    if (turn.open && takesUpIssue(tool)) turn.tookUpIssue = true
    for (const list of tool.group === 'edit' ? [turn.files, turn.edited] : [turn.files]) {
      for (const file of files) if (list.length < MOST.files && !list.includes(file)) list.push(file)
    }
    if (turn.terms.length < MOST.terms)
      this.#addTerms(turn, termsIn(tool.path ? paths.join(' ') : tool.text.slice(0, 160)), MOST.terms)
  }

  #addTerms(turn: TurnSummary, terms: number[], most: number): void {
    const models = this.#models
    for (const term of terms) {
      if (turn.terms.length >= most) return
      if (rarityOf(models, term) < LEAST_RARITY || this.#terms.has(term)) continue
      this.#terms.add(term)
      turn.terms.push(term)
    }
  }
}
