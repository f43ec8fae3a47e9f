import { Thread } from '../../src/main/analysis/timeline/thread.ts'
import { joinPages } from '../../src/main/analysis/timeline/timeline.ts'
import { SessionBuilder, type SessionOptions } from '../../src/main/demo/session-builder.ts'
import type { PromptModels } from '../../src/main/prompts/models.ts'
import { parseLine } from '../../src/main/transcript/line.ts'

export const session = (options?: SessionOptions) => new SessionBuilder(options)

/** Reads a built session with the real parser, and returns its main thread. */
export function timelineOf(built: SessionBuilder, models?: PromptModels) {
  const thread = new Thread(undefined, undefined, undefined, models && (() => models))
  for (const line of built.lines()) {
    const entry = parseLine(Buffer.from(line))
    if (typeof entry === 'object') thread.add(entry, 0, 0)
  }
  return joinPages(thread.pages, thread.state.info)
}
