/** Reads Claude's own to-do list. Claude often works on without ticking entries off, so those are not passed on. */
import type { Todo } from '../../../shared/content.ts'
import type { Timeline, ToolItem } from '../../analysis/timeline/timeline.ts'
import { succeeded, turnsOf } from '../../analysis/timeline/turns.ts'
import { text } from '../../transcript/fields.ts'
import { closingReply, delegates, edits, isCommit } from '../turn-role.ts'
import { inputOf, outputOf, type Sources } from './sources.ts'

const CREATED = /#(\w+)/
const LISTED = /^#(\w+) \[(\w+)\] /gm
/** A list that this many turns of work have left untouched is no longer kept up. */
const OUTDATING_TURNS = 2

export interface Todos {
  /** `details` is the description that Claude gave an entry. It often holds findings that are written nowhere else. */
  open: (Todo & { details: string })[]
  done: Todo[]
  /** The prompt at which Claude last touched the list. */
  updatedAt: number
}

const NONE: Todos = { open: [], done: [], updatedAt: 0 }

type Entry = Todo & { touchedBy: ToolItem; createdBy?: ToolItem }

function updated(list: Entry[], tool: ToolItem, sources: Sources): Entry[] {
  const given = (tool.todos ?? []).map((todo) => ({ ...todo, touchedBy: tool }))
  const [first] = given
  if (tool.name === 'TodoWrite') return given
  if (tool.name === 'TaskList') {
    // Subagents tick entries off too, which only this listing shows.
    const listed = new Map(
      Array.from(outputOf(tool, sources).matchAll(LISTED), ([, id, status]) => [id, status]),
    )
    return list.map((todo) => ({ ...todo, status: listed.get(todo.id) ?? todo.status }))
  }
  if (!first) return list
  if (first.id)
    return list.map((todo) =>
      todo.id === first.id
        ? { ...todo, ...first, text: first.text || todo.text, status: first.status || todo.status }
        : todo,
    )
  // Only the result names a new entry's id. An id that is given out again begins a new list.
  const id = CREATED.exec(outputOf(tool, sources))?.[1] ?? String(list.length + 1)
  return [...(list.some((todo) => todo.id === id) ? [] : list), { ...first, id, createdBy: tool }]
}

/** A list that was last touched before item `from` belongs to other work. */
export function todosOf(timeline: Timeline, from: number, sources: Sources): Todos {
  const turns = turnsOf(timeline)
  const updates = turns
    .flatMap(({ tools }) => tools)
    .filter((tool) => tool.group === 'todo' && succeeded(tool))
  const list = updates.reduce<Entry[]>((entries, tool) => updated(entries, tool, sources), [])
  const latest = updates.findLast((tool) => list.some(({ touchedBy }) => touchedBy === tool))
  const workSince = ({ n }: ToolItem): number =>
    turns.filter((turn) => turn.prompt.n > n && (edits(turn) || delegates(turn) || turn.tools.some(isCommit)))
      .length
  if (!latest || latest.n < from || workSince(latest) >= OUTDATING_TURNS) return NONE
  const lastDone = list.findLastIndex(({ status }) => status === 'completed')
  const open = list.filter(
    ({ status, touchedBy }, at) =>
      (status === 'pending' || status === 'in_progress') && (at > lastDone || !workSince(touchedBy)),
  )
  // Claude seldom ticks off the entry with which it ends its turn, and its reply says how that one stands.
  const isWoundUp = !!closingReply(turns.at(-1)!) && open.every(({ status }) => status === 'in_progress')
  if (isWoundUp || !open.length) return NONE
  const detailsOf = ({ createdBy }: Entry): string =>
    createdBy ? text(inputOf(createdBy, sources).description) : ''
  return {
    open: open.map((todo) => ({ ...todo, details: detailsOf(todo) })),
    done: list.filter(({ status }) => status === 'completed'),
    updatedAt: latest.turn,
  }
}
