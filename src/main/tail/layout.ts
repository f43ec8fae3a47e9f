/** The kind of a file below `projects/`. It follows from the file's name within its session. */
export type Role = 'main' | 'subagent' | 'compaction' | 'meta'

export const isTranscriptName = (name: string): boolean =>
  name.endsWith('.jsonl') ||
  name === 'calls.jsonl.record' ||
  (name.startsWith('agent-') && name.endsWith('.meta.json'))

/** Claude Code moves a large tool output into this folder of the session. Such files are archived and restored, but never parsed. */
export const TOOL_RESULTS = 'tool-results'

/** Takes a file's name within its session. */
export const isToolResult = (name: string): boolean => name.startsWith(`${TOOL_RESULTS}/`)

/** A project's folder is named after an absolute path, so it starts with a dash or a drive letter. */
const PROJECT_FOLDER = /^(?:-|[A-Za-z]--)/

/** Splits off the project's folder from a path. Moving a project by hand can leave one such folder inside another. */
export function belowProject(path: string): string[] {
  const parts = path.split('/').slice(1)
  const first = parts.findIndex((part) => !PROJECT_FOLDER.test(part) || isTranscriptName(part))
  return first < 0 ? [] : parts.slice(first)
}

/** `session` is absent for a subagent's file that lies beside the sessions, because only its lines name its session. */
export function locate(path: string): { session?: string; name: string } {
  const [first = '', ...rest] = belowProject(path)
  if (rest.length) return { session: first, name: rest.join('/') }
  return first.startsWith('agent-') ? { name: first } : { session: first.replace(/\.jsonl$/, ''), name: '' }
}

/**
 * A place is a project's folder, or one name in it. A session's transcript and its folder are one place, because
 * the tool results in that folder count only beside the transcript.
 */
export function placeOf(path: string): string {
  const [project = '', entry] = path.split('/', 2)
  return entry ? `${project}/${entry.replace(/\.jsonl$/, '')}` : project
}

export const projectFolderOf = (path: string): string => path.split('/', 1)[0]!

export function roleOf(name: string): Role {
  if (!name) return 'main'
  if (name.endsWith('.meta.json')) return 'meta'
  return name.endsWith('.record') || name.includes('agent-acompact-') ? 'compaction' : 'subagent'
}

/** Returns the id in `subagents/agent-<id>.jsonl`. */
export const agentOf = (name: string): string =>
  name.replace(/^(?:.*\/)?(?:agent-)?|\.(?:jsonl|meta\.json)$/g, '')
