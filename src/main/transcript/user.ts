import type { ContentKind, PromptRoute } from '../../shared/content.ts'
import type { Note, Part } from './entry.ts'
import { list, object, tagged, text, type Raw } from './fields.ts'
import { readImage, readToolResult, refusalWords } from './tools.ts'

/** Tags in which the client wraps text that nobody typed. A user's own `<button>` is not among them. */
const CLIENT_TAGS = new Map<string, ContentKind>([
  ['system-reminder', 'hooks'],
  ['local-command-caveat', 'hooks'],
  ['user-prompt-submit-hook', 'hooks'],
  ['session-start-hook', 'hooks'],
  ['ide_opened_file', 'hooks'],
  ['ide_selection', 'files'],
  ['ide_diagnostics', 'hooks'],
  ['local-command-stdout', 'commands'],
  ['local-command-stderr', 'commands'],
  ['bash-stdout', 'commands'],
  ['bash-stderr', 'commands'],
  ['bash-notification', 'commands'],
  ['task-notification', 'commands'],
  ['agent-notification', 'search'],
  ['teammate-message', 'search'],
])
const OPENING_TAG = /^<([a-z_-]{1,40})[\s>]/
const SUMMARY_LEAD = 'This session is being continued from a previous conversation'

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

/** Sorts the text of a `user` line into what the user said and what the client added. */
export function readUserText(source: string, route: PromptRoute | undefined): Part[] {
  const parts: Part[] = []
  let body = source.trim()
  for (;;) {
    const tag = OPENING_TAG.exec(body)?.[1] ?? ''
    if (tag === 'command-name' || tag === 'command-message') return [...parts, slashCommand(body, tag)]
    if (tag === 'bash-input') return [...parts, { kind: 'command', name: '!', text: tagged(body, tag) }]
    const content = CLIENT_TAGS.get(tag)
    if (!content) break
    // Only reminders and editor state are put in front of a real prompt.
    const close = content === 'commands' || content === 'search' ? -1 : body.indexOf(`</${tag}>`)
    const end = close < 0 || parts.length > 20 ? body.length : close + tag.length + 3
    parts.push(note(content, tag, body.slice(0, end)))
    body = body.slice(end).trimStart()
  }
  if (!body) return parts
  if (body.startsWith('[Request interrupted by user')) return [...parts, { kind: 'interrupt' }]
  if (body.startsWith(SUMMARY_LEAD)) return [...parts, { kind: 'summary', text: body }]
  if (!route || body.startsWith('Caveat: The messages below') || body.startsWith('Stop hook feedback:')) {
    const skill = body.startsWith('Base directory for this skill')
    return [
      ...parts,
      note(skill ? 'prompts' : 'hooks', skill ? 'skill' : 'meta', body, skill ? skillName(body) : ''),
    ]
  }
  const plan = route === 'typed' && body.startsWith('Implement the following plan')
  return [...parts, { kind: 'prompt', route: plan ? 'plan' : route, text: body }]
}

export function readUserContent(line: Raw, content: unknown, route: PromptRoute | undefined): Part[] {
  const parts: Part[] = []
  let prompt: Extract<Part, { kind: 'prompt' }> | undefined
  for (const block of typeof content === 'string'
    ? [{ type: 'text', text: content }]
    : list(content).map(object)) {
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
  const byClient = line.isMeta === true || (origin !== '' && origin !== 'human')
  const route = line.isSidechain === true ? 'agent' : 'typed'
  return readUserContent(line, object(line.message).content, byClient ? undefined : route)
}
