import { chanceOf, rounded, traitsOf, type PromptModels, type Traits } from './models.ts'
import { ruleOf, type Rule } from './rules.ts'
import { gistOf, leadOf, sentencesOf } from './texts.ts'
import { LEAST_SCORE } from './thresholds.ts'

/** What a prompt's own words say, before anything around it is considered. */
export interface Wording {
  says: Traits<'prompt'>
  /** The chance that it announces another subject. */
  announces: number
}

/** A subject that the model seldom saw in a rule weakens a sentence's score, so its opening is also weighed alone. */
const isRule = (models: PromptModels, sentence: string, record: string): boolean =>
  chanceOf(traitsOf(models, 'sentence', sentence, record).isRule) >= LEAST_SCORE.rule ||
  chanceOf(traitsOf(models, 'sentence', sentence.split(' ', 2).join(' '), '').isRule) >=
    LEAST_SCORE.ruleOpening

export function readRules(models: PromptModels, text: string, record: string): Rule[] {
  const rules = new Map<string, Rule>()
  for (const sentence of sentencesOf(text)) {
    const rule = isRule(models, sentence, record) && ruleOf(sentence)
    if (rule && !rules.has(rule.key)) rules.set(rule.key, rule)
  }
  return [...rules.values()]
}

export const readWording = (models: PromptModels, text: string, record: string): Wording => ({
  says: traitsOf(models, 'prompt', gistOf(text), record),
  announces: rounded(chanceOf(traitsOf(models, 'lead', leadOf(text), record).announces)),
})
