import type { Turn } from '../turns.ts'
import { addWords } from '../words.ts'

/** What a turn was about. */
export interface Subject {
  asked: Set<string>
  /** Those of the prompt, of Claude's first and last replies, and of what it searched for and opened. */
  words: Set<string>
  files: Set<string>
}

const PROMPT_CHARS = 600
const FILE_NAME = /^[\w@./~-]{2,200}\.[a-z]{1,5}$/

/** The same for an absolute path and for one relative to the project. */
function fileKey(path: string): string {
  const slashed = path.replaceAll('\\', '/')
  return slashed.slice(slashed.lastIndexOf('/', slashed.lastIndexOf('/') - 1) + 1)
}

export function subjectOf({ prompt, items, tools }: Turn): Subject {
  const asked = addWords(prompt.text.slice(0, PROMPT_CHARS))
  const words = new Set(asked)
  const files = new Set<string>()
  for (const tool of tools) {
    if (tool.path) files.add(fileKey(tool.path))
    else if (tool.group === 'search' || tool.group === 'agent') addWords(tool.text, words)
    else if (tool.group === 'shell') {
      for (const word of tool.text.split(' ', 12))
        if (word.includes('/') && FILE_NAME.test(word)) files.add(fileKey(word))
    }
  }
  for (const file of files) addWords(file.slice(0, file.lastIndexOf('.')), words)
  const replies = items.filter((item) => item.kind === 'reply')
  for (const reply of new Set([replies[0], replies.at(-1)])) if (reply) addWords(reply.text, words)
  return { asked, words, files }
}

/** In which turns each word or file occurs. */
export class Occurrences {
  readonly #turns = new Map<string, number[]>()

  constructor(sets: Set<string>[]) {
    sets.forEach((set, turn) => {
      for (const term of set) {
        const turns = this.#turns.get(term)
        if (turns) turns.push(turn)
        else this.#turns.set(term, [turn])
      }
    })
  }

  /**
   * How much of `terms` occurred before `turn`, and their whole weight. A term that runs through most
   * of the earlier turns is the project's, not the task's, and weighs less.
   */
  known(terms: Iterable<string>, turn: number): { known: number; all: number } {
    let known = 0
    let all = 0
    for (const term of terms) {
      const turns = this.#turns.get(term)
      const seen = turns !== undefined && turns[0]! < turn
      const weight = seen ? 1 / Math.sqrt(Math.max(1, turns.length / 3)) : 1
      all += weight
      if (seen) known += weight
    }
    return { known, all }
  }
}
