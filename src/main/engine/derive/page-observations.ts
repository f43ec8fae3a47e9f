import { findingKey } from '../../../shared/findings.ts'
import type { Opinion } from '../../../shared/opinion.ts'
import { detectorsWith, withOpinion } from '../../advice/opinion/apply.ts'
import { loadsOn } from '../../analysis/overhead/loads.ts'
import { billOf } from '../../analysis/timeline/bill.ts'
import { sketchOf, thinned } from '../../analysis/timeline/sketch.ts'
import {
  callAt,
  joinPages,
  nextCall,
  recordsOf,
  type Item,
  type Page,
  type ThreadInfo,
} from '../../analysis/timeline/timeline.ts'
import { isAtLeast } from '../../analysis/context-window.ts'
import { detect } from '../../advice/detect.ts'
import type { Observation, PageObservations } from '../../store/derived/observations.ts'

/** From this version on, the client writes a session's title into the session's own file. */
const NO_LEAF_TITLES_SINCE = '2.1.70'

const endsTurn = (item: Item, next: Item | undefined): boolean =>
  !next || (next.kind !== 'tool' && next.kind !== 'reply' && next.kind !== 'thinking' && item.kind !== 'note')

/** Reviews a page together with its neighbours, and keeps what starts on it. */
export function observePage(
  page: Page,
  withNeighbours: Page[],
  info: ThreadInfo,
  opinion?: Opinion,
): PageObservations {
  const timeline = withOpinion(joinPages(withNeighbours, info), opinion)
  const records = new Set<string>()
  for (const item of page.items) for (const record of recordsOf(item)) records.add(record)
  const { findings, moments, unchecked, failures, instructions } = detect(
    timeline,
    detectorsWith(opinion),
    records,
  )
  const observations: Observation[] = []
  const add = (
    record: string | undefined,
    n: number,
    observation: Omit<Observation, 'messageId' | 'model'>,
  ): void => {
    const call = callAt(timeline, Math.min(n, nextCall(timeline) - 1))
    if (record !== undefined && records.has(record)) {
      observations.push({ ...observation, messageId: call?.messageId ?? '', model: call?.model ?? '' })
    }
  }

  for (const data of findings) {
    // Long turns can put a fix-it loop's complaints pages apart. The first one's page then cannot see the last.
    const startsOutOfView = data.kind === 'fix-it-loop' && data.call < (timeline.calls[0]?.n ?? 0)
    const record = data.records.at(startsOutOfView ? -1 : 0)
    add(record, data.lastCall, { type: 'finding', key: data.kind, time: data.time, data })
  }
  for (const data of moments)
    add(data.records[0], data.call, { type: 'moment', key: findingKey(data), time: data.time, data })
  for (const { what, call, time, waste } of failures) {
    add(what.record, call, {
      type: 'failure',
      key: what.signature,
      time,
      waste,
      routine: what.routine,
      data: what,
    })
  }
  for (const { what, call, time } of instructions) {
    add(what.record, call, { type: 'instruction', key: what.key, time, data: what })
  }
  for (const item of page.items) {
    // The call that asked for the commit decides which session made it, and in which week.
    const asked = item.kind === 'tool' && item.result?.committed && callAt(timeline, item.call - 1)
    if (asked && !item.text.includes('--amend'))
      add(item.record, asked.n, { type: 'commit', key: '', time: asked.time, data: null })
    if (item.kind !== 'compaction') continue
    add(item.record, item.call, {
      type: 'compaction',
      key: item.trigger,
      time: item.time,
      data: { before: item.before },
    })
  }
  const leaves = (isAtLeast(info.version, NO_LEAF_TITLES_SINCE) ? [] : page.items)
    .filter((item, index) => endsTurn(item, page.items[index + 1]))
    .map((item) => recordsOf(item).at(-1)!)
  return {
    page: page.n,
    observations,
    unchecked,
    leaves,
    bill: billOf(page, timeline),
    loads: loadsOn(page, timeline),
    sketch: page === withNeighbours.at(-1) ? undefined : thinned(sketchOf(page, timeline)),
  }
}
