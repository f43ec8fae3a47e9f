import { shallowRef, watch, type ShallowRef } from 'vue'
import type { ConversationRow } from '../../../shared/results/conversation.ts'
import { api } from '../../api.ts'
import { useThreadView } from '../../thread-view.ts'

/** Rows are fetched in blocks around the view, and this many are kept. */
const BLOCK = 30
const MOST_KEPT = 600

/** The rows near the view, by item. They are fetched again when the session changes. */
export function useConversationRows(
  items: () => number[],
  range: () => [first: number, last: number],
): ShallowRef<Map<number, ConversationRow>> {
  const rows = shallowRef(new Map<number, ConversationRow>())
  const fetched = useThreadView().ask(() => {
    const [first, last] = range()
    const from = Math.max(0, Math.floor(first / BLOCK - 0.5)) * BLOCK
    const wanted = items().slice(from, Math.min(from + 6 * BLOCK, Math.ceil(last / BLOCK + 0.5) * BLOCK))
    return wanted.length ? { items: wanted } : undefined
  }, api.session.rows)

  watch(
    () => fetched.value,
    (arrived = []) => {
      const kept = new Map([...rows.value].slice(-MOST_KEPT))
      for (const row of arrived) {
        // An unchanged row keeps its identity, so that it is not rendered again.
        const known = kept.get(row.item)
        const same =
          known?.tokens === row.tokens &&
          known.call === row.call &&
          known.abandoned === row.abandoned &&
          known.tool?.finished === row.tool?.finished
        kept.delete(row.item)
        kept.set(row.item, same ? known : row)
      }
      rows.value = kept
    },
  )
  return rows
}
