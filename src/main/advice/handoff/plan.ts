/** Writes a session's state as the sections of a handoff, within a fixed number of tokens. */
import { fenced } from '../../../shared/markdown.ts'
import type { HandoffText } from '../../../shared/text/handoff.ts'
import { BYTES_PER_TOKEN } from '../../analysis/timeline/items.ts'
import { titleOf } from './accepted-plan.ts'
import type { DeadEnd } from './dead-ends.ts'
import { fromProject } from '../folder.ts'
import { splitByOtherFolder } from './files.ts'
import { startOf } from './cuts.ts'
import { openingOf, outlineOf } from './gist.ts'
import { bullets, code, line, passage, quoted } from './markdown.ts'
import { wishesOf, type Part } from './priorities.ts'
import { Quotes } from './quotes.ts'
import { fitted, type Room } from './room.ts'
import type { WorkState } from './work-state.ts'

const MOST_TOKENS = 1490
const CHARS = { said: 200, rule: 300, code: 120, command: 400, path: 240, step: 200 }
const MOST_PULL_REQUESTS = 3
const MOST_LEFT_FILES = 4

type Section = keyof HandoffText['sections']

const led = (lead: string, body: string): string => body && `${lead}\n${body}`

/** Each method returns the paragraphs of its section, in the room that its parts were given. */
class Sections implements Record<Section, (room: Room) => string[]> {
  readonly #state: WorkState
  readonly #cwd: string
  readonly #text: HandoffText
  readonly #quotes: Quotes
  /** Most wishes are for turns, so the other sections are written once for each size that they are given. */
  readonly #written = new Map<string, string[]>()

  constructor(state: WorkState, cwd: string, text: HandoffText) {
    this.#state = state
    this.#cwd = cwd
    this.#text = text
    this.#quotes = new Quotes(state.conversation, cwd, text)
  }

  #file = (path: string): string => code(fromProject(path, this.#cwd), CHARS.path)

  write(section: Section, room: Room): string[] {
    const quotesTurns = section === 'earlier' || section === 'inHand'
    return quotesTurns ? this[section](room) : this.#once(section, room, () => this[section](room))
  }

  #once(name: string, room: Room, write: () => string[]): string[] {
    const key = `${name} ${[...room].flatMap(([part, amount]) => (typeof part === 'string' ? part + amount : [])).join()}`
    if (!this.#written.has(key)) this.#written.set(key, write())
    return this.#written.get(key)!
  }

  #gist(part: 'summary' | 'plan' | 'draft', said: string, room: Room): string {
    const bytes = room.get(part)
    return bytes && said ? quoted(outlineOf(said, bytes)) : ''
  }

  #last<T>(part: Part, all: T[], room: Room): T[] {
    return all.slice(Math.max(0, all.length - (room.get(part) ?? 0)))
  }

  /** Keeps the first entries of a list, and says how many it left out. */
  #first<T>(all: T[], most: number | undefined, write: (entry: T) => string): string[] {
    if (!most) return []
    return [
      ...all.slice(0, most).map(write),
      ...(all.length > most ? [this.#text.more(all.length - most)] : []),
    ]
  }

  #turns(room: Room, inHand: boolean): string[] {
    return this.#quotes
      .write(room)
      .flatMap(({ exchange, paragraphs }) =>
        exchange.turn.prompt.n >= this.#state.workStart === inHand ? paragraphs : [],
      )
  }

  earlier(room: Room): string[] {
    return [
      ...this.#once('summary', room, () => [
        led(this.#text.summary, this.#gist('summary', this.#state.summary, room)),
      ]),
      ...this.#turns(room, false),
    ]
  }

  inHand(room: Room): string[] {
    const { summary, conversation } = this.#state
    return conversation.length || summary ? this.#turns(room, true) : [this.#text.noRequest]
  }

  plan(room: Room): string[] {
    const [{ plan }, text] = [this.#state, this.#text]
    if (!plan?.text && !plan?.file) return []
    const about = [
      text.accepted(plan.turn),
      plan.precedesCommit && text.committedSince,
      plan.file && text.planFile(this.#file(plan.file)),
    ]
    return [
      about.filter(Boolean).join(' '),
      this.#gist('plan', plan.text, room) || quoted(line(titleOf(plan.text), CHARS.said)),
    ]
  }

  draft(room: Room): string[] {
    const { draft } = this.#state
    if (!draft) return []
    return [
      draft.file ? this.#text.planFile(this.#file(draft.file)) : '',
      this.#gist('draft', draft.text, room),
    ]
  }

  rules(room: Room): string[] {
    return [
      bullets(
        this.#last('rules', this.#state.rules, room).map(({ said, turn, lasts }) =>
          this.#text[lasts ? 'rule' : 'order'](line(said, CHARS.rule), turn),
        ),
      ),
    ]
  }

  done(room: Room): string[] {
    const [{ shipped, todos, passed }, text] = [this.#state, this.#text]
    const commits = this.#last('commits', shipped.commits, room)
    const older = shipped.olderCommits + shipped.commits.length - commits.length
    return [
      bullets([
        older ? text.olderCommits(older) : '',
        ...commits.map(({ hash, subject, folder = '' }, at) =>
          text.commit(
            code(hash, 40),
            line(subject, CHARS.code),
            code(folder, CHARS.path),
            shipped.pushed && at === commits.length - 1,
          ),
        ),
        ...shipped.branches.map(({ name, folder }) =>
          text.madeBranch(code(name, CHARS.code), code(folder, CHARS.path)),
        ),
        ...shipped.pullRequests
          .slice(-Math.min(MOST_PULL_REQUESTS, room.get('commits') ?? 1))
          .map(({ number, address, isMerged }) =>
            text[isMerged ? 'merged' : 'opened'](address ? line(address, CHARS.path) : `#${number}`),
          ),
        ...this.#last('finished', todos.done, room).map((todo) => `[x] ${line(todo.text, CHARS.code)}`),
        passed && text.passed(code(passed, CHARS.command)),
      ]),
    ]
  }

  files(room: Room): string[] {
    const [{ files, leftFiles, lacksFiles, notes }, text] = [this.#state, this.#text]
    const { folder, inside, others } = splitByOtherFolder(files)
    const most = room.get('files') ?? 0
    // Both lists share the room, by how many of the latest files each has.
    const mostInside = files.slice(0, most).filter((file) => !others.includes(file)).length
    return [
      led(text.files, this.#first(others, most && Math.max(1, most - mostInside), this.#file).join(', ')),
      led(
        text.filesElsewhere(code(folder, CHARS.path)),
        this.#first(inside, most && Math.max(1, mostInside), this.#file).join(', '),
      ),
      led(text.leftFiles, this.#first(leftFiles, Math.min(most, MOST_LEFT_FILES), this.#file).join(', ')),
      lacksFiles ? text.lacksFiles : '',
      led(text.notes, this.#last('notes', notes, room).map(this.#file).join(', ')),
    ]
  }

  todos(room: Room): string[] {
    const { open, updatedAt } = this.#state.todos
    const entries = this.#first(
      open,
      room.get('todos'),
      ({ text, details }) =>
        `[ ] ${[line(text, CHARS.said), line(details, room.get('details') ?? 0)].filter(Boolean).join(': ')}`,
    )
    return [led(this.#text.todos(updatedAt), bullets(entries))]
  }

  failing(room: Room): string[] {
    const [{ failing }, chars] = [this.#state, room.get('error')]
    if (!failing || !chars) return []
    return [
      fenced(passage(failing.command, CHARS.command)),
      this.#text.failedTimes(failing.runs.length),
      fenced(passage(failing.error, chars)),
    ]
  }

  deadEnds(room: Room): string[] {
    const text = this.#text
    const describe = ({ why, attempt, said, claim = '' }: DeadEnd): string => {
      const changes =
        typeof attempt === 'string'
          ? [code(attempt, CHARS.code)]
          : this.#first(attempt, 3, ({ path, from, to }) =>
              text.change(this.#file(path), code(from, CHARS.code), code(to, CHARS.code)),
            )
      return text[why](
        changes.join(', '),
        line(said, CHARS.code),
        line(openingOf(claim, CHARS.said), CHARS.rule),
      )
    }
    return [bullets(this.#last('deadEnds', this.#state.deadEnds, room).map(describe))]
  }

  next(): string[] {
    const turn = this.#state.conversation.at(-1)?.turn.prompt.turn ?? 0
    return this.#state.next.map(({ kind, said }) =>
      this.#text.next[kind](
        kind === 'fix' ? code(said, CHARS.command) : startOf(line(said, 2 * CHARS.step), CHARS.step),
        turn,
      ),
    )
  }
}

/** `headBytes` is the length of what will go before the sections. A section with nothing to say is left out. */
export function writeWorkState(state: WorkState, cwd: string, text: HandoffText, headBytes: number): string {
  const sections = new Sections(state, cwd, text)
  const write = (room: Room): string =>
    Object.entries(text.sections)
      .flatMap(([name, heading]) => {
        const paragraphs = sections.write(name as Section, room).filter(Boolean)
        return paragraphs.length ? [`## ${heading}`, ...paragraphs] : []
      })
      .join('\n\n')
  return fitted(wishesOf(state), write, MOST_TOKENS * BYTES_PER_TOKEN - headBytes)
}
