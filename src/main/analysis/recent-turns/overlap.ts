import { TERMS } from '../../prompts/terms.ts'

/** These tables are all zeros between uses. They are several times as fast as a new map for every prompt. */
const maskOfTerm = new Uint16Array(TERMS)
const placeOfMask = new Uint16Array(2 ** 16)

/** Cuts each of `others` down to the terms that `own` has too. */
export function sharedWith(own: number[], others: number[][]): number[][] {
  for (const term of own) maskOfTerm[term] = 1
  const shared = others.map((terms) => terms.filter((term) => maskOfTerm[term]))
  for (const term of own) maskOfTerm[term] = 0
  return shared
}

/**
 * Answers many questions of the form "how much of this do those turns share?" after one pass over the terms.
 *
 * Each list of terms gets one bit, and each term a mask of the lists that have it. A group of lists is then a mask too.
 */
export class Overlap {
  /** Each mask that occurs, and the total weight of the terms that have it. */
  readonly #masks: number[] = []
  readonly #weights: number[] = []

  /** It takes 16 lists at most. */
  constructor(lists: number[][], weightOf: (term: number) => number = () => 1) {
    const distinct: number[] = []
    for (let bit = 0; bit < lists.length; bit++) {
      for (const term of lists[bit]!) {
        if (!maskOfTerm[term]) distinct.push(term)
        maskOfTerm[term]! |= 1 << bit
      }
    }
    for (const term of distinct) {
      const mask = maskOfTerm[term]!
      maskOfTerm[term] = 0
      if (!placeOfMask[mask]) {
        placeOfMask[mask] = this.#masks.push(mask)
        this.#weights.push(0)
      }
      this.#weights[placeOfMask[mask] - 1]! += weightOf(term)
    }
    for (const mask of this.#masks) placeOfMask[mask] = 0
  }

  /** The weight of the terms that both groups have. */
  common(a: number, b = a): number {
    const masks = this.#masks
    let total = 0
    for (let at = 0; at < masks.length; at++)
      if (masks[at]! & a && masks[at]! & b) total += this.#weights[at]!
    return total
  }

  /** The share of `a` that `b` has too. It starts from a guess worth `doubt`, so that two words prove little. */
  share(a: number, b: number, doubt: number): number {
    return (this.common(a, b) + doubt / 3) / (this.common(a) + doubt)
  }

  /**
   * Returns 0 for nothing in common, and nearly 1 for equal groups. Most values are small, so the root spreads them
   * out.
   */
  likeness(a: number, b: number): number {
    return Math.sqrt(this.common(a, b) / Math.sqrt((this.common(a) + 0.5) * (this.common(b) + 0.5)))
  }

  /** Like `likeness`, but every list of a group has an equal say, so that a long reply does not drown a short prompt. */
  evenLikeness(a: number, b: number): number {
    const says = Array.from(
      { length: 32 - Math.clz32(a | b) },
      (_, bit) => 1 / Math.sqrt(this.common(1 << bit) + 0.5),
    )
    const sayOf = (mask: number): number =>
      says.reduce((sum, say, bit) => (mask & (1 << bit) ? sum + say : sum), 0)
    let [both, first, second] = [0, 0.01, 0.01]
    this.#masks.forEach((mask, at) => {
      const [inFirst, inSecond, weight] = [sayOf(mask & a), sayOf(mask & b), this.#weights[at]!]
      both += weight * inFirst * inSecond
      first += weight * inFirst ** 2
      second += weight * inSecond ** 2
    })
    return Math.sqrt(both / Math.sqrt(first * second))
  }
}

/** Returns the mask of the lists from `from` to just before `to`. */
export const lists = (from: number, to: number): number => (1 << Math.max(0, to)) - (1 << Math.max(0, from))
