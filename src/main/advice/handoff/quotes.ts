/** Writes the turns of a conversation in the room that each of their passages was given. */
import type { HandoffText } from '../../../shared/text/handoff.ts'
import type { ToolItem } from '../../analysis/timeline/timeline.ts'
import { needsReplyBefore } from '../turn-role.ts'
import { labelsIn, pointersIn } from './blocks.ts'
import type { Exchange, Passage } from './conversation.ts'
import { bytesOf } from './cuts.ts'
import { fromProject } from '../folder.ts'
import { gistOf, LEAST_GIST_BYTES, openingOf } from './gist.ts'
import { code, line, passage as ends, quoted } from './markdown.ts'
import { splitClosingQuestion } from './open-ends.ts'
import { withPastesShortened } from './pasted.ts'
import type { Room } from './room.ts'

const QUESTION_BYTES = 200
/** The session's last tool call is given whole, since the work goes on from there. */
const ACTION_CHARS = { earlier: 120, last: 320 }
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
        !at && exchange.turn.prompt.turn > 1 ? this.#text.skippedStart(exchange.turn.prompt.turn - 1) : '',
        gapBefore(at) > 0 ? this.#text.skipped(gapBefore(at)) : '',
        ...this.#turn(exchange, room, gapBefore(at + 1) > 0),
      ],
    }))
  }

  #turn(exchange: Exchange, room: Room, precedesGap: boolean): string[] {
    const { turn, prompt, remarks, interim, closing, afterword, late, action, edited, committed, ending } =
      exchange
    const text = this.#text
    const quote = (passage: Passage): string => {
      const [bytes, written] = [room.get(passage)!, this.#written.get(passage) ?? new Map<string, string>()]
      const key = `${bytes} ${precedesGap}`
      if (!written.has(key)) written.set(key, quoted(this.#shortened(passage, exchange, bytes, precedesGap)))
      this.#written.set(passage, written)
      return written.get(key)!
    }
    // A problem that Claude met on the way may have been solved in the prompts that are left out.
    const onTheWay = precedesGap && closing ? [] : interim
    const others = [...remarks, ...onTheWay, ...(afterword ? [afterword] : []), ...late]
      .filter((each) => room.has(each) && quote(each))
      .sort((a, b) => a.item.n - b.item.n)
    const end = closing?.item.n ?? Math.min(...late.map(({ item }) => item.n)) - 1
    const call = (tool: ToolItem): string =>
      this.#call(tool, exchange === this.#conversation.at(-1) ? ACTION_CHARS.last : ACTION_CHARS.earlier)
    const leadOf = ({ kind, item }: Passage): string =>
      kind === 'result'
        ? text.returned(call(item as ToolItem))
        : text.during[kind as keyof typeof text.during]
    const labelled = (passages: Passage[]): string[] =>
      passages.map((passage, at) =>
        passage.kind === passages[at - 1]?.kind ? quote(passage) : `${leadOf(passage)}\n${quote(passage)}`,
      )
    const lastCall =
      action && !others.some(({ kind, item }) => kind === 'result' && item === action)
        ? text.lastAction(call(action))
        : ''
    const facts = [
      edited && text.edited,
      committed && text.committed,
      ending !== 'closed' && text.endings[ending],
    ]
    const claude = text.claude(facts.filter(Boolean).join(', '))
    return [
      `${(prompt.kind === 'plan' ? text.gavePlan : text.user)(turn.prompt.turn)}\n${quote(prompt)}`.trim(),
      ...labelled(others.filter(({ item }) => item.n <= end)),
      closing && room.has(closing) ? `${claude}:\n${quote(closing)}` : `${claude}. ${lastCall}`.trim(),
      ...labelled(others.filter(({ item }) => item.n > end)),
    ]
  }

  #call({ name, path, text }: ToolItem, chars: number): string {
    const target = path
      ? fromProject(path, this.#cwd)
      : text
          .replace(ENTERS_FOLDER, '')
          .trim()
          .replace(/\n[^]*/, ' …')
    return `${line(name, chars)} ${code(target, chars)}`.trim()
  }

  #shortened(passage: Passage, exchange: Exchange, bytes: number, precedesGap: boolean): string {
    if (passage.item.kind !== 'reply' && passage.kind !== 'reply') {
      const said = withPastesShortened(passage.text(), bytes)
      const isLongList = bytesOf(said) > bytes && bytes >= LEAST_GIST_BYTES && labelsIn(said).length > 1
      return isLongList ? gistOf(said, bytes) : ends(said, bytes)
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
