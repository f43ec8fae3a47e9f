/** Logistic regression with an L2 penalty, by dual coordinate ascent: it needs no learning rate and few passes. */
import { chanceOf } from '../src/main/prompts/models.ts'
import { seededChance, shuffle } from './chance.ts'

export interface Example {
  /** The features that are not zero, and their values. */
  at: ArrayLike<number>
  values: ArrayLike<number>
  /** From 0 to 1. */
  label: number
  /** How much a mistake on it costs, against the penalty. */
  weight: number
}

const BISECTIONS = 20
/** The bias is a feature that always has the value `biasValue`. A larger one is penalised less. */
export function fitLogistic(
  examples: Example[],
  features: number,
  passes: number,
  biasValue: number,
): { bias: number; weights: Float64Array } {
  const weights = new Float64Array(features)
  const duals = new Float64Array(examples.length)
  let bias = 0
  const order = examples.map((_, n) => n)
  const chance = seededChance()
  for (let step = 0; step < passes * order.length; step++) {
    if (step % order.length === 0) shuffle(order, chance)
    const n = order[step % order.length]!
    const { at, values, label, weight } = examples[n]!
    let [odds, square] = [bias, biasValue ** 2]
    for (let k = 0; k < at.length; k++) {
      odds += weights[at[k]!]! * values[k]!
      square += values[k]! ** 2
    }
    // At the optimum, an example's dual is its weight times the error that remains.
    let [low, high] = [weight * (label - 1), weight * label]
    for (let k = 0; k < BISECTIONS; k++) {
      const dual = (low + high) / 2
      if (dual > weight * (label - chanceOf(odds + (dual - duals[n]!) * square))) high = dual
      else low = dual
    }
    const change = (low + high) / 2 - duals[n]!
    duals[n]! += change
    bias += change * biasValue ** 2
    for (let k = 0; k < at.length; k++) weights[at[k]!]! += change * values[k]!
  }
  return { bias, weights }
}
