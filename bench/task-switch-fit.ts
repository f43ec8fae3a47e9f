import type { Model } from '../src/main/detectors/task-switch/model.ts'
import type { Signal } from '../src/main/detectors/task-switch/signals.ts'
import type { Case } from './task-switch-cases.ts'

/**
 * What each signal is believed to be worth before any case is seen. A fit is pulled towards these and may
 * not cross zero, so a signal that the few cases hardly show (such as "new task:") keeps its plain meaning.
 */
const PRIOR: Record<Signal, number> = {
  announces: 3,
  answers: -2,
  refersBack: -1,
  chore: -1,
  pasted: -1,
  terse: -1,
  command: 0.5,
  promptKnown: -1,
  wrappedUp: 1,
  paused: 0.5,
  filesKnown: -2,
  filesNew: 1,
  wordsKnown: -2,
  looksAround: 0.5,
  delivered: 0.5,
  echoes: -1,
  carriedOn: -1,
  editsKnown: -0.5,
}
const PULL = 0.6
/** Joined cases outnumber real switches twenty to one, and are easier. */
const JOINED_WEIGHT = 0.25
const SWEEPS = 150

/** Logistic regression, by a Newton step on one weight at a time. */
export function fit(cases: Case[], signals: readonly Signal[]): Model {
  const sums = new Float64Array(cases.length)
  // The first column is the bias, which is free.
  const columns = [cases.map(() => 1), ...signals.map((signal) => cases.map((one) => one.signals[signal]))]
  const priors = [0, ...signals.map((signal) => PRIOR[signal])]
  const weights = priors.map(() => 0)
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    columns.forEach((column, index) => {
      const [weight, prior] = [weights[index]!, priors[index]!]
      let slope = index ? PULL * (weight - prior) : 0
      let curve = PULL
      cases.forEach(({ joined, isSwitch }, at) => {
        const value = column[at]!
        if (!value) return
        const score = 1 / (1 + Math.exp(-sums[at]!))
        const counts = joined ? JOINED_WEIGHT : 1
        slope += counts * (score - +isSwitch) * value
        curve += counts * score * (1 - score) * value * value
      })
      const stepped = weight - Math.max(-1, Math.min(1, slope / curve))
      weights[index] = stepped * prior < 0 ? 0 : stepped
      column.forEach((value, at) => (sums[at]! += (weights[index]! - weight) * value))
    })
  }
  return {
    bias: weights[0]!,
    weights: Object.fromEntries(signals.map((signal, at) => [signal, weights[at + 1]])),
  }
}
