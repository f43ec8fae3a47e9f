/** What each text model learns from. */
import type { Grams } from '../src/main/prompts/grams.ts'
import { gramsFor, TEXTS, TRAITS, type PromptModels, type Text } from '../src/main/prompts/models.ts'
import { closingOf, gistOf, leadOf, remarkOf, sentencesOf } from '../src/main/prompts/texts.ts'
import { labelOf, timelineOf, type LabelKind, type Session } from './corpus.ts'
import { TURN_LABELS, withAnswers, type Targets } from './turn-label.ts'
import type { Written } from './written.ts'

export interface TextExample {
  name: Text
  source: Written['source'] | 'real'
  isKorean: boolean
  /** A prompt can have several sentences. It has a trait when one of them does. */
  texts: Grams[]
  /** In the order of the model's traits. */
  targets: (number | undefined)[]
}

function exampleOf(
  name: Text,
  source: TextExample['source'],
  texts: string[],
  known: Targets,
): TextExample[] {
  const targets = TRAITS[name].map((trait) => known[trait])
  const teaches = texts.some(Boolean) && targets.some((target) => target !== undefined)
  const isKorean = /\p{sc=Hangul}/u.test(texts.join())
  return teaches
    ? [{ name, source, isKorean, texts: texts.map((text) => gramsFor(name, text)), targets }]
    : []
}

/** Where the corpus and a turn's own label both speak, their mean is a finer target than either. */
export function targetsOf(session: Session, record: string): Targets {
  const own = TURN_LABELS.get(record)?.targets ?? {}
  const inCorpus = (kind: LabelKind): number | undefined => {
    const label = labelOf(session, kind, record)
    return label === 'unsure' ? 0.5 : label
  }
  const mean = (a: number | undefined, b: number | undefined): number | undefined =>
    a === undefined || b === undefined ? (a ?? b) : (a + b) / 2
  return withAnswers({
    ...own,
    corrects: mean(own.corrects, inCorpus('correction')),
    isRule: mean(own.isRule, inCorpus('rule')),
    // The corpus never calls a session's first prompt a switch, though it is worded like one.
    leavesTask: own.leavesTask ?? inCorpus('task-switch'),
  })
}

export function realExamples(session: Session, models: PromptModels): TextExample[] {
  const heard = new Map<string, { name: Text; record: string; texts: string[] }>()
  const onText: PromptModels['onText'] = (name, text, record) => {
    const key = `${name} ${record}`
    // Claude's words are read again as more of them arrive, and the last reading counts.
    if (!heard.has(key) || name !== 'sentence') heard.set(key, { name, record, texts: [] })
    heard.get(key)!.texts.push(text)
  }
  timelineOf(session, { ...models, onText })
  return [...heard.values()].flatMap(({ name, record, texts }) =>
    exampleOf(name, 'real', texts, targetsOf(session, record)),
  )
}

export function writtenExamples({ source, targets, prompt, answer, closing }: Written): TextExample[] {
  const texts: Record<Text, string[]> = {
    prompt: [gistOf(prompt)],
    lead: [leadOf(prompt)],
    sentence: sentencesOf(prompt),
    answer: [remarkOf(answer)],
    closing: [closingOf(closing)],
  }
  return TEXTS.flatMap((name) => exampleOf(name, source, texts[name], targets))
}
