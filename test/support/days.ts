import type { SessionBuilder } from '../../src/main/demo/session-builder.ts'
import { sliceOf } from '../../src/main/queries/slice.ts'
import { scratchHome, synced } from './history.ts'
import { session } from './timeline.ts'

export const day = (n: number, options = {}) =>
  session({ name: `day ${n}`, start: `2026-11-${10 + n}`, ...options })

export async function history(...sessions: SessionBuilder[]) {
  const scope = await synced(scratchHome(...sessions))
  return [scope, sliceOf(scope, {})] as const
}
