import type { Signal, Signals } from './signals.ts'

export interface Model {
  bias: number
  weights: Partial<Record<Signal, number>>
}

export const MODEL: Model = {
  bias: 1,
  weights: {
    announces: 2,
    answers: -2,
    refersBack: -1.5,
    chore: -1.5,
    pasted: -1,
    terse: -2,
    command: 1,
    promptKnown: -2,
    wrappedUp: 1,
    awaited: -0.5,
    paused: 0.5,
    filesKnown: -3,
    filesNew: 1,
    wordsKnown: -4,
    looksAround: 1,
  },
}

/** From 0 to 1. */
export function scoreOf(signals: Signals, { bias, weights }: Model): number {
  let sum = bias
  for (const signal in weights) sum += weights[signal as Signal]! * signals[signal as Signal]
  return 1 / (1 + Math.exp(-sum))
}
