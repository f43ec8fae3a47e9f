import type { Todo } from '../../../shared/content.ts'
import type { Timeline } from '../../analysis/timeline/timeline.ts'
import { residency } from '../../analysis/timeline/once.ts'
import { succeeded } from '../../analysis/timeline/turns.ts'
import { outputOf, type Sources } from './sources.ts'

const CREATED = /#(\w+)/

/**
 * Returns Claude's own to-do list, and the item that last touched it.
 * A list that was last touched before item `from` belongs to other work.
 */
export function todosOf(
  timeline: Timeline,
  from: number,
  sources: Sources,
): { todos: Todo[]; touched: number } {
  let list: Todo[] = []
  let touched = -1
  for (const item of timeline.items) {
    if (item.kind !== 'tool' || item.group !== 'todo') continue
    if (!succeeded(item) || residency(timeline).isAbandoned(item)) continue
    const [first] = item.todos ?? []
    if (item.name === 'TodoWrite') {
      list = item.todos ?? []
    } else if (first?.id) {
      list = list.map((todo) =>
        todo.id === first.id
          ? { id: todo.id, text: first.text || todo.text, status: first.status || todo.status }
          : todo,
      )
    } else if (first) {
      // Only the result names a new entry's id.
      const id = CREATED.exec(outputOf(item, sources))?.[1]
      list = [...list, { ...first, id: id ?? String(list.length + 1) }]
    } else {
      continue
    }
    touched = item.n
  }
  return { todos: touched < from ? [] : list, touched }
}
