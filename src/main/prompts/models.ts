/**
 * The learned models, in two layers. A text model finds traits in one text. A signal model then weighs those traits
 * together with signals that hold in any language, such as a commit or the files that two turns share.
 * `training/` makes both; `weights.ts` loads them.
 */
import { gramsOf, type Grams } from './grams.ts'
import { logOddsOf, type SignalWeights, type Signals } from './signal-table.ts'
import { weigh, type TextModel } from './text-model.ts'

/**
 * The texts that have a model, and the traits that it looks for. `lead` is a prompt's first few words, and `sentence`
 * any one of its sentences. `answer` is how Claude sets about a prompt, and `closing` is its last reply in that turn.
 */
export const TRAITS = {
  prompt: [
    'corrects',
    'reportsFault',
    'persists',
    'objects',
    'namesAnotherFault',
    'leavesTask',
    'asksForWork',
    'goesAhead',
    'asksQuestion',
    'asksToShip',
    'praises',
  ],
  lead: ['announces'],
  sentence: ['isRule'],
  answer: ['answersCorrection', 'answersNewTask'],
  closing: ['closesCorrection', 'claimsFix', 'delivers', 'wrapsUp', 'waits'],
} as const
export type Text = keyof typeof TRAITS
export const TEXTS = Object.keys(TRAITS) as Text[]
export type Trait<Of extends Text = Text> = (typeof TRAITS)[Of][number]
/** The log-odds of each trait of a text. */
export type Traits<Of extends Text> = Record<Trait<Of>, number>

export const SIGNAL_MODELS = ['correction', 'sameProblem', 'newTask', 'newTaskWhenTyped'] as const
export type SignalModel = (typeof SIGNAL_MODELS)[number]

export interface PromptModels {
  text: Record<Text, TextModel<Int8Array>>
  /** Each is the mean of a weighted sum and some small trees, which did better on unseen sessions than either alone. */
  signal: Record<SignalModel, SignalWeights>
  /** How common each term is among developers, from 0 to 127. */
  commonness: Int8Array
  /** Training sets these two callbacks, so that it learns from exactly the input that the models get in the app. */
  onText?(name: Text, text: string, record: string): void
  onSignals?(name: SignalModel, signals: Signals, records: string[]): void
}

/** Scores are stored as JSON, where more digits would only take room. */
export const rounded = (value: number): number => Math.round(value * 1000) / 1000

export const chanceOf = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds))

/** Claude makes no typing slips, so its long texts are spared the pieces of words, which are most of the work. */
export const gramsFor = (name: Text, text: string): Grams =>
  gramsOf(text, name !== 'answer' && name !== 'closing')

/** `record` is that of the prompt that began the text's turn. */
export function traitsOf<Of extends Text>(
  models: PromptModels,
  name: Of,
  text: string,
  record: string,
): Traits<Of> {
  models.onText?.(name, text, record)
  const traits: Signals = {}
  weigh(models.text[name], gramsFor(name, text)).forEach(
    (odds, at) => (traits[TRAITS[name][at]!] = rounded(odds)),
  )
  return traits as Traits<Of>
}

/**
 * Returns a chance from 0 to 1. The signals come in groups, because joining them would take longer than weighing
 * them.
 */
export function weighSignals(
  models: PromptModels,
  name: SignalModel,
  groups: Signals[],
  records: string[],
): number {
  models.onSignals?.(name, Object.assign({}, ...groups) as Signals, records)
  return rounded(chanceOf(logOddsOf(models.signal[name], groups) / 2))
}

export const COMMONNESS_BUCKETS = 2 ** 17

/** Returns 0 for a word that everybody uses, and up to 1 for a word that only this project uses. */
export const rarityOf = (models: PromptModels, term: number): number =>
  1 - models.commonness[term & (COMMONNESS_BUCKETS - 1)]! / 127
