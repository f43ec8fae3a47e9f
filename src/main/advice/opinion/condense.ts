/**
 * Turns a session into the numbered lines that Claude reads:
 *
 *     P7 USER: the total is still wrong
 *       ok: Read cart.ts; Edit cart.ts
 *       S3 FAILED Bash npm test => AssertionError: expected 18 to be 36
 *       claude: I rounded too early. It is fixed now.
 *
 * Texts are read whole from the archive and masked before they are cut, since half a secret is not recognised.
 */
import { UserError } from '../../../shared/user-error.ts'
import { residency } from '../../analysis/timeline/once.ts'
import {
  isTyped,
  isFullCompaction,
  type Item,
  type PromptItem,
  type Source,
  type Timeline,
  type ToolItem,
} from '../../analysis/timeline/timeline.ts'
import { excerpt } from '../../text/excerpt.ts'
import { maskEach } from '../../text/secrets.ts'
import { plain, plainLine } from '../../text/terminal.ts'

/** A session with more prompts and failed steps than this is refused. */
const MOST_NUMBERED = 5000
/** Of each run of successful tools, only the first and the last few are named. */
const NAMED_AT_EACH_END = 3
/** A handoff needs more of the last replies than a judgement does. */
const LAST_TURNS = 3
const LONG_PAUSE_MS = 3_600_000

const ROUTES: Partial<Record<PromptItem['route'], string>> = {
  queued: ' (while Claude worked)',
  refusal: ' (refusing a tool)',
  plan: ' (an accepted plan)',
}

/** A prompt or a failed step that Claude can name by its label. */
export interface Numbered {
  label: string
  record: string
  turn: number
  said: string
  /** Only a prompt that was typed between turns, and not the first, can start a new task. */
  mayStartTask: boolean
}

export interface Line {
  text: string
  numbered?: Numbered
}

/** Returns the whole text of a prompt, a reply or a tool's output, or the target of a tool call. */
export type ReadText = (source: Source) => string

/** A line whose texts are not masked yet. */
interface Draft {
  texts: string[]
  write: (masked: string[]) => Line
}

/** Claude Code attaches the file that `@path` names to its request, even when it has no tools. */
export const withoutMentions = (text: string): string => text.replaceAll('@', '＠')

/** A text stays on one line, so that it cannot pose as another numbered line. */
const cut = (text: string, head: number, tail = 0): string => plainLine(excerpt(text.trim(), head, tail))

const note = (text: string): Draft => ({ texts: [], write: () => ({ text: `  [${text}]` }) })

function promptDraft(prompt: PromptItem, isFirst: boolean, read: ReadText): Draft {
  const { record, turn, route } = prompt
  return {
    texts: [read(prompt.source)],
    write([text]) {
      const [label, said] = [`P${turn}`, cut(text!, 1200, 400)]
      const mayStartTask = !isFirst && isTyped(prompt)
      return {
        text: `${label} USER${ROUTES[route] ?? ''}: ${said}`,
        numbered: { label, record, turn, said, mayStartTask },
      }
    },
  }
}

function failureDraft({ name, source, result, turn }: ToolItem, label: string, read: ReadText): Draft {
  return {
    texts: [name, read(source), read(result!.source)],
    write([tool, target, output]) {
      const at = output!.indexOf(result!.failure!.line.slice(0, 40))
      const said = at < 0 ? cut(output!, 80, 200) : cut(output!.slice(at), 280)
      return {
        text: `  ${label} FAILED ${cut(tool!, 60)} ${cut(target!, 160)} => ${said}`,
        numbered: { label, record: result!.record, turn, said, mayStartTask: false },
      }
    },
  }
}

function toolsDraft(tools: ToolItem[], read: ReadText): Draft {
  const named = tools.toSpliced(NAMED_AT_EACH_END, Math.max(0, tools.length - 2 * NAMED_AT_EACH_END))
  return {
    texts: named.flatMap(({ name, source }) => [name, read(source)]),
    write(masked) {
      const words = named.map(({ path, result }, at) => {
        const [name, target] = [masked[2 * at]!, masked[2 * at + 1]!]
        const brief = path ? target.split(/[\\/]/).slice(-2).join('/') : target.replace(/^cd \S+ && /, '')
        return `${cut(name, 60)} ${cut(brief, 70)}${result?.halt ? ` (${result.halt})` : ''}`.trim()
      })
      if (named.length < tools.length)
        words.splice(NAMED_AT_EACH_END, 0, `(${tools.length - named.length} more)`)
      return { text: `  ok: ${words.join('; ')}` }
    },
  }
}

const replyDraft = (reply: Item, atLength: boolean, read: ReadText): Draft => ({
  texts: [read(reply.source)],
  write: ([text]) => ({ text: `  claude: ${atLength ? cut(text!, 3000, 1000) : cut(text!, 300, 150)}` }),
})

const isPrompt = (item: Item): item is PromptItem => item.kind === 'prompt' && !!item.record
const isFailure = (item: Item): boolean =>
  item.kind === 'tool' && !!item.result?.failure && !!item.result.record

function* draftsOf(items: Item[], read: ReadText, forHandoff: boolean): Generator<Draft> {
  const lastTurn = items.at(-1)?.turn ?? 0
  let tools: ToolItem[] = []
  let reply: Item | undefined
  let [prompts, failures, lastTime] = [0, 0, 0]

  function* endTools(): Generator<Draft> {
    if (tools.length) yield toolsDraft(tools, read)
    tools = []
  }
  function* endTurn(): Generator<Draft> {
    yield* endTools()
    if (reply) yield replyDraft(reply, forHandoff && reply.turn > lastTurn - LAST_TURNS, read)
    reply = undefined
  }

  for (const item of items) {
    if (isPrompt(item)) {
      yield* endTurn()
      const hours = Math.floor((item.time - lastTime) / LONG_PAUSE_MS)
      if (lastTime && hours > 0) yield note(`a pause of ${hours} h`)
      yield promptDraft(item, !prompts++, read)
    } else if (item.kind === 'tool' && isFailure(item)) {
      yield* endTools()
      yield failureDraft(item, `S${++failures}`, read)
    } else if (item.kind === 'interrupt' || isFullCompaction(item)) {
      yield* endTurn()
      yield note(item.kind === 'interrupt' ? 'the user interrupted' : 'the conversation was compacted')
    } else if (item.kind === 'tool') tools.push(item)
    else if (item.kind === 'reply') reply = item
    if (item.kind === 'reply' || item.kind === 'tool' || item.kind === 'prompt') lastTime = item.time
  }
  yield* endTurn()
}

export function condense(timeline: Timeline, read: ReadText, forHandoff: boolean): Line[] {
  const items = timeline.items.filter((item) => !residency(timeline).isAbandoned(item))
  if (items.filter((item) => isPrompt(item) || isFailure(item)).length > MOST_NUMBERED)
    throw new UserError('state', {
      en: `The session is too long for a second opinion: it has over ${MOST_NUMBERED} prompts and failed steps.`,
      ko: `세션이 너무 길어 Claude에게 물어볼 수 없습니다. 프롬프트와 실패한 단계가 ${MOST_NUMBERED}개를 넘습니다.`,
    })
  const drafts = [...draftsOf(items, read, forHandoff)]
  const masked = maskEach(drafts.flatMap(({ texts }) => texts).map(plain))
  let at = 0
  return drafts.map(({ texts, write }) => {
    const line = write(masked.slice(at, (at += texts.length)))
    return { ...line, text: withoutMentions(line.text) }
  })
}
