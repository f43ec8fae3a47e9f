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
  /\b(?:i|we|let['’]?s|you can)\b/i,
  /^(?:the|there|new|more)\b|\b(?:few|some|couple|bunch)\b/i,
]

/** What was added for one occasion starts here: "Merge it when CI is green, then start on the cart". */
const AFTERTHOUGHT = /[,.]? (?:and )?then |[.!] +|\n/gi
/** What counts against a wording, besides one for each flaw. */
const PENALTY = { missingTerm: 1, otherTerm: 0.4, number: 4 }

const sharedWith = (core: string[], text: string): number =>
  requestTerms(text).filter((term) => core.includes(term)).length

/** Returns the order in a request, without what led up to it, without courtesies, and as far as it is about `core`. */
function orderIn(said: string, core: string[]): string {
  const rest = said.replace(PREAMBLE, '')
  // In "The total is wrong. Fix it.", what leads up to the order is its subject.
  const whole = withoutLeadIn(sharedWith(core, rest) * 2 > sharedWith(core, said) ? rest : said).replace(
    COURTESY,
    '',
  )
  const end = [...whole.matchAll(AFTERTHOUGHT)].find(
    ({ index }) => sharedWith(core, whole.slice(0, index)) === sharedWith(core, whole),
  )
  const order = whole.slice(0, end?.index)
  const isOpen = /^[ -~]*[a-z]$/i.test(order) && !REFERENCE.test(order.split(' ').at(-1)!)
  return withoutLeadIn(isOpen ? `${order}.` : order)
}

const flawsOf = (text: string): number =>
  OCCASIONAL.filter((pattern) => pattern.test(text.replace(REFERENCE, ''))).length +
  // A number that cannot become the argument would be wrong every other time.
  (/\d/.test(text.replace(REFERENCE, '')) ? PENALTY.number : 0)

function faultsOfRequest(said: string, core: string[]): number {
  const order = orderIn(said, core)
  const shared = sharedWith(core, order)
  return (
    flawsOf(order) +
    PENALTY.missingTerm * (core.length - shared) +
    PENALTY.otherTerm * (requestTerms(order).length - shared)
  )
}

/** Picks the wording that stands best on its own. That of a request also says all of its `core`, and little else. */
export const bestWording = (wordings: string[], core?: string[]): string =>
  wordings
    .map((said) => ({ said, faults: core ? faultsOfRequest(said, core) : flawsOf(said) }))
    .sort((a, b) => a.faults - b.faults)[0]!.said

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
  const order = orderIn(said, core)
  const name = nameOf(order, core)
  const text = `${order.replace(REFERENCE, '$$ARGUMENTS')}\n`
  return { name, path: `${isPersonal ? '~/' : ''}.claude/commands/${name}.md`, text }
}
