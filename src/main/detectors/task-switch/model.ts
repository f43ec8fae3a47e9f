import type { Signal, Signals } from './signals.ts'

/** The scores from which a prompt is called a task switch, a possible one, and worth a live warning. */
export const SURE = 0.55
export const POSSIBLE = 0.3
export const SURE_WITHOUT_HINDSIGHT = 0.7

export interface Model {
  bias: number
  weights: Partial<Record<Signal, number>>
}

/** Both models are printed by `bench/task-switch.ts`. Fit them again after changing a signal. */
export const MODEL: Model = {
  bias: -0.1,
  weights: {
    announces: 3.3,
    answers: -2.9,
    refersBack: -2.6,
    chore: -2.9,
    pasted: -1,
    terse: -2.2,
    command: 2.2,
    promptKnown: -2.1,
    echoes: -1.8,
    delivered: 1.5,
    wrappedUp: 1.3,
    paused: 0.9,
    filesKnown: -1.7,
    editsKnown: -1.2,
    wordsKnown: -2.9,
    carriedOn: -2.4,
    filesNew: 1.1,
    looksAround: 1,
  },
}

export const MODEL_WITHOUT_HINDSIGHT: Model = {
  bias: -0.6,
  weights: {
    announces: 3.2,
    answers: -2.8,
    refersBack: -2.7,
    chore: -3,
    pasted: -0.7,
    terse: -2.3,
    command: 2.3,
    promptKnown: -3.8,
    echoes: -2.1,
    delivered: 1.2,
    wrappedUp: 1.2,
    paused: 0.9,
  },
}

/** From 0 to 1. */
export function scoreOf(signals: Signals, { bias, weights }: Model): number {
  let sum = bias
  for (const signal in weights) sum += weights[signal as Signal]! * signals[signal as Signal]
  return 1 / (1 + Math.exp(-sum))
}
