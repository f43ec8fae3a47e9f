/** Chooses the user's rules that a fresh session should know, in their own words. */
import { distinctRules, rulesInForce, stanceOf, type GivenRule } from '../../analysis/timeline/rules.ts'
import type { Item, Timeline } from '../../analysis/timeline/timeline.ts'
import { textOf, type Sources } from './sources.ts'

/** Only with one of these words does a rule plainly outlast the work for which it was given. */
const MEANT_TO_LAST =
  /(?:^\W*|[,;:] |\b(?:please|and|but|should|must|you|we|to) )(?:never|always)\b(?! \w+ed\b)|\b(?:from (?:now|here) on|do(?: not|n['’]t) ever|going forward|in (?:the |any )?future)\b|항상|절대|앞으로|금지|必ず|常に|絶対|今後|禁止|永[远遠]|以[后後]/i
/** These only sound like prohibitions, or were cut inside a quotation. */
const NO_RULE =
  /\bnever ?mind\b|\b(?:don['’]t|do not) (?:worry|know|think|see|understand|care)\b|^[^"]*"[^"]*$/i
/** The rest of a sentence that was wrapped onto an indented line, as in a pasted list. */
const WRAPPED_REST = /(?<![^])\r?\n +(?![-*•]|\d+[.)] )\S.*?(?:[.!;](?=\s)|$)/m
/** The rules in a pasted document are about the work for which it was pasted, or only its text. */
const DOCUMENT = /^(?:#{1,2} \S|---\r?\n)/
const SHORT_PROMPT_CHARS = 300

export interface Constraint {
  said: string
  turn: number
  /** It plainly outlasts the work for which it was given. */
  lasts: boolean
}

/** Quotes a rule so that it can be understood alone. */
function wordingOf({ said, prompt }: GivenRule, sources: Sources): string {
  const [before = '', after = ''] = textOf(prompt, sources).split(said, 2)
  // "Make that standard", or the end of a wrapped sentence, means nothing without the rest of its prompt.
  const leans =
    /^(?:\S+ ){0,4}(?:this|that|it|them)\b|[:;]$/i.test(said) || /[\p{L},] ?\n$/u.test(before.slice(-3))
  if (leans && prompt.length <= SHORT_PROMPT_CHARS) return prompt.text
  if (!/[\p{L},]$/u.test(said)) return said
  return said + (WRAPPED_REST.exec(after)?.[0] ?? '')
}

/** A prohibition that was given once, with no word that makes it last, ends with its work. */
export function constraintsOf(
  timeline: Timeline,
  isOpen: (prompt: Item) => boolean,
  sources: Sources,
): Constraint[] {
  const repeated = distinctRules(timeline).flatMap(({ prompts }) =>
    prompts.length > 1 ? prompts.at(-1)! : [],
  )
  return rulesInForce(timeline).flatMap((rule) => {
    const { said, prompt } = rule
    const lasts = MEANT_TO_LAST.test(said)
    const holds = lasts || stanceOf(rule) !== 'not' || isOpen(prompt) || repeated.includes(prompt)
    if (DOCUMENT.test(prompt.text) && !isOpen(prompt)) return []
    return holds && !NO_RULE.test(said) ? { said: wordingOf(rule, sources), turn: prompt.turn, lasts } : []
  })
}
