/** Fits the models that weigh signals. */
import { rounded, type PromptModels, type SignalModel } from '../src/main/prompts/models.ts'
import type { Signals } from '../src/main/prompts/signal-table.ts'
import { labelOf, timelineOf, type Session } from './corpus.ts'
import { fitLogistic } from './logistic.ts'
import { targetsOf } from './text-examples.ts'
import { fitTrees } from './trees.ts'
import { TURN_LABELS } from './turn-label.ts'

export interface SignalExample {
  name: SignalModel
  records: string[]
  signals: Signals
  /** From 0 to 1. */
  label: number
  weight: number
}

/** The weight of an example. With few cases, a low weight keeps a model simple. */
const WEIGHTS: Record<SignalModel, number> = {
  correction: 0.03,
  sameProblem: 0.1,
  newTask: 0.05,
  newTaskWhenTyped: 0.05,
}
/** A joined session is often the same task carried on, so it counts for less than a labelled case. */
const MADE_WEIGHT = 0.2
const PASSES = 60

/** A different piece of work that the conversation still helps counts as part of a switch. There are many more of those. */
function newTaskLabel(session: Session, record: string): number | undefined {
  const label = labelOf(session, 'task-switch', record)
  if (label === undefined || label === 1) return label
  return 0.8 * (TURN_LABELS.get(record)?.targets.leavesTask ?? 0)
}

/** Follows the turns' own labels back from the latest prompt. They also link complaints that make no loop. */
function isSameProblem({ labels }: Session, records: string[], prompts: string[]): boolean {
  const [latest, earlier] = records.map((record) => prompts.indexOf(record)) as [number, number]
  let at = latest
  while (at > earlier) at -= TURN_LABELS.get(prompts[at]!)?.repeats || Infinity
  return (
    at === earlier ||
    labels['fix-it-loop'].yes.some((loop) => records.every((record) => loop.includes(record)))
  )
}

/** A prompt is scored again as Claude answers. The signals of its last scoring are the ones that count. */
export function signalExamples(session: Session, models: PromptModels): SignalExample[] {
  const last = new Map<string, Pick<SignalExample, 'name' | 'records' | 'signals'>>()
  const onSignals: PromptModels['onSignals'] = (name, signals, records) =>
    last.set(`${name} ${records.join()}`, { name, records, signals })
  const { items } = timelineOf(session, { ...models, onSignals })
  const sent = items.filter(({ kind }) => kind === 'prompt')
  const prompts = sent.map(({ record }) => record)
  // A new task that was typed twice before any answer is labelled only once, so its second prompt teaches nothing.
  const repeats = sent
    .slice(1)
    .filter(({ call }, at) => call === sent[at]!.call && labelOf(session, 'task-switch', prompts[at]!) === 1)
    .map(({ record }) => record)
  const isMade = session.id === ''
  return [...last.values()].flatMap((example): SignalExample[] => {
    const { name, records } = example
    const labelled = (label: number | undefined, weight: number): SignalExample[] =>
      label === undefined || !weight ? [] : [{ ...example, label, weight }]
    if (name.startsWith('newTask'))
      return repeats.includes(records[0]!)
        ? []
        : labelled(newTaskLabel(session, records[0]!), isMade ? MADE_WEIGHT : 1)
    if (isMade) return []
    const [latest, earlier] = records.map((record) => targetsOf(session, record).corrects)
    if (name === 'correction') return labelled(latest, 1)
    // A pair teaches as much as both of its prompts are complaints.
    return labelled(+isSameProblem(session, records, prompts), ((latest ?? 0) * (earlier ?? 0)) ** 0.75)
  })
}

export function fitSignalModel(name: SignalModel, all: SignalExample[]): PromptModels['signal'][SignalModel] {
  const rows = all.filter((example) => example.name === name)
  // Each signal is scaled to the same spread, so that the penalty treats them alike.
  const columns = Object.keys(rows[0]?.signals ?? {}).map((signal) => {
    const mean = rows.reduce((sum, { signals }) => sum + signals[signal]!, 0) / rows.length
    const variance = rows.reduce((sum, { signals }) => sum + (signals[signal]! - mean) ** 2, 0) / rows.length
    return { signal, mean, spread: Math.sqrt(variance + 0.02) }
  })
  const at = columns.map((_, n) => n)
  const examples = rows.map((row) => ({
    at,
    values: columns.map(({ signal, mean, spread }) => (row.signals[signal]! - mean) / spread),
    label: row.label,
    weight: row.weight * WEIGHTS[name],
  }))
  const fitted = fitLogistic(examples, columns.length, PASSES, 4)
  const weights = columns.map(({ spread }, n) => rounded(fitted.weights[n]! / spread))
  return {
    bias: rounded(columns.reduce((sum, { mean }, n) => sum - mean * weights[n]!, fitted.bias)),
    weights: Object.fromEntries(columns.map(({ signal }, n) => [signal, weights[n]!])),
    trees: fitTrees(rows),
  }
}
