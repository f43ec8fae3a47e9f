import type { ContentKind, PromptRoute } from '../../shared/content.ts'
import type { Note, Part } from './entry.ts'
import { COMMAND_TAG, unwrap, type Envelope } from './envelopes.ts'
import { blocksOf, object, tagged, text, type Raw } from './fields.ts'
import { readImage, readToolResult, refusalWords } from './tools.ts'

const SUMMARY_LEAD = 'This session is being continued from a previous conversation'
const CLIENT_LEAD =
  /^(?:Caveat: The messages below|Tool loaded\.$|Stop hook feedback:|Your claude\.ai usage limit has reset)/

export const note = (content: ContentKind, source: string, body: string, label = ''): Note => ({
  kind: 'note',
  content,
  source,
  label,
  text: body,
})

const skillName = (body: string): string => /[^/\\]*$/.exec(body.slice(0, 400).split('\n', 1)[0]!)![0]

/** Built-in commands open with their name; commands that expand to a prompt open with a message. */
function slashCommand(body: string, opensWith: string): Part {
  const command = tagged(body, 'command-name').replace(/^\/?/, '/')
  const args = tagged(body, 'command-args')
  if (opensWith === 'command-name' || command === '/') return { kind: 'command', name: command, text: args }
  return { kind: 'prompt', route: 'command', text: `${command} ${args}`.trim() }
}

function readWords(body: string, route: PromptRoute | undefined): Part {
  const tag = COMMAND_TAG.exec(body)?.[1]
  if (tag === 'bash-input') return { kind: 'command', name: '!', text: tagged(body, tag) }
  if (tag) return slashCommand(body, tag)
  if (body.startsWith('[Request interrupted by user')) return { kind: 'interrupt' }
  if (body.startsWith(SUMMARY_LEAD)) return { kind: 'summary', text: body }
  if (!route || CLIENT_LEAD.test(body)) {
    return body.startsWith('Base directory for this skill')
      ? note('prompts', 'skill', body, skillName(body))
      : note('hooks', 'meta', body)
  }
  const plan = route === 'typed' && body.startsWith('Implement the following plan')
  return { kind: 'prompt', route: plan ? 'plan' : route, text: body }
}

/** Sorts the text of a `user` line into what the user said and what others added. */
export function readUserText(source: string, route: PromptRoute | undefined): Part[] {
  const { before, words, after } = unwrap(source)
  const asNote = ({ content, tag, text }: Envelope): Part => note(content, tag, text)
  return [...before.map(asNote), ...(words ? [readWords(words, route)] : []), ...after.map(asNote)]
}

export function readUserContent(line: Raw, content: unknown, route: PromptRoute | undefined): Part[] {
  const parts: Part[] = []
  let prompt: Extract<Part, { kind: 'prompt' }> | undefined
  for (const each of blocksOf(content)) {
    const block = object(each)
    if (block.type === 'tool_result') {
      const result = readToolResult(line, block)
      const words = refusalWords(result)
      parts.push(result)
      if (words) parts.push({ kind: 'prompt', route: 'refusal', text: words })
    } else if (block.type === 'image' || block.type === 'document') {
      parts.push(readImage(block))
    } else if (line.isCompactSummary === true) {
      parts.push({ kind: 'summary', text: text(block.text) })
    } else {
      for (const part of readUserText(text(block.text), route)) {
        if (part.kind !== 'prompt') parts.push(part)
        else if (prompt) prompt.text += `\n${part.text}`
        else parts.push((prompt = part))
      }
    }
  }
  return parts
}

export function readUser(line: Raw): Part[] {
  const origin = text(object(line.origin).kind)
  const byClient =
    line.isMeta === true || line.promptSource === 'system' || (origin !== '' && origin !== 'human')
  const route = line.isSidechain === true ? 'agent' : 'typed'
  return readUserContent(line, object(line.message).content, byClient ? undefined : route)
}
