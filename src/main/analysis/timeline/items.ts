import { crc32 } from 'node:zlib'
import { estimated, type ContentKind, type ToolGroup } from '../../../shared/content.ts'
import type { Entry, Part, ToolResult, ToolUse } from '../../transcript/entry.ts'
import { asksToCommit, diagnose } from '../../tool-output/diagnosis.ts'
import { brokenRules, silencesIn } from '../../tool-output/lint-rules.ts'
import { countLines, excerpt } from '../../text/excerpt.ts'
import { noScores, type Item, type Source, type ToolItem } from './timeline.ts'

/** These sizes are first guesses. Attribution then scales them to the measured growth. */
export const BYTES_PER_TOKEN = 3.4
const IMAGE_TOKENS = 1500
const TOOL_FRAME_TOKENS = 50
const SIGNATURE_CHARS_PER_TOKEN = 5

const SAMPLE_CHARS = 1000
const LONGEST_CWD = 300

/** Guesses tokens from bytes, which suits Korean as well as English. Of a long text, only the middle is measured. */
function guess(text: string): number {
  const from = Math.max(0, (text.length - SAMPLE_CHARS) >> 1)
  const sample = text.slice(from, from + SAMPLE_CHARS)
  return (text.length * (Buffer.byteLength(sample) / (sample.length || 1))) / BYTES_PER_TOKEN
}

const TOOL_CONTENT: Record<ToolGroup, ContentKind> = {
  read: 'files',
  shell: 'commands',
  poll: 'commands',
  search: 'search',
  web: 'search',
  agent: 'search',
  mcp: 'mcp',
  edit: 'replies',
  plan: 'replies',
  todo: 'replies',
  other: 'replies',
}

type Place = Pick<Item, 'n' | 'record' | 'source' | 'time' | 'turn' | 'call'>

/** The fields that every item has. */
export const common = <Kind extends Item['kind']>(
  kind: Kind,
  place: Place,
  content: ContentKind,
  tokens = 0,
  text = '',
): Place & Pick<Item, 'content' | 'tokens' | 'text'> & { kind: Kind } => ({
  kind,
  n: place.n,
  record: place.record,
  source: place.source,
  time: place.time,
  turn: place.turn,
  call: place.call,
  content,
  tokens: estimated(Math.ceil(tokens)),
  text,
})

/** A tool item and its result are made with every field, because V8 is much slower on objects of many shapes. */
function toolItem(use: ToolUse, { cwd }: Entry, place: Place): ToolItem {
  const { id, name, group, target, edits, todos } = use
  const tokens = use.inputLength / BYTES_PER_TOKEN + TOOL_FRAME_TOKENS
  const own: Omit<ToolItem, keyof ReturnType<typeof common>> = {
    id,
    name,
    group,
    commits: (group === 'shell' && asksToCommit(target)) || undefined,
    cwd: group === 'shell' ? cwd.slice(0, LONGEST_CWD) : undefined,
    unsandboxed: use.unsandboxed || undefined,
    path: use.path || undefined,
    range: use.range || undefined,
    edits: edits.length ? edits.map(({ before, after }) => [crc32(before), crc32(after)]) : undefined,
    silences: silencesIn(edits) || undefined,
    todos: todos.length ? todos.map((todo) => ({ ...todo, text: excerpt(todo.text, 120) })) : undefined,
    result: undefined,
  }
  return Object.assign(common('tool', place, TOOL_CONTENT[group], tokens, excerpt(target, 300, 100)), own)
}

/** A result whose call is not in the file still takes up context. */
export const orphanTool = (result: ToolResult, place: Place): ToolItem => ({
  ...common('tool', place, 'commands'),
  id: result.id,
  name: '',
  group: 'other',
})

/** Returns the tokens that the result is guessed to add. */
export function finishTool(tool: ToolItem, result: ToolResult, entry: Entry, source: Source): number {
  const { failure, symptom, check, committed, committingIn } = diagnose(tool, result)
  tool.result = {
    record: entry.uuid,
    source,
    time: entry.time || tool.time,
    failure,
    symptom,
    check,
    committed,
    committingIn,
    broke: failure && tool.group === 'shell' ? brokenRules(result.text) : undefined,
    halt: result.halt,
    agentId: result.agentId || undefined,
    images: result.images.length || undefined,
    loop: undefined,
  }
  if (result.images.length) tool.content = 'images'
  return guess(result.text) + result.images.length * IMAGE_TOKENS
}

export function itemOf(part: Exclude<Part, ToolResult>, entry: Entry, place: Place): Item {
  switch (part.kind) {
    case 'prompt': {
      // What the user said when refusing a tool is part of that tool's result, and is counted there.
      const tokens = part.route === 'refusal' ? 0 : guess(part.text) + 4
      return {
        ...common('prompt', place, 'prompts', tokens, excerpt(part.text, 1200, 400)),
        route: part.route,
        length: part.text.length,
        parent: entry.parent,
        scores: noScores(),
        branch: excerpt(entry.branch, 200),
      }
    }
    case 'command':
      return {
        ...common('command', place, 'prompts', guess(part.text) + 30, excerpt(part.text, 600)),
        name: excerpt(part.name, 80),
      }
    case 'reply': {
      const reply = common('reply', place, 'replies', guess(part.text), excerpt(part.text, 240, 160))
      return part.endsTurn ? Object.assign(reply, { endsTurn: true as const }) : reply
    }
    case 'thinking':
      // Newer clients keep only the signature, which grows with the thinking that it seals.
      return common(
        'thinking',
        place,
        'replies',
        guess(part.text) || part.signatureLength / SIGNATURE_CHARS_PER_TOKEN,
        excerpt(part.text, 40),
      )
    case 'tool-use':
      return toolItem(part, entry, place)
    case 'image':
      return common('image', place, 'images', IMAGE_TOKENS)
    case 'summary':
      return common('summary', place, 'summary', guess(part.text))
    case 'boundary':
      return {
        ...common('compaction', place, 'summary'),
        trigger: part.trigger,
        before: part.before,
        clearedTools: part.clearedTools,
      }
    case 'interrupt':
      return common('interrupt', place, 'prompts', 10)
    case 'error':
      return common('error', place, 'replies', 0, excerpt(part.text, 200))
    case 'note':
      return {
        ...common('note', place, part.content, guess(part.text) + 10, part.label),
        origin: part.source,
        lines: countLines(part.text),
        bytes: Buffer.byteLength(part.text),
        ...(part.loaded?.length && { loaded: part.loaded }),
      }
  }
}
