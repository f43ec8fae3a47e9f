import type { Item, Source, ToolItem } from '../../analysis/timeline/timeline.ts'
import type { Part } from '../../transcript/entry.ts'
import { isObject, list, object, text, texts, type Raw } from '../../transcript/fields.ts'

/** What a handoff needs beyond the session's timeline, whose items hold only excerpts. */
export interface Sources {
  /** Returns a part in full, or nothing when its line is too large to be worth reading. */
  part: (source: Source) => Part | undefined
  /** Returns the git branch that the client wrote down with a part. */
  branch: (source: Source) => string
  /** Returns the tool calls of the subagent that a tool started, if the history has its transcript. */
  delegated: (tool: ToolItem) => ToolItem[] | undefined
  /** Returns the tool calls of another session, if the history has it. */
  toolsOfSession: (id: string) => ToolItem[]
  /** Tells whether the project is on this machine and a file, named from the project's folder, is no longer there. */
  isGone: (path: string) => boolean
}

/** Returns the whole text of a prompt, a reply or a summary, or the whole command or plan of a tool call. */
export function textOf(item: Item, { part }: Sources): string {
  const found = part(item.source)
  if (found?.kind === 'tool-use') return found.target
  return found && 'text' in found ? found.text : item.text
}

export function inputOf({ source }: ToolItem, { part }: Sources): Raw {
  const found = part(source)
  return found?.kind === 'tool-use' ? found.input : {}
}

/** Returns the questions that Claude put in a dialog, each with its options. */
export function questionsOf(tool: ToolItem, sources: Sources): string {
  return list(inputOf(tool, sources).questions)
    .map(object)
    .flatMap(({ question, options }) => [
      text(question),
      ...list(options)
        .filter(isObject)
        .map(({ label, description }, at) => `${at + 1}. ${texts([label, description]).join(': ')}`),
    ])
    .join('\n')
}

export function outputOf({ result }: ToolItem, { part }: Sources): string {
  const found = result && part(result.source)
  return found?.kind === 'tool-result' ? found.text : ''
}
