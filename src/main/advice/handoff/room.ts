import type { Part, Wish } from './priorities.ts'

/** How much each part of a handoff may take. A part that is not in it is left out. */
export type Room = ReadonlyMap<Part, number>

/** A wish that does not fit is tried again at these shares of its size. */
const SHARES = [1, 0.85, 0.7, 0.55, 0.4]
/** A quotation in fewer bytes would be a fragment, so its turn is left out instead. */
const LEAST_QUOTED = 260

/** Grants the wishes in their order, each as far as the written text still fits, and returns that text. */
export function fitted(wishes: Wish[], write: (room: Room) => string, mostBytes: number): string {
  let room: Room = new Map()
  for (const wish of wishes) {
    for (const share of SHARES) {
      const wider = new Map(room)
      for (const [part, amount] of wish) {
        const least = typeof part === 'string' ? 0 : Math.min(amount, LEAST_QUOTED)
        wider.set(part, Math.max(wider.get(part) ?? 0, least, Math.ceil(amount * share)))
      }
      if (wish.every(([part]) => wider.get(part) === room.get(part))) break
      if (Buffer.byteLength(write(wider)) > mostBytes) continue
      room = wider
      break
    }
  }
  return write(room)
}
