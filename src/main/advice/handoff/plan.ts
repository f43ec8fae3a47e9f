/**
 * Writes a session's state as a handoff that fits in a fixed number of tokens.
 *
 * Cutting the finished text would lose its last sections. Instead every section has limits of its own, and one scale
 * applies to all of them. The plan is written at smaller and smaller scales until it fits.
 */
import { fenced } from '../../../shared/markdown.ts'
import type { HandoffText } from '../../../shared/text/handoff.ts'
import { BYTES_PER_TOKEN } from '../../analysis/timeline/items.ts'
import { outlineOf } from './accepted-plan.ts'
import type { DeadEnd } from './dead-ends.ts'
import { fromProject } from './files.ts'
import { gistOf } from './gist.ts'
import { bullets, code, line, passage, quoted } from './markdown.ts'
import type { NextStep } from './next-step.ts'
import { withPastesShortened } from './pasted.ts'
import type { WorkState } from './work-state.ts'

/** This leaves space for the heading or the request to Claude, so that the whole stays under 1,500 tokens. */
const MOST_TOKENS = 1330
/** Every limit below is multiplied by one of these: the largest with which the state fits. */
const SCALES = [3, 2.4, 1.9, 1.5, 1.2, 1, 0.85, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.05]

/** A passage grows into whatever room is left. A line or a list never grows past its limit. */
const PASSAGE_CHARS = {
  request: 1300,
  proposal: 900,
  plan: 1100,
  report: 600,
  prompt: 600,
  reply: 900,
  frame: 800,
  context: 800,
  command: 300,
  error: 700,
}
const LINE_CHARS = { said: 260, code: 120 }
const MOST_LISTED = {
  earlier: 4,
  since: 5,
  decisions: 5,
  rules: 12,
  commits: 5,
  files: 12,
  todos: 12,
  done: 6,
  deadEnds: 8,
}
const NEXT_STEP_CHARS = 420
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
  #prompt = (said: string, what: keyof typeof PASSAGE_CHARS): string =>
    this.#quote(withPastesShortened(said, this.#chars(what)), what)
  #gist = (reply: string, what: keyof typeof PASSAGE_CHARS, answer?: string): string =>
    quoted(gistOf(reply, this.#chars(what), answer))

  /** Keeps the first lines of a list, and says how many it left out. */
  #first(lines: string[], most: number): string[] {
    return lines.length > most ? [...lines.slice(0, most), this.#text.more(lines.length - most)] : lines
  }

  goal(): string[] {
    const [{ goal, earlier, since, decisions, summary }, text] = [this.#state, this.#text]
    // The first request explains all those after it, so it is always kept and gets more space.
    const open = earlier.open.flatMap((said, at, { length }) => {
      if (!at) return line(said, 2 * this.#lineChars('said'))
      return at > length - this.#mostListed('earlier') ? this.#line(said) : []
    })
    const committed = earlier.committed.filter((_, at, { length }) => !at || at === length - 1)
    const request = this.#prompt(goal.request, 'request')
    const exchange = [
      this.#led(text.context, this.#gist(goal.context, 'context', goal.request)),
      this.#led(text.reading, quoted(line(goal.reading, 2 * this.#lineChars('said')))),
      this.#led(text.proposal, this.#gist(goal.proposal, 'proposal', goal.answer)),
      this.#led(text.answer, this.#prompt(goal.answer, 'prompt')),
    ]
    const frame = this.#prompt(goal.frame, goal.frameLeads ? 'request' : 'frame')
    const opening =
      goal.isPlan || goal.frameLeads
        ? [goal.isPlan ? text.carryOutPlan : frame, this.#led(text.step, request)]
        : goal.proposal
          ? [text.agreed, this.#led(text.user, request)]
          : [request || (summary ? '' : text.noGoal)]
    return [
      ...opening,
      ...exchange,
      goal.frameLeads ? '' : this.#led(text.frame, frame),
      this.#led(text.since, bullets(since.slice(-this.#mostListed('since')).map(this.#line))),
      this.#led(
        text.decisions,
        bullets(
          decisions
            .slice(-this.#mostListed('decisions'))
            .map(({ question, answer }) => `${this.#line(question)} → ${this.#line(answer)}`),
        ),
      ),
      this.#led(text.earlier, bullets(open)),
      this.#led(text.committed, bullets(committed.map(this.#line))),
      this.#led(text.summary, this.#quote(summary, 'plan', 0.4)),
    ]
  }

  plan(): string[] {
    const { plan } = this.#state
    if (!plan) return []
    const where = plan.file ? this.#text.planFile(this.#file(plan.file)) : ''
    if (plan.state !== 'inHand')
      return [
        quoted(this.#line(plan.text.trim().split('\n', 1)[0]!)),
        `${this.#text.planBehind[plan.state]} ${where}`.trim(),
      ]
    return [where, this.#outline(plan.text)]
  }

  draft(): string[] {
    const { draft } = this.#state
    return draft
      ? [draft.file ? this.#text.planFile(this.#file(draft.file)) : '', this.#outline(draft.text)]
      : []
  }

  #outline(plan: string): string {
    const most = this.#chars('plan')
    // An outline can come out a little longer than asked, and should not be cut a second time for that.
    return quoted(passage(outlineOf(plan, most), Math.ceil(1.3 * most)))
  }

  rules(): string[] {
    return [bullets(this.#state.rules.slice(-this.#mostListed('rules')).map((said) => line(said, 300)))]
  }

  done(): string[] {
    const [{ shipped, todos, passed, report, reportPrecedesCommit }, text] = [this.#state, this.#text]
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
      this.#led(reportPrecedesCommit ? text.reportBeforeCommit : text.report, this.#gist(report, 'report')),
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
    return [bullets(this.#first(lines, this.#mostListed('todos')))]
  }

  failing(): string[] {
    const { failing } = this.#state
    if (!failing) return []
    return [
      fenced(passage(failing.command, this.#chars('command'))),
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
        this.#line(claim),
      )
    }
    return [bullets(this.#state.deadEnds.slice(-this.#mostListed('deadEnds')).map(describe))]
  }

  last(): string[] {
    const { prompt, reply, isOutdated } = this.#state.last
    return [
      this.#led(this.#text.user, this.#prompt(prompt, 'prompt')),
      this.#led(isOutdated ? this.#text.claudeEarlier : this.#text.claude, this.#gist(reply, 'reply')),
    ]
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
