/** Writes the turns of a conversation in the room that each of their passages was given. */
import type { HandoffText } from '../../../shared/text/handoff.ts'
import { needsReplyBefore } from '../turn-role.ts'
import { labelsIn, pointersIn } from './blocks.ts'
import { splitClosingQuestion } from './closing-question.ts'
import type { Exchange, Passage } from './conversation.ts'
import { fromProject } from './files.ts'
import { endsOf, gistOf, LEAST_GIST_BYTES, openingOf } from './gist.ts'
import { code, line, quoted } from './markdown.ts'
import { withPastesShortened } from './pasted.ts'
import type { Room } from './room.ts'

const QUESTION_BYTES = 200
const ACTION_CHARS = 120
const ENTERS_FOLDER = /^cd \S+\s*(?:&&|;|\n)/
/** The options that one of this many following prompts names keep the most room. */
const POINTING_PROMPTS = 3

export class Quotes {
  readonly #conversation: Exchange[]
  readonly #cwd: string
  readonly #text: HandoffText
  /** A handoff is written many times over until it fits, and most passages stay as they were. */
  readonly #written = new Map<Passage, Map<string, string>>()

  constructor(conversation: Exchange[], cwd: string, text: HandoffText) {
    this.#cwd = cwd
    this.#conversation = conversation
    this.#text = text
  }

  /** Returns the paragraphs of each quoted turn. A short "yes" after a gap would mislead, so gaps are marked. */
  write(room: Room): { exchange: Exchange; paragraphs: string[] }[] {
    const shown = this.#conversation.filter(({ prompt }) => room.has(prompt))
    const gapBefore = (at: number): number =>
      shown[at] && shown[at - 1] ? shown[at].turn.prompt.turn - shown[at - 1]!.lastNumber - 1 : 0
    return shown.map((exchange, at) => ({
      exchange,
      paragraphs: [
        gapBefore(at) > 0 ? this.#text.skipped(gapBefore(at)) : '',
        ...this.#turn(exchange, room, gapBefore(at + 1) > 0),
      ],
    }))
  }

  #turn(exchange: Exchange, room: Room, precedesGap: boolean): string[] {
    const { turn, prompt, remarks, interim, closing, edited, committed, ending } = exchange
    const text = this.#text
    const quote = (passage: Passage): string => {
      const [bytes, written] = [room.get(passage)!, this.#written.get(passage) ?? new Map<string, string>()]
      const key = `${bytes} ${precedesGap}`
      if (!written.has(key)) written.set(key, quoted(this.#shortened(passage, exchange, bytes, precedesGap)))
      this.#written.set(passage, written)
      return written.get(key)!
    }
    const others = [...remarks, ...interim]
      .filter((each) => room.has(each) && quote(each))
      .sort((a, b) => a.item.n - b.item.n)
    const end = closing?.item.n ?? Infinity
    const labelled = (passages: Passage[]): string[] =>
      passages.map((passage, at) =>
        passage.kind === passages[at - 1]?.kind
          ? quote(passage)
          : `${text.during[passage.kind as keyof typeof text.during]}\n${quote(passage)}`,
      )
    const facts = [
      edited && text.edited,
      committed && text.committed,
      ending !== 'closed' && text.endings[ending],
    ]
    const claude = text.claude(facts.filter(Boolean).join(', '))
    return [
      `${(prompt.kind === 'plan' ? text.gavePlan : text.user)(turn.prompt.turn)}\n${quote(prompt)}`.trim(),
      ...labelled(others.filter(({ item }) => item.n < end)),
      closing && room.has(closing)
        ? `${claude}:\n${quote(closing)}`
        : `${claude}. ${this.#action(exchange)}`.trim(),
      ...labelled(others.filter(({ item }) => item.n > end)),
    ]
  }

  #action({ action }: Exchange): string {
    if (!action) return ''
    const target = action.path ? fromProject(action.path, this.#cwd) : action.text.replace(ENTERS_FOLDER, '')
    return this.#text.lastAction(`${line(action.name, ACTION_CHARS)} ${code(target, ACTION_CHARS)}`.trim())
  }

  #shortened(passage: Passage, exchange: Exchange, bytes: number, precedesGap: boolean): string {
    if (passage.kind !== 'reply') {
      const said = withPastesShortened(passage.text(), bytes)
      const isLongList =
        Buffer.byteLength(said) > bytes && bytes >= LEAST_GIST_BYTES && labelsIn(said).length > 1
      return isLongList ? gistOf(said, bytes) : endsOf(said, bytes)
    }
    const at = this.#conversation.indexOf(exchange) + 1
    const later = this.#conversation.slice(at, at + POINTING_PROMPTS).map(({ turn }) => turn.prompt)
    const [statement, question] = splitClosingQuestion(passage.text())
    if (bytes >= LEAST_GIST_BYTES || !later[0])
      return gistOf(
        precedesGap ? statement : passage.text(),
        bytes,
        later.flatMap(({ text }) => pointersIn(text)),
      )
    const isAnswered = passage === exchange.closing && !precedesGap && needsReplyBefore(later[0])
    return `${openingOf(statement, bytes)}\n${isAnswered ? openingOf(question, QUESTION_BYTES) : ''}`.trim()
  }
}
