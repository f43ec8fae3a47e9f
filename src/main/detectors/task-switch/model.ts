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
  bias: -0.4,
  weights: {
    announces: 3.3,
    answers: -2.9,
    refersBack: -2.5,
    chore: -3.1,
    pasted: -0.9,
    terse: -2,
    command: 2.3,
    promptKnown: -1.9,
    echoes: -2.1,
    delivered: 1.6,
    wrappedUp: 1.3,
    paused: 0.7,
    filesKnown: -1.8,
    editsKnown: -1.2,
    wordsKnown: -3,
    carriedOn: -2.3,
    filesNew: 1.2,
    looksAround: 1.1,
  },
}

export const MODEL_WITHOUT_HINDSIGHT: Model = {
  bias: -0.8,
  weights: {
    announces: 3.3,
    answers: -2.8,
    refersBack: -2.6,
    chore: -3,
    pasted: -0.6,
    terse: -2.2,
    command: 2.3,
    promptKnown: -3.6,
    echoes: -2.5,
    delivered: 1.1,
    wrappedUp: 1.2,
    paused: 0.8,
  },
}

/** From 0 to 1. */
export function scoreOf(signals: Signals, { bias, weights }: Model): number {
  let sum = bias
  for (const signal in weights) sum += weights[signal as Signal]! * signals[signal as Signal]
  return 1 / (1 + Math.exp(-sum))
}
