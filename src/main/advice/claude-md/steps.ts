/**
 * Splits a shell command into steps that can each be quoted and run as they are. A step that was cut short, or that
 * depends on a variable, a loop or a temporary file, is left out, because pasting it would do something else.
 */
import { readCommand, type Step } from '../../tool-output/command.ts'

export interface PlainStep extends Step {
  /** Its words as typed, without pipes and redirections, after any steps that prepare the shell for it. */
  words: string[]
  /** Where each `cd` before it went, as typed. */
  entered: string[]
}

const MOST_WORDS = 16
const LONGEST_WORD = 60

const TOKEN =
  /[ \t]+|\\\n|#.*|<<|\d?[<>]+ ?&?[^\s;|&]*|&&|\|\||[;\n|&]|(?:[^\s'"|;&<>\\]|\\.|"(?:[^"\\]|\\[^])*"|'[^']*')+/gy
const SKIPPED = /^(?:[ \t#]|\\\n|\d?[<>])/
const SEPARATOR = /^(?:&&|\|\||[;\n&])$/
const NOT_PORTABLE = /[$`(){}\n]|\[cut\]|REDACTED|(?:^|=)(?:\/private)?\/(?:tmp|var\/folders)\b/
const KEYWORD = /^(?:if|then|else|do|for|while|until|!)$/
/** These steps change the shell in which the later ones run. */
const PREPARES = /^(?:source|\.|export|nvm use|conda activate) /
const ENTERS = /^\(?(?:cd|pushd)$/

/** Returns the words of each step that is whole. `text` may be an excerpt, whose end is then ignored. */
function split(text: string): string[][] {
  const [head = '', tail] = text.split('\n…\n')
  const steps: string[][] = []
  let [words, isPiped, read] = [[] as string[], false, 0]
  for (const [token] of head.matchAll(TOKEN)) {
    if (token === '<<') return steps
    read += token.length
    if (SEPARATOR.test(token)) {
      steps.push(words)
      ;[words, isPiped] = [[], false]
    } else if (token === '|') isPiped = true
    else if (!isPiped && !SKIPPED.test(token)) words.push(token)
  }
  return isPiped || (tail === undefined && read === head.length) ? [...steps, words] : steps
}

export function plainSteps(text: string): PlainStep[] {
  const steps: PlainStep[] = []
  let preparation: string[] = []
  let entered: string[] = []
  for (const own of split(text)) {
    if (ENTERS.test(own[0] ?? '')) {
      entered = [...entered, own[1] ?? '']
      continue
    }
    if (PREPARES.test(own.join(' '))) {
      preparation = [...preparation, ...own, '&&']
      continue
    }
    const words = [...preparation, ...own]
    const step = own.length && !KEYWORD.test(own[0]!) ? readCommand(own.join(' ')).main : undefined
    const isPlain = words.every((word) => word.length <= LONGEST_WORD && !NOT_PORTABLE.test(word))
    if (step && isPlain && words.length <= MOST_WORDS) steps.push({ ...step, words, entered })
  }
  return steps
}

/** A file, a quoted text or a number belongs to one occasion, so a line for every occasion leaves it out. */
export const isOccasional = (word: string): boolean => /^['"\d/~]|^[^-].*(?:\.\w{1,5}$|::|\/.+\/.)/.test(word)
