/** Fits the text models by stochastic gradient descent, with a step for each weight that shrinks as it learns. */
import type { Grams } from '../src/main/prompts/grams.ts'
import { chanceOf, TRAITS, type Text } from '../src/main/prompts/models.ts'
import { influences, rowOf, weigh, type TextModel } from '../src/main/prompts/text-model.ts'
import { seededChance, shuffle } from './chance.ts'
import type { TextExample } from './text-examples.ts'

interface Recipe {
  /** Together the models must fit in 2 MB. */
  buckets: number
  /** How much an example from each source counts. */
  counts: Record<TextExample['source'], number>
}

const RECIPES: Record<Text, Recipe> = {
  prompt: { buckets: 96_000, counts: { real: 1, conversation: 0.4, example: 0.6, clause: 0.3 } },
  lead: { buckets: 40_000, counts: { real: 3, conversation: 3, example: 3, clause: 3 } },
  sentence: { buckets: 120_000, counts: { real: 1, conversation: 0.7, example: 1.5, clause: 2 } },
  answer: { buckets: 110_000, counts: { real: 1, conversation: 0.2, example: 0.2, clause: 0.05 } },
  closing: { buckets: 60_000, counts: { real: 1, conversation: 0.3, example: 0.3, clause: 0.1 } },
}

/** The corpus has almost no Korean, so the written examples must teach all of it. */
const KOREAN_COUNTS = 3
const STARTS = 2
const PASSES = 4
const STEP = 0.17
/** A bucket in fewer examples gets no weight: it would only record that somebody once wrote something. */
const FEWEST_EXAMPLES = 2
/** An error below this is not worth a step. */
const LEAST_ERROR = 0.003

/** A gram that mostly occurs on one side of a trait learns faster than one that occurs on both. */
function pacesOf(model: TextModel, examples: TextExample[]): Float32Array {
  const traits = model.scales.length
  const [cases, seen] = [new Float32Array(model.weights.length), new Float32Array(model.weights.length)]
  const [allCases, allSeen] = [new Float64Array(traits), new Float64Array(traits)]
  const [uses, lastUser] = [new Int32Array(seen.length), new Int32Array(seen.length).fill(-1)]
  examples.forEach(({ texts, targets }, n) => {
    for (const { hashes } of texts) {
      for (const hash of hashes) {
        const row = rowOf(model, hash)
        if (lastUser[row] === n) continue
        lastUser[row] = n
        uses[row]!++
        for (let trait = 0; trait < traits; trait++) {
          const target = targets[trait]
          if (target === undefined) continue
          cases[row + trait]! += target
          allCases[trait]! += target
          seen[row + trait]!++
          allSeen[trait]!++
        }
      }
    }
  })
  return cases.map((own, at) => {
    const trait = at % traits
    if (uses[at - trait]! < FEWEST_EXAMPLES) return 0
    // Four imagined examples at the usual rate keep a rare gram from looking certain.
    const usual = allCases[trait]! / allSeen[trait]!
    return 0.3 + 0.7 * Math.abs(Math.log((own / usual + 4) / ((seen[at]! - own) / (1 - usual) + 4)))
  })
}

function strongestOf(model: TextModel, texts: Grams[]): Grams {
  const odds = texts.length > 1 ? texts.map((grams) => weigh(model, grams)[0]!) : [0]
  return texts[odds.indexOf(Math.max(...odds))]!
}

function inBytes(weights: Float32Array, traits: number): TextModel<Int8Array> {
  const scales = Array.from({ length: traits }, () => 1e-9)
  weights.forEach(
    (weight, at) => (scales[at % traits] = Math.max(scales[at % traits]!, Math.abs(weight) / 127)),
  )
  return {
    scales,
    weights: new Int8Array(weights.map((weight, at) => Math.round(weight / scales[at % traits]!))),
  }
}

export function fitTextModel(name: Text, all: TextExample[]): TextModel<Int8Array> {
  const { buckets, counts } = RECIPES[name]
  const examples = all.filter((example) => example.name === name)
  const weights = new Float32Array(buckets * TRAITS[name].length)
  const model = { weights, scales: TRAITS[name].map(() => 1) }
  const paces = pacesOf(model, examples)
  const squares = new Float32Array(weights.length)

  function learn({ source, isKorean, texts, targets }: TextExample): void {
    const count = counts[source] * (isKorean ? KOREAN_COUNTS : 1)
    const grams = strongestOf(model, texts)
    const rows = grams.hashes.map((hash) => rowOf(model, hash))
    weigh(model, grams).forEach((odds, trait) => {
      const error = (chanceOf(odds) - (targets[trait] ?? chanceOf(odds))) * count
      if (Math.abs(error) < LEAST_ERROR) return
      const shares = influences(model, grams, trait)
      for (let token = 0, at = 0; token < shares.length; token++) {
        for (; at < grams.ends[token]!; at++) {
          const place = rows[at]! + trait
          const slope = error * shares[token]! * paces[place]!
          weights[place]! -= (STEP * paces[place]! * slope) / Math.sqrt((squares[place]! += slope ** 2))
        }
      }
    })
  }

  // One pass depends much on the order of the examples, so the model is the mean of the later passes of several starts.
  const mean = new Float32Array(weights.length)
  const chance = seededChance()
  for (let start = 0; start < STARTS; start++) {
    weights.fill(0)
    squares.fill(1)
    for (let pass = 0; pass < PASSES; pass++) {
      shuffle(examples, chance)
      examples.forEach(learn)
      if (pass) for (let at = 0; at < mean.length; at++) mean[at]! += weights[at]! / (STARTS * (PASSES - 1))
    }
  }
  return inBytes(mean, TRAITS[name].length)
}
