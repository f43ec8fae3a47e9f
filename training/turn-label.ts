/** The label of one turn, real or written, such as `FS 9 0 1 f`. docs/prompts.md explains each field. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Trait } from '../src/main/prompts/models.ts'

/** How far a turn has each trait, from 0 to 1. A trait that is left out is unknown. */
export type Targets = Partial<Record<Trait, number>>

export interface TurnLabel {
  targets: Targets
  /** How many prompts back the same unsolved problem was last raised, or 0. */
  repeats: number
}

export const linesIn = (...path: string[]): string[] =>
  readFileSync(join(import.meta.dirname, ...path), 'utf8')
    .split('\n')
    .filter(Boolean)

/** Claude's words are labelled by the prompt that they answer. */
export const withAnswers = (targets: Targets): Targets => ({
  answersCorrection: targets.corrects,
  closesCorrection: targets.corrects,
  answersNewTask: targets.leavesTask,
  ...targets,
})

export function parseLabel(label: string): TurnLabel {
  const fields = /^([A-Z]+) (\d) (\d) (\d+) ([a-z])$/.exec(label)
  if (!fields) throw new Error(`This is not the label of a turn: ${label}`)
  const [, acts, corrects, leavesTask, repeats, ending] = fields
  const does = (act: string): number => +acts!.includes(act)
  const targets = {
    corrects: Number(corrects) / 9,
    leavesTask: Number(leavesTask) / 9,
    // The label does not say whether a new fault is called another one, so only the clauses give cases of this.
    ...((!does('F') || repeats !== '0') && { namesAnotherFault: 0 }),
    reportsFault: does('F'),
    objects: does('O'),
    persists: does('S'),
    asksForWork: does('W'),
    asksQuestion: does('Q'),
    goesAhead: does('Y'),
    asksToShip: does('H'),
    praises: does('P'),
    isRule: does('R'),
    announces: does('X'),
    claimsFix: +(ending === 'f'),
    delivers: +(ending === 'd'),
    wrapsUp: +(ending === 's'),
    waits: +(ending === 'q'),
  }
  return { targets, repeats: Number(repeats) }
}

/** The labels of the corpus's turns, by the record of their prompt. */
export const TURN_LABELS = new Map(
  linesIn('turn-labels.txt').map((line) => {
    const space = line.indexOf(' ')
    return [line.slice(0, space), parseLabel(line.slice(space + 1))]
  }),
)
