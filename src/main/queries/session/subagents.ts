import { estimated } from '../../../shared/content.ts'
import type { Subagent } from '../../../shared/results/session.ts'
import type { Digest } from '../../analysis/digest.ts'
import { joinOutlines, type Outline } from '../../analysis/timeline/outline.ts'
import { MAIN } from '../../analysis/timeline/routing.ts'
import type { Sketch } from '../../analysis/timeline/sketch.ts'
import type { ToolItem } from '../../analysis/timeline/timeline.ts'
import { fromJson } from '../../store/codec.ts'
import { filesOfSession } from '../../store/archive/archive.ts'
import { readCheckpoint } from '../../store/derived/cursors.ts'
import type { SessionRef } from '../../store/derived/sessions.ts'
import type { Store } from '../../store/store.ts'
import { agentOf, roleOf } from '../../tail/layout.ts'
import { threadsByAgent } from '../timeline.ts'

function metaByAgent(store: Store, session: SessionRef): Map<string, Digest['agent']> {
  const files = filesOfSession(store, session.id, session.folder).filter(
    ({ name }) => roleOf(name) === 'meta',
  )
  return new Map(
    files.map(({ id, name }) => [
      agentOf(name),
      readCheckpoint<{ digest: Digest }>(store, id, 'analysis')?.digest.agent,
    ]),
  )
}

export function subagentsOf(store: Store, session: SessionRef, parent: Sketch): Subagent[] {
  const metas = metaByAgent(store, session)
  const starts = parent.agentTools
  const named = new Map(
    starts.flatMap((tool) => [[tool.id, tool] as const, [tool.result?.agentId ?? tool.id, tool] as const]),
  )
  const threads = [...threadsByAgent(store, session).values()]
    .filter(({ agent, calls }) => agent !== MAIN && calls > 0 && !agent.startsWith('acompact-'))
    .map((thread) => {
      const outlines = store.column<string>(
        'SELECT outline FROM pages WHERE thread = ? ORDER BY n',
        thread.id,
      )
      const meta = metas.get(thread.agent)
      const tool = named.get(thread.agent) ?? named.get(meta?.toolUseId || thread.toolUse)
      return {
        thread,
        meta,
        tool,
        outline: joinOutlines(outlines.map((outline) => fromJson<Outline>(outline))),
      }
    })
    .sort((a, b) => a.outline.started - b.outline.started)
  const unclaimed = new Set(starts).difference(new Set(threads.map(({ tool }) => tool)))

  return threads.flatMap(({ thread, meta, tool, outline }): Subagent[] => {
    // Early clients do not record which tool call started a subagent, but that call was open while it ran.
    const wasOpen = ({ time, result }: ToolItem): boolean =>
      time <= outline.started && outline.started <= (result?.time ?? Infinity)
    const start = tool ?? unclaimed.values().find(wasOpen)
    if (start) unclaimed.delete(start)
    // A single call that no tool started is only the client warming its cache.
    if (!start && outline.calls === 1) return []
    const during = (time: number): number =>
      Math.max(
        0,
        parent.times.findLastIndex((each) => each <= time),
      )
    const fromCall = start ? Math.max(0, start.call - 1) : during(outline.started)
    return [
      {
        agent: thread.agent,
        type: meta?.agentType ?? '',
        description: meta?.description || start?.text || '',
        calls: outline.calls,
        peak: outline.peak,
        keptOut: estimated(Math.max(0, outline.peak - thread.info.startup - (start?.tokens ?? 0))),
        spark: outline.spark.map((context) => Math.round(context / 1000)),
        item: start?.n ?? null,
        fromCall,
        toCall: Math.max(fromCall, during(outline.ended)),
      },
    ]
  })
}
