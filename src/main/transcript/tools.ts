import type { Edit, Halt, Todo, ToolGroup } from '../../shared/content.ts'
import type { Image, ToolResult, ToolUse } from './entry.ts'
import { contentText, count, isObject, jsonLength, list, name, object, text, type Raw } from './fields.ts'

const TOOLS: Partial<Record<ToolGroup, string[]>> = {
  read: ['Read', 'NotebookRead'],
  edit: ['Edit', 'MultiEdit', 'Write', 'NotebookEdit'],
  shell: ['Bash', 'PowerShell'],
  poll: ['BashOutput', 'TaskOutput', 'AgentOutputTool', 'KillBash', 'KillShell', 'TaskStop', 'Monitor'],
  search: ['Grep', 'Glob', 'LS', 'LSP'],
  web: ['WebFetch', 'WebSearch'],
  agent: ['Task', 'Agent'],
  plan: ['ExitPlanMode', 'exit_plan_mode'],
  todo: ['TodoWrite', 'TodoRead', 'TaskCreate', 'TaskUpdate', 'TaskList', 'TaskGet'],
}
const GROUPS = new Map(
  Object.entries(TOOLS).flatMap(([group, names]) => names.map((tool) => [tool, group as ToolGroup] as const)),
)

/** Editors that speak the Agent Client Protocol, such as Zed, put tools of their own in the place of the client's. */
const EDITORS_TOOL = /^mcp__acp__/
/** Their shell gives its status only in words. */
const EDITORS_FAILURE = /^(?:Timed out\. New output:|Exited with code [1-9]\d*\.Final output:)/

export const mcpServerOf = (tool: string): string => (tool.startsWith('mcp__') ? tool.split('__')[1]! : '')

function readEdits(input: Raw): Edit[] {
  return (Array.isArray(input.edits) ? input.edits.map(object) : [input]).map((edit) => ({
    before: text(edit.old_string),
    after: text(edit.new_string ?? edit.content ?? edit.new_source),
  }))
}

function readTodos(tool: string, input: Raw): Todo[] {
  if (tool === 'TaskCreate') return [{ id: '', text: text(input.subject), status: 'pending' }]
  if (tool === 'TaskUpdate') {
    return [{ id: name(input.taskId), text: text(input.subject), status: name(input.status) }]
  }
  return list(input.todos)
    .map(object)
    .map((todo) => ({ text: text(todo.content), status: name(todo.status) }))
}

export function readToolUse(block: Raw): ToolUse {
  const tool = name(block.name)
  const input = object(block.input)
  const group = GROUPS.get(tool.replace(EDITORS_TOOL, '')) ?? (mcpServerOf(tool) ? 'mcp' : 'other')
  const path = name(input.file_path ?? input.notebook_path)
  const subject =
    input.command ?? input.pattern ?? input.url ?? input.query ?? input.description ?? input.skill
  const partial = group === 'read' && (input.offset ?? input.limit) !== undefined
  return {
    kind: 'tool-use',
    id: name(block.id),
    name: tool,
    group,
    target: path || text(subject ?? input.path ?? input.plan),
    path,
    range: partial ? `${count(input.offset)}+${count(input.limit)}` : '',
    edits: group === 'edit' ? readEdits(input) : [],
    todos: group === 'todo' ? readTodos(tool, input) : [],
    unsandboxed: input.dangerouslyDisableSandbox === true,
    input,
    inputLength: jsonLength(input),
  }
}

export function readImage(block: Raw): Image {
  const source = object(block.source)
  return { kind: 'image', mediaType: name(source.media_type), base64: text(source.data) }
}

const REFUSED = /^(?:Error: )?The user doesn't want to (?:proceed|take this action)/
const CANCELLED =
  /^(?:<tool_use_error>)?(?:\[Request interrupted|Sibling tool call errored|Cancelled: |Interrupted by user|Tool execution (?:was )?(?:cancelled|aborted))/
const DENIED =
  /^(?:<tool_use_error>)?(?:Error: )?(?:Permission (?:to use|for this)|Claude requested permissions?|This (?:Bash )?command (?:requires|contains multiple operations)|PreToolUse:\S+ hook|Hook PreToolUse|\S+ operation blocked by hook|Blocked[: ])/

function haltOf(line: Raw, output: string): Halt | undefined {
  if (line.toolCallEnded === 'stopped_during_run') return 'cancelled'
  if (line.toolDenialKind) return line.toolDenialKind === 'user-rejected' ? 'refused' : 'denied'
  if (REFUSED.test(output)) return 'refused'
  if (CANCELLED.test(output)) return 'cancelled'
  return DENIED.test(output) ? 'denied' : undefined
}

function imagesIn(content: unknown): Image[] {
  const images: Image[] = []
  for (const block of list(content))
    if (isObject(block) && block.type === 'image') images.push(readImage(block))
  return images
}

export function readToolResult(line: Raw, block: Raw): ToolResult {
  // `toolUseResult` can hold more than the model was given, so only the block is measured.
  const output = contentText(block.content)
  const isError = block.is_error === true || EDITORS_FAILURE.test(output)
  return {
    kind: 'tool-result',
    id: name(block.tool_use_id),
    text: output,
    isError,
    halt: isError ? haltOf(line, output) : undefined,
    agentId: name(object(line.toolUseResult).agentId),
    images: imagesIn(block.content),
  }
}

const REASON_LEAD = /the user said:\n|the following reason for the rejection:\s/
const REASON_END = /\n\n(?:Note: The user's next message|<system-reminder>)/

/** Returns the words that the user typed when refusing a tool call. */
export function refusalWords(result: ToolResult): string {
  const lead = result.halt === 'refused' ? REASON_LEAD.exec(result.text) : null
  if (!lead) return ''
  const words = result.text
    .slice(lead.index + lead[0].length)
    .split(REASON_END, 1)[0]!
    .trim()
  // The client writes this itself when the user wants to discuss a question that Claude asked.
  return words.startsWith('The user wants to clarify') ? '' : words
}
