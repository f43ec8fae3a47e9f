/** The model-written data. It teaches languages and phrasings that the corpus lacks, and nothing is measured on it. */
import { readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { hashOf } from '../src/main/prompts/grams.ts'
import { TRAITS, type Trait } from '../src/main/prompts/models.ts'
import { scriptOf } from './commonness.ts'
import { linesIn, parseLabel, withAnswers, type Targets } from './turn-label.ts'

export interface Written {
  source: 'conversation' | 'example' | 'clause'
  targets: Targets
  prompt: string
  answer: string
  closing: string
}

const filesIn = (folder: string): string[] => readdirSync(join(import.meta.dirname, folder)).sort()
const fieldsOf = (line: string): string[] =>
  line.split(/ \|(?= |$)/).map((field) => field.trim().replaceAll('\\n', '\n'))

/** A line is `label | prompt | Claude's first reply | its last reply`. */
export const readConversations = (group: number): Written[] =>
  linesIn('conversations', `${group}.txt`).map((line) => {
    const [label = '', prompt = '', answer = '', closing = ''] = fieldsOf(line)
    const targets = withAnswers(parseLabel(label).targets)
    return { source: 'conversation', targets, prompt, answer: answer || closing, closing }
  })

/**
 * A line is `marks | prompt | Claude's first reply`. The marks are `c` for a correction, `a` for one that says "again",
 * `n` for a new task, `t` for one that is announced, `r` for a standing rule and `o` for none of these.
 */
export const readExamples = (): Written[][] =>
  filesIn('examples').map((file) =>
    linesIn('examples', file).map((line) => {
      const [marks = '', prompt = '', answer = ''] = fieldsOf(line)
      const has = (pattern: RegExp): number => +pattern.test(marks)
      const targets = withAnswers({
        corrects: has(/[ca]/),
        persists: has(/a/),
        leavesTask: has(/[nt]/),
        announces: has(/t/),
        isRule: has(/r/),
        ...(has(/[nt]/) && { asksForWork: 1 }),
      })
      return { source: 'example', targets, prompt, answer, closing: '' }
    }),
  )

const COMPLAINTS: Trait[] = ['reportsFault', 'persists', 'objects']
/** A clause is given several times with other words around it, so that the model learns to ignore those. */
const framesOf = (clause: string): string[] =>
  clause.includes('…') ? Array<string>(8).fill(clause) : [clause, clause, `${clause} …`, `… ${clause}`]

/**
 * Each file is named for a trait. A line is `+ clause` or `- clause`, with `…` where other words belong. Those are
 * taken from `plain` prompts, for both sides alike, so that no subject becomes a sign of the trait.
 */
export function readClauses(plain: string[]): Written[] {
  const byScript = Map.groupBy(plain, scriptOf)
  return filesIn('clauses').flatMap((file) => {
    const trait = basename(file, '.txt') as Trait
    const isClaudes = [...TRAITS.answer, ...TRAITS.closing].some((each) => each === trait)
    return linesIn('clauses', file).flatMap((line) => {
      const [holds, clause] = [line.startsWith('+'), line.slice(2)]
      const targets = { [trait]: +holds, ...(holds && COMPLAINTS.includes(trait) && { corrects: 0.85 }) }
      const fillers = byScript.get(scriptOf(clause)) ?? plain
      return framesOf(clause).map((frame, copy): Written => {
        const text = frame.replace('…', () => fillers[(hashOf(clause, copy) >>> 0) % fillers.length]!)
        const [prompt, reply] = isClaudes ? ['', text] : [text, '']
        return { source: 'clause', targets, prompt, answer: reply, closing: reply }
      })
    })
  })
}
