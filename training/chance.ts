import { mix } from '../src/main/prompts/grams.ts'

/** Returns a source of numbers from 0 to 1. A hash stands in for chance, so that training can be repeated exactly. */
export function seededChance(): () => number {
  let draws = 0
  return () => (mix(mix(1, ++draws), draws) >>> 0) / 2 ** 32
}

export function shuffle(list: unknown[], chance: () => number): void {
  for (let at = list.length - 1; at > 0; at--) {
    const other = Math.floor(chance() * (at + 1))
    ;[list[at], list[other]] = [list[other], list[at]]
  }
}
