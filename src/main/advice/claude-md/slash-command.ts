/** Turns a request that is typed again and again into the file of a slash command. */
import type { SlashCommand } from '../../../shared/results/failures.ts'
import { REFERENCE, requestTerms, withoutLeadIn } from './request-terms.ts'

const NAME = { words: 3, length: 30 }

/** A clause that tells how things stand, ahead of the order: "I reviewed it, let's push". */
const PREAMBLE =
  /^(?:i|we|it|that|this|there|the \S+|looks|seems|all)\b[^,.;:!\n]*(?:[,.;:!]\s+|\s+-\s+|\n)(?=\S+\s+\S)/i
const RULE_LABEL =
  /^(?:(?:standing \w+|rule|note|important|remember|reminder|again|add to memory|btw|no|as i said|i told you)[:,.!]\s+)+/i
const COURTESY =
  /[,\s]*\b(?:please|pls|plz|for me|thanks|thank you|thx)\b(?=[\s.,!]*$)|\b(?:please|pls|plz),? /gi
/** After the first verb, these words make a name longer and no clearer. */
const LIGHT_WORD = /^(?:create|make|open|update|add|run|changes?|code|files?|github|valid|ones?|issues?)$/

/** A wording that matches one of these patterns makes sense only at the moment when it was typed. */
const OCCASIONAL = [
  /^(?:\S+ ){1,2}(?:this|that|these|those|it|them|both)\b|\b(?:above|here|there|again|th(?:is|at) one)\b/i,
  /[?？]/,
  /\b(?:i|we)\b/i,
  /^(?:the|there|new|more)\b|\b(?:few|some|couple|bunch)\b/i,
]

/** Returns the order in a request, without what led up to it and without courtesies. */
function orderIn(said: string): string {
  const order = withoutLeadIn(said.replace(PREAMBLE, '')).replace(COURTESY, '')
  return withoutLeadIn(
    order.replace(
      /[.!]*$/,
      (end) => end || (/^[ -~]*[a-z]$/i.test(order) && !REFERENCE.test(order) ? '.' : ''),
    ),
  )
}

const flawsOf = (said: string): number =>
  OCCASIONAL.filter((pattern) => pattern.test(orderIn(said).replace(REFERENCE, ''))).length +
  // A number that cannot become the argument would be wrong every other time.
  (/\d/.test(said.replace(REFERENCE, '')) ? OCCASIONAL.length : 0) +
  (REFERENCE.test(said) || PREAMBLE.test(said) ? 0.5 : 0)

/** Picks the wording that stands best on its own. `wordings` are the most typical first. */
export const bestWording = (wordings: string[]): string =>
  wordings.toSorted((a, b) => flawsOf(a) - flawsOf(b))[0]!

/** Returns a rule without the words that introduced it, such as "Remember:". */
export const ruleIn = (said: string): string => withoutLeadIn(said.replace(RULE_LABEL, ''))

/** A name has the verb, which comes first in English, and then what the group's requests have in common. */
function nameOf(order: string, core: string[]): string {
  const all =
    order
      .replace(REFERENCE, '')
      .toLowerCase()
      .replace(/pull request/g, 'pr')
      .replace(/^(?:(?:take|have) a look|look|go through)\b/, 'check')
      .replace(/\.\w{1,4}\b/g, '')
      .match(/[a-z\d]{2,}|[^\P{L}a-z]{2,}/gu) ?? []
  const common = [
    ...new Set(all.filter((word, at) => !at || requestTerms(word).some((term) => core.includes(term)))),
  ]
  const telling = common.filter((word, at) => !at || !LIGHT_WORD.test(word))
  // One word alone could be the name of one of the client's own commands.
  const words = [telling, common, all].find(({ length }) => length > 1) ?? ['my', ...all]
  const named = words.slice(0, NAME.words)
  // A name does not end on the verb of a later clause, as `update-changelog-bump` would.
  const dangles = named.length > 2 && new RegExp(`(?:,| and| then) ${named.at(-1)} \\w`, 'i').test(order)
  return (dangles ? named.slice(0, -1) : named).join('-').slice(0, NAME.length).replace(/-$/, '')
}

export function slashCommand(said: string, core: string[], isPersonal: boolean): SlashCommand {
  const order = orderIn(said)
  const name = nameOf(order, core)
  const text = `${order.replace(REFERENCE, '$$ARGUMENTS')}\n`
  return { name, path: `${isPersonal ? '~/' : ''}.claude/commands/${name}.md`, text }
}
