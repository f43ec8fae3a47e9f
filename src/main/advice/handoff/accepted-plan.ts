import type { Item, ToolItem } from '../../analysis/timeline/timeline.ts'
import { succeeded, type Turn } from '../../analysis/timeline/turns.ts'
import { readPlanPrompt, savedPlanPath } from '../../transcript/client-wording.ts'
import { outputOf, textOf, type Sources } from './sources.ts'

const PLAN_FILE = /[\\/]\.claude[\\/]plans[\\/]/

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
