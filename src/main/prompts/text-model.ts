/**
 * A text model says how likely a text is to have each of a few traits, such as "reports a fault".
 *
 * People say such a thing in a few words, often in the middle of a long prompt. So the weights of the grams are added
 * up over every run of `RUN` tokens, and the strongest runs decide. The text as a whole has a smaller say.
 */
import type { Grams } from './grams.ts'

export interface TextModel<Weights = Int8Array | Float32Array> {
  /** A trait's weights are multiplied by its scale. */
  scales: number[]
  /** Each bucket has a row, with a weight for each trait. */
  weights: Weights
}

const RUN = 5
/** The log-odds of a trait in words that say nothing. A fixed value did better in cross-validation than a learned one. */
const BIAS = -3
/** A long text has more runs that are strong by chance. This takes most of that advantage away. */
const LENGTH_PENALTY = 0.7
const wholeShare = ({ hashes }: Grams): number => 1.2 / Math.sqrt(hashes.length + 4)

export const rowOf = ({ weights, scales }: TextModel, hash: number): number =>
  (hash % (weights.length / scales.length)) * scales.length

/** These are reused from text to text, and grow when one is too long for them. */
let sums = new Float64Array(0)
let strengths = new Float64Array(0)

/** Returns the log-odds of each trait. */
export function weigh(model: TextModel, grams: Grams): number[] {
  const { scales, weights } = model
  const { hashes, ends } = grams
  const traits = scales.length
  const last = ends.length * traits
  if (sums.length < last + traits)
    [sums, strengths] = [new Float64Array(2 * (last + traits)), new Float64Array(2 * (last + traits))]

  // Row `n` of `sums` adds up the first `n` tokens, so a run is the difference of two rows.
  const buckets = (weights.length / traits) | 0
  const running = sums.fill(0, 0, traits)
  for (let token = 0, at = 0; token < ends.length; token++) {
    const to = (token + 1) * traits
    for (let trait = 0; trait < traits; trait++) running[to + trait] = running[to + trait - traits]!
    for (const end = ends[token]!; at < end; at++) {
      const row = (hashes[at]! % buckets) * traits
      for (let trait = 0; trait < traits; trait++) running[to + trait]! += weights[row + trait]!
    }
  }

  const runs = runsIn(grams)
  const span = Math.min(RUN * traits, last)
  const [penalty, whole] = [LENGTH_PENALTY * Math.log(runs), wholeShare(grams)]
  return scales.map((scale, trait) => {
    let total = 0
    for (let at = trait; at < runs * traits; at += traits)
      total += strengths[at] = Math.exp(scale * (running[at + span]! - running[at]!))
    return BIAS + Math.log(total) - penalty + scale * running[last + trait]! * whole
  })
}

const runsIn = ({ ends }: Grams): number => Math.max(1, ends.length - RUN + 1)

/** For training: how much each token counted towards a trait, in the text that was weighed last. */
export function influences({ scales }: TextModel, grams: Grams, trait: number): number[] {
  const runs = runsIn(grams)
  const strengthOf = (run: number): number =>
    run >= 0 && run < runs ? strengths[run * scales.length + trait]! : 0
  let [total, covering] = [0, 0]
  for (let run = 0; run < runs; run++) total += strengthOf(run)
  const whole = wholeShare(grams)
  return grams.ends.map(
    (_, token) => (covering += strengthOf(token) - strengthOf(token - RUN)) / total + whole,
  )
}
