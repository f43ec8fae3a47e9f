/**
 * Writes a session's state as a handoff that fits in a fixed number of tokens.
 *
 * Cutting the finished text would lose its last sections. Instead every section has limits of its own, and one scale
 * applies to all of them. The plan is written at smaller and smaller scales until it fits.
 */
import { fenced } from '../../../shared/markdown.ts'
import type { HandoffText } from '../../../shared/text/handoff.ts'
import { BYTES_PER_TOKEN } from '../../analysis/timeline/items.ts'
import { outlineOf, titleOf } from './accepted-plan.ts'
import type { DeadEnd } from './dead-ends.ts'
import type { Exchange } from './exchanges.ts'
import { fromProject } from './files.ts'
import { gistOf, LEAST_GIST_CHARS, openingOf } from './gist.ts'
import { bullets, code, line, passage, quoted } from './markdown.ts'
import type { NextStep } from './next-step.ts'
import { withPastesShortened } from './pasted.ts'
import type { WorkState } from './work-state.ts'

/** This leaves space for the heading or the request to Claude, so that the whole stays under 1,500 tokens. */
const MOST_TOKENS = 1330
/** Every limit below is multiplied by one of these: the largest with which the state fits. */
const SCALES = [3, 2.4, 1.9, 1.5, 1.2, 1, 0.85, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.05]
/** At this scale, only the request in hand and the latest exchanges are quoted. */
const CRAMPED = 0.2

/** A passage grows into whatever room is left. A line or a list never grows past its limit. */
const PASSAGE_CHARS = {
  request: 1700,
  prompt: 750,
  last: 1400,
  proposal: 800,
  report: 550,
  brief: 190,
  plan: 1000,
  error: 700,
}
const LINE_CHARS = { said: 260, reply: 190, code: 120 }
const MOST_LISTED = {
  exchanges: 8,
  added: 4,
  choices: 5,
  rules: 12,
  commits: 4,
  files: 8,
  todos: 12,
  done: 5,
  deadEnds: 8,
}
const NEXT_STEP_CHARS = 420
const COMMAND_CHARS = 400
const PATH_CHARS = 240
const ENTERS_FOLDER = /^cd \S+\s*(?:&&|;|\n)/

type Section = keyof HandoffText['sections']

/** Writes the sections of a plan at one scale. Each method returns the paragraphs of its section. */
class Sections implements Record<Section, () => string[]> {
  readonly #state: WorkState
  readonly #cwd: string
  readonly #text: HandoffText
  readonly #scale: number

  constructor(state: WorkState, cwd: string, text: HandoffText, scale: number) {
    this.#state = state
    this.#cwd = cwd
    this.#text = text
    this.#scale = scale
  }

  #chars = (what: keyof typeof PASSAGE_CHARS): number => Math.ceil(PASSAGE_CHARS[what] * this.#scale)
  #lineChars = (what: keyof typeof LINE_CHARS): number =>
    Math.ceil(LINE_CHARS[what] * Math.min(1, this.#scale + 0.2))
  #mostListed = (what: keyof typeof MOST_LISTED): number =>
    Math.ceil(MOST_LISTED[what] * Math.min(1, this.#scale))
  #line = (said: string): string => line(said, this.#lineChars('said'))
  #code = (said: string): string => code(said, this.#lineChars('code'))
  #file = (path: string): string => code(fromProject(path, this.#cwd), PATH_CHARS)
  #led = (lead: string, body: string): string => body && `${lead}\n${body}`
  #quote = (said: string, what: keyof typeof PASSAGE_CHARS, shareOfStart?: number): string =>
    quoted(passage(said, this.#chars(what), shareOfStart))

  /** Keeps the first lines of a list, and says how many it left out. */
  #first(lines: string[], most: number): string[] {
    return lines.length > most ? [...lines.slice(0, most), this.#text.more(lines.length - most)] : lines
  }

  /** Where room is short, the oldest of the lesser exchanges go first. */
  #fitting = (exchanges: Exchange[]): Exchange[] =>
    exchanges.filter(
      ({ room }, at) =>
        at >= exchanges.length - this.#mostListed('exchanges') ||
        room.prompt === 'request' ||
        (this.#scale > CRAMPED && (room.prompt !== 'brief' || room.reply !== 'brief')),
    )

  /** A short "yes" after a gap would seem to answer the wrong reply, so gaps are marked. */
  #exchanges = (exchanges: Exchange[], before?: Exchange): string[] =>
    exchanges.flatMap((exchange, at) => {
      const skipped = exchange.turn - 1 - ((exchanges[at - 1] ?? before)?.lastTurn ?? Infinity)
      return [skipped > 0 ? this.#text.skipped(skipped) : '', this.#exchange(exchange)]
    })

  #exchange(exchange: Exchange): string {
    const {
      turn,
      prompt,
      added,
      choices,
      interim,
      reply,
      question,
      answer,
      edited,
      committed,
      ending,
      room,
    } = exchange
    const text = this.#text
    const promptChars = room.prompt === 'brief' ? this.#lineChars('said') : this.#chars(room.prompt)
    const asked = passage(withPastesShortened(prompt, promptChars), promptChars)
    const replyChars = Math.max(this.#chars(room.reply), this.#lineChars('reply'))
    const said =
      room.reply === 'brief' && replyChars < LEAST_GIST_CHARS
        ? `${openingOf(reply, replyChars)} ${line(question, this.#lineChars('reply'))}`.trim()
        : gistOf(reply + question, replyChars, answer)
    const facts = [edited && text.edited, committed && text.committed, ending !== 'closed' && text[ending]]
    const claude = text.claude(facts.filter(Boolean).join(', '))
    return [
      `${exchange.isPlan ? text.gavePlan(turn) : text.user(turn)}\n${quoted(asked)}`.trim(),
      this.#led(text.added, quoted(added.slice(-this.#mostListed('added')).map(this.#line).join('\n'))),
      this.#led(
        text.chose,
        bullets(
          choices
            .slice(-this.#mostListed('choices'))
            .map(
              (choice) => `${line(choice.question, this.#lineChars('code'))} → ${this.#line(choice.answer)}`,
            ),
        ),
      ),
      this.#led(text.interim, quoted(gistOf(interim, this.#chars('report')))),
      said ? `${claude}:\n${quoted(said)}` : `${claude}.`,
    ]
      .filter(Boolean)
      .join('\n\n')
  }

  earlier(): string[] {
    const { summary, exchanges } = this.#state
    return [
      this.#led(this.#text.summary, this.#quote(summary, 'plan', 0.4)),
      ...this.#exchanges(this.#fitting(exchanges.earlier)),
    ]
  }

  inHand(): string[] {
    const { summary, exchanges } = this.#state
    if (!exchanges.inHand.length) return summary ? [] : [this.#text.noRequest]
    return this.#exchanges(this.#fitting(exchanges.inHand), exchanges.earlier.at(-1))
  }

  plan(): string[] {
    const [{ plan }, text] = [this.#state, this.#text]
    if (!plan?.text && !plan?.file) return []
    const about = [
      text.accepted(plan.turn),
      plan.precedesCommit && text.committedSince,
      plan.file && text.planFile(this.#file(plan.file)),
    ]
    return [
      about.filter(Boolean).join(' '),
      // A title is of use only beside a file in which the rest can be read.
      plan.isInHand || !plan.file
        ? this.#outline(plan.text, plan.isInHand && !plan.precedesCommit ? 'plan' : 'report')
        : quoted(this.#line(titleOf(plan.text))),
    ]
  }

  draft(): string[] {
    const { draft } = this.#state
    return draft
      ? [draft.file ? this.#text.planFile(this.#file(draft.file)) : '', this.#outline(draft.text, 'request')]
      : []
  }

  #outline(plan: string, what: keyof typeof PASSAGE_CHARS): string {
    const most = this.#chars(what)
    // An outline can come out a little longer than asked, and should not be cut a second time for that.
    return quoted(passage(outlineOf(plan, most), Math.ceil(1.3 * most)))
  }

  rules(): string[] {
    return [
      bullets(
        this.#state.rules
          .slice(-this.#mostListed('rules'))
          .map(({ said, turn, lasts }) => this.#text[lasts ? 'rule' : 'order'](line(said, 300), turn)),
      ),
    ]
  }

  done(): string[] {
    const [{ shipped, todos, passed }, text] = [this.#state, this.#text]
    const commits = shipped.commits.slice(-this.#mostListed('commits'))
    const older = shipped.olderCommits + shipped.commits.length - commits.length
    return [
      bullets([
        older ? text.olderCommits(older) : '',
        ...commits.map(({ hash, subject }, at) =>
          text.commit(
            code(hash, 40),
            line(subject, this.#lineChars('code')),
            shipped.pushed && at === commits.length - 1,
          ),
        ),
        ...shipped.pullRequests
          .slice(-this.#mostListed('commits'))
          .map((address) => text.pullRequest(line(address, PATH_CHARS))),
        ...todos.done.slice(-this.#mostListed('done')).map((todo) => `[x] ${this.#line(todo.text)}`),
        passed && text.passed(code(passed, LINE_CHARS.said)),
      ]),
    ]
  }

  files(): string[] {
    const [{ files, shipped }, text] = [this.#state, this.#text]
    const listed = (paths: string[], most: number): string =>
      this.#first(paths.map(this.#file), most).join(', ')
    const most = this.#mostListed('files')
    if (!shipped.commits.length) return [listed(files.sinceCommit.concat(files.beforeCommit), most)]
    return [
      this.#led(text.sinceCommit, listed(files.sinceCommit, most)),
      this.#led(text.beforeCommit, listed(files.beforeCommit, Math.ceil(most / 2))),
    ]
  }

  todos(): string[] {
    const lines = this.#state.todos.open.map(
      ({ text, status }) =>
        `[ ] ${this.#line(text)}${status === 'in_progress' ? ` (${this.#text.inProgress})` : ''}`,
    )
    const list = bullets(this.#first(lines, this.#mostListed('todos')))
    const { staleSince } = this.#state.todos
    return [staleSince ? this.#led(this.#text.staleTodos(staleSince), list) : list]
  }

  failing(): string[] {
    const { failing } = this.#state
    if (!failing) return []
    return [
      fenced(passage(failing.command, COMMAND_CHARS)),
      this.#text.failedTimes(failing.runs.length),
      fenced(passage(failing.error, this.#chars('error'))),
    ]
  }

  deadEnds(): string[] {
    const text = this.#text
    const describe = ({ why, attempt, said, claim = '' }: DeadEnd): string => {
      const changes =
        typeof attempt === 'string'
          ? [this.#code(attempt)]
          : attempt.map(({ path, from, to }) =>
              text.change(this.#file(path), this.#code(from), this.#code(to)),
            )
      return text[why](
        this.#first(changes, 3).join(', '),
        line(said, this.#lineChars('code')),
        openingOf(claim, this.#lineChars('reply')),
      )
    }
    return [bullets(this.#state.deadEnds.slice(-this.#mostListed('deadEnds')).map(describe))]
  }

  next(): string[] {
    return this.#state.next ? [this.#step(this.#state.next)] : []
  }

  #step(step: NextStep): string {
    const { next } = this.#text
    if ('text' in step) return next[step.kind](line(step.text, NEXT_STEP_CHARS))
    if (step.kind !== 'resume') return next[step.kind]
    const { last, stopped } = step
    const target = last?.path
      ? this.#file(last.path)
      : this.#code(last?.text.replace(ENTERS_FOLDER, '') ?? '')
    const action = target && `${line(last!.name, 60)} ${target}`
    return [stopped ? next.stopped : last ? next.resume : next.unanswered, action && next.lastAction(action)]
      .join(' ')
      .trim()
  }
}

/** Writes the state as Markdown sections, cut down until they fit. A section with nothing to say is left out. */
export function writeWorkState(state: WorkState, cwd: string, text: HandoffText): string {
  let written = ''
  for (const scale of SCALES) {
    const sections = new Sections(state, cwd, text, scale)
    written = Object.entries(text.sections)
      .flatMap(([name, heading]) => {
        const paragraphs = sections[name as Section]().filter(Boolean)
        return paragraphs.length ? [`## ${heading}`, ...paragraphs] : []
      })
      .join('\n\n')
    if (Buffer.byteLength(written) <= MOST_TOKENS * BYTES_PER_TOKEN) break
  }
  return written
}
