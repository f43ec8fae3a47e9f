import type { Item, ToolItem } from '../../analysis/timeline/timeline.ts'
import { succeeded, type Turn } from '../../analysis/timeline/turns.ts'
import { readPlanPrompt, savedPlanPath } from '../../transcript/client-wording.ts'
import { line } from './markdown.ts'
import { outputOf, textOf, type Sources } from './sources.ts'

const PLAN_FILE = /[\\/]\.claude[\\/]plans[\\/]/

/** A section gets at least this many characters, because fewer would add nothing to its heading. */
const LEAST_SHARE = 70
const LEAST_OPENING = 200

export interface Plan {
  /** The prompt or tool call that holds the plan. */
  item: Item
  text: string
  file?: string
}

const lastPlanFile = (items: Item[]): string | undefined =>
  items.findLast(
    (item): item is ToolItem =>
      item.kind === 'tool' && item.group === 'edit' && PLAN_FILE.test(item.path ?? ''),
  )?.path

/** Returns the last plan that the user accepted, whether it went on in the same context or in a new session. */
export function acceptedPlan(items: Item[], sources: Sources): Plan | undefined {
  const item = items.findLast((each) =>
    each.kind === 'tool'
      ? each.group === 'plan' && succeeded(each)
      : each.kind === 'prompt' && each.route === 'plan',
  )
  if (!item) return undefined
  const text = textOf(item, sources)
  if (item.kind === 'tool') {
    const file = savedPlanPath(outputOf(item, sources)) ?? lastPlanFile(items.filter(({ n }) => n < item.n))
    return { item, text, file }
  }
  const { plan, madeIn } = readPlanPrompt(text)
  return { item, text: plan, file: madeIn && lastPlanFile(sources.toolsOfSession(madeIn)) }
}

/** Returns the plan that Claude put forward as the last act of a turn, if the user did not accept it. */
export function draftPlan({ items, tools }: Turn, sources: Sources): Plan | undefined {
  const item = tools.at(-1)
  if (item?.group !== 'plan' || succeeded(item)) return undefined
  return { item, text: textOf(item, sources), file: lastPlanFile(items) }
}

export const titleOf = (plan: string): string => plan.trim().split('\n', 1)[0]!

/** Shortens a plan to about `most` characters. Its headings name the steps, so each keeps an equal share of text. */
export function outlineOf(plan: string, most: number): string {
  if (plan.length <= most) return plan
  const sections = plan
    .replace(/^[ \t]*```[^]*?^[ \t]*```/gm, '')
    .split(/^(?=#{1,3} )/m)
    .map((section) => section.trim().split('\n'))
  if (sections.length < 3) return plan
  const room = most - sections.reduce((sum, [heading]) => sum + heading!.length + 4, 0)
  // The first text says why the plan exists, and gets three shares.
  const opening = sections.findIndex(({ length }) => length > 1)
  const share = Math.floor(room / (sections.length + 2))
  return sections
    .flatMap(([heading, ...body], at) => {
      const chars = at === opening ? Math.max(3 * share, LEAST_OPENING) : share
      return chars < LEAST_SHARE ? heading! : [heading!, line(body.join(' '), chars)]
    })
    .join('\n')
}
