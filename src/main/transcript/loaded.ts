/** Reads which MCP servers, skills, hooks and instruction files a record puts into the context, or calls on. */
import type { OverheadKind } from '../../shared/results/overhead.ts'
import type { Loaded, Part } from './entry.ts'
import { contentText, list, name, text, texts, type Raw } from './fields.ts'
import { mcpServerOf } from './tools.ts'

/** The client gives a hook's plain output to the model only on these events. */
const HEARD_EVENTS = new Set(['SessionStart', 'UserPromptSubmit'])
/** An entry of the skill listing is `- name: description`, or only `- name` when the listing is short of room. */
const SKILL_ENTRY = /^- ([^\s:]+(?::[^\s:]+)*)(?:: |:?\r?$)/

/** A server is spelt `claude.ai Gmail` in its instructions, and `claude_ai_Gmail` in the names of its tools. */
const serverId = (server: string): string => server.replace(/[^\w-]/g, '_')

/** Adds up the texts that belong to each name. A text without a name belongs to the client itself. */
function sized(kind: OverheadKind, named: [name: string, body: string][]): Loaded[] {
  const bytes = new Map<string, number>()
  for (const [owner, body] of named)
    if (owner && body) bytes.set(owner, (bytes.get(owner) ?? 0) + Buffer.byteLength(body) + 1)
  return Array.from(bytes, ([owner, size]) => ({ kind, name: owner, bytes: size }))
}

function listedSkills(attachment: Raw): Loaded[] {
  const known = new Set(texts(attachment.names))
  let skill = ''
  // A description may run over several lines, and may hold a list of its own.
  const lines = text(attachment.content)
    .split('\n')
    .map((line): [string, string] => {
      const opened = SKILL_ENTRY.exec(line)?.[1]
      if (opened && (!known.size || known.has(opened))) skill = name(opened)
      return [skill, line]
    })
  return sized('skill', lines)
}

function hookOutput(attachment: Raw): Loaded[] {
  // `SessionStart:startup` and `SessionStart:clear` are one hook, but `PostToolUse:Edit` names its matcher.
  const event = name(attachment.hookName).replace(/^(SessionStart):.*/, '$1') || name(attachment.hookEvent)
  if (attachment.type === 'hook_success' && !HEARD_EVENTS.has(event)) return []
  const command = name(attachment.command)
  return sized('hook', [[command ? `${event}: ${command}` : event, contentText(attachment.content)]])
}

export function loadedBy(attachment: Raw): Loaded[] {
  const paired = (owners: string[], bodies: unknown): [string, string][] =>
    owners.map((owner, at) => [name(owner), text(list(bodies)[at])])
  switch (attachment.type) {
    case 'skill_listing':
      return listedSkills(attachment)
    case 'mcp_instructions_delta':
      return sized('mcp', paired(texts(attachment.addedNames).map(serverId), attachment.addedBlocks))
    case 'deferred_tools_delta': {
      const tools = texts(attachment.addedNames)
      return sized('mcp', paired(tools.map(mcpServerOf), attachment.addedLines ?? tools))
    }
    case 'hook_success':
    case 'hook_additional_context':
      return hookOutput(attachment)
    default:
      return []
  }
}

export type Use = Pick<Loaded, 'kind' | 'name'>

/** Returns the server or the skill that a part calls on. Any slash command may be a skill. */
export function useIn(part: Part): Use | undefined {
  if (part.kind === 'prompt' && part.route === 'command')
    return { kind: 'skill', name: name(/^\/?(\S*)/.exec(part.text)![1]) }
  if (part.kind !== 'tool-use') return undefined
  const { input } = part
  if (mcpServerOf(part.name)) return { kind: 'mcp', name: mcpServerOf(part.name) }
  if (part.name === 'ReadMcpResourceTool') return { kind: 'mcp', name: serverId(name(input.server)) }
  if (part.name !== 'Skill') return undefined
  return { kind: 'skill', name: name(input.skill ?? input.command).replace(/^\//, '') }
}
