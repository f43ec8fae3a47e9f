import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Sources } from '../advice/handoff/sources.ts'
import type { Source, ToolItem } from '../analysis/timeline/timeline.ts'
import { cwdOf, type SessionRef } from '../store/derived/sessions.ts'
import { Entries } from './entries.ts'
import type { ThreadTimeline } from './held-thread.ts'
import { isDirectory } from './plan-files.ts'
import type { Scope } from './scope.ts'
import { loadTimeline, threadsByAgent, timelineOf } from './timeline.ts'

/** Parsing a line takes ten times its size in memory. For a longer line, the item's excerpt is used. */
const MOST_LINE_BYTES = 4_000_000

/** Lets a handoff read from the archive. `file` holds the session's main thread. */
export function sourcesOf({ store }: Scope, session: SessionRef, file: number): Sources {
  const entries = new Entries(store)
  const cwd = cwdOf(store, session.key)
  const isOnThisMachine = isDirectory(cwd)
  const threads = threadsByAgent(store, session)
  // A source says where a part lies, but not in which file. Subagents have files of their own.
  const otherFiles = new WeakMap<Source, number>()
  const toolsIn = (timeline: ThreadTimeline): ToolItem[] =>
    timeline.items.filter((item) => item.kind === 'tool')
  return {
    part: (source) =>
      source[1] > MOST_LINE_BYTES ? undefined : entries.part(otherFiles.get(source) ?? file, source),
    branch: ([offset, length]) =>
      length > MOST_LINE_BYTES ? '' : (entries.at(file, offset, length)?.branch ?? ''),
    delegated({ id, result }) {
      const thread = threads
        .values()
        .find(({ agent, toolUse }) => toolUse === id || (!!agent && agent === result?.agentId))
      if (!thread) return undefined
      const tools = toolsIn(timelineOf(store, thread))
      for (const tool of tools)
        otherFiles.set(tool.source, thread.file).set(tool.result?.source ?? tool.source, thread.file)
      return tools
    },
    toolsOfSession(id) {
      const other = store.get<SessionRef>('SELECT * FROM shown_sessions WHERE id = ?', id)
      return other ? toolsIn(loadTimeline(store, other)) : []
    },
    isGone: (path) => isOnThisMachine && !existsSync(resolve(cwd, path)),
  }
}
