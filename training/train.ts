/**
 * Fits both layers. A signal model must learn how far to trust a text model on a stranger's words, so its examples
 * are read with text models that never saw their author.
 */
import {
  COMMONNESS_BUCKETS,
  SIGNAL_MODELS,
  TEXTS,
  TRAITS,
  type PromptModels,
} from '../src/main/prompts/models.ts'
import { commonnessOf, countAuthor, countWritten } from './commonness.ts'
import type { Group } from './groups.ts'
import { joinedSessions } from './joined.ts'
import { fitSignalModel, signalExamples, type SignalExample } from './signal-models.ts'
import { realExamples, writtenExamples } from './text-examples.ts'
import { fitTextModel } from './text-models.ts'
import { readClauses, readExamples } from './written.ts'

const ROUNDS = 3
/** Prompts that are this short and have no trait fill the gaps in clauses. */
const LONGEST_FILLER = 60

const each = <Name extends string, Value>(
  names: readonly Name[],
  valueOf: (name: Name) => Value,
): Record<Name, Value> =>
  Object.fromEntries(names.map((name) => [name, valueOf(name)])) as Record<Name, Value>

const UNTRAINED: PromptModels = {
  text: each(TEXTS, (name) => {
    const zeros = TRAITS[name].map(() => 0)
    return { scales: zeros, weights: new Int8Array(zeros) }
  }),
  signal: each(SIGNAL_MODELS, () => ({ bias: -18, weights: {}, trees: [] })),
  commonness: new Int8Array(COMMONNESS_BUCKETS),
}

/** Returns a function that fits the text models and the commonness of terms, on every group but one. */
export function firstLayerOf(groups: Group[]): (heldOut?: Group) => PromptModels {
  const examples = readExamples()
  const fillers = examples
    .flat()
    .filter(({ targets, prompt }) => !Object.values(targets).some(Boolean) && prompt.length <= LONGEST_FILLER)
    .map(({ prompt }) => prompt)
  const general = {
    texts: [...examples.flat(), ...readClauses(fillers)].flatMap(writtenExamples),
    terms: examples.flatMap(countWritten),
  }
  const material = groups.map(({ sessions, conversations }) => ({
    texts: [
      ...sessions.flatMap((session) => realExamples(session, UNTRAINED)),
      ...conversations.flatMap(writtenExamples),
    ],
    terms: [
      ...[...Map.groupBy(sessions, ({ author }) => author).values()].flatMap(countAuthor),
      ...countWritten(conversations),
    ],
  }))
  return (heldOut) => {
    const used = [general, ...material.filter((_, at) => groups[at] !== heldOut)]
    const texts = used.flatMap((own) => own.texts)
    return {
      ...UNTRAINED,
      commonness: commonnessOf(used.flatMap(({ terms }) => terms)),
      text: each(TEXTS, (name) => fitTextModel(name, texts)),
    }
  }
}

export interface Trained {
  models: PromptModels
  /** For cross-validation: each group of authors, with models that were fitted on the others. */
  heldOut: (Group & { models: PromptModels })[]
}

export function train(groups: Group[], firstLayer = firstLayerOf(groups)): Trained {
  const heldOut = groups.map((group) => ({ ...group, models: firstLayer(group) }))

  // Some signals are the scores of earlier prompts, so each round gives the next one better signals.
  let examples: SignalExample[][] = []
  for (let round = 0; round < ROUNDS; round++) {
    examples = heldOut.map(({ sessions, models }) =>
      [...sessions, ...(round < ROUNDS - 1 ? [] : joinedSessions(sessions))].flatMap((session) =>
        signalExamples(session, models),
      ),
    )
    heldOut.forEach(({ models }, at) => {
      const others = examples.toSpliced(at, 1).flat()
      models.signal = each(SIGNAL_MODELS, (name) => fitSignalModel(name, others))
    })
  }
  const signal = each(SIGNAL_MODELS, (name) => fitSignalModel(name, examples.flat()))
  return { models: { ...firstLayer(), signal }, heldOut }
}
