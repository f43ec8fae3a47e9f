/** Reduces a request to the terms that it is about, so that different wordings of it can be matched. */

/** Words of agreement and politeness, which answer the turn before and are no part of the request. */
const LEAD_IN =
  /^(?:(?:ok(?:ay)?|yes|yeah|yep|sure|nice|great|good|cool|perfect|thanks|thank you|looks good(?: to me)?|lgtm|now|so|and|also|then|please|pls|but|just|go ahead(?: and)?|makes sense|let'?s|(?:can|could|would|will) (?:you|we)|i (?:want|need|would like) you to)\b[\s,.!:-]*|(?:OKです|はい|ありがとう\S*?|좋아요?|네|응|그래|고마워요?|好的?)[\s,.!。、，！]+)+/i

export function withoutLeadIn(text: string): string {
  const rest = text.trim().replace(LEAD_IN, '')
  const wasAsked = /\b(?:can|could|would|will) (?:you|we)\b/i.test(text.trim().slice(0, -rest.length))
  const said = wasAsked ? rest.replace('?', '.') : rest
  return said.charAt(0).toUpperCase() + said.slice(1)
}

const FILLER = new Set(
  `a an the this that these those it its they them i me my we us our you your to of in on at for with from into as by
  and or but if so be is are was were been do does did done have has had can could would should will not no yes all any
  some few more new also just now then again there theres here what which how why when where who please pls let lets ok
  okay go get make sure need needs want see seem seems think one up out about like them dont im ive well too very
  bunch couple various latest current everything thing things stuff ahead way use using proceed continue first next
  same other still back down over after before once only them than via etc
  해줘 해주 주세 그리 이제 다시 이거 그거 있는 있으 전부 모두 부탁 진행 계속 一下 然后 这个 帮我 我们 可以`.split(
    /\s+/,
  ),
)
/** Each of these stands for words that people use for one another in a request. */
const SYNONYMS: Record<string, RegExp> = {
  pr: /^(?:prs|mr)$/,
  comment: /^(?:feedback|remarks?)$/,
  check: /^(?:look|read|inspect|evaluate|verify)$/,
  fix: /^(?:address(?:e[sd]|ing)?|resolve[sd]?|handle|correct)$/,
  create: /^(?:open|raise|submit)$/,
  doc: /^documentation$/,
  main: /^master$/,
}
const WORD =
  /#?\d[\d.]*|[\p{Script=Latin}\p{Script=Cyrillic}][\p{Script=Latin}\p{Script=Cyrillic}\d]+|[가-힣]{2,}|[一-鿿]{2,}|[ァ-ヺー]{2,}/gu
const ENDING = /(?<=...)(?:ing|ed|es|(?<!s)s|e)$/

function termsOfWord(word: string): string[] {
  // Korean particles and endings follow the stem, and most stems have two syllables.
  if (/^[가-힣]/.test(word)) return [word.slice(0, 2)]
  if (/^[一-鿿]/.test(word)) return Array.from(word.slice(1), (second, at) => word[at] + second)
  if (/^[#\d]/.test(word) || FILLER.has(word)) return []
  const same = Object.keys(SYNONYMS).find((name) => SYNONYMS[name]!.test(word)) ?? word
  return [same.replace(ENDING, '').replace(/(?<=...)(.)\1$/, '$1')]
}

/** The number of an issue or the like, an address, or a file in a folder. It is another one each time, so all of them are one term. */
export const REFERENCE =
  /(?<=#|\b(?:pr|issue|task|ticket|phase|step) )\d[\d.]*\b|https?:\/\/\S+|(?<!\S)@[\w.-]+\/\S+/i
const REFERENCE_TERM = '#'

export function requestTerms(text: string): string[] {
  const plain = text
    .toLowerCase()
    .replace(/https?:\S+|(?<!\S)@[\w.-]+\/\S+|['’]s\b|['’]/g, '')
    .replace(/(?:pull|merge) request/g, 'pr')
    .replace(/merge conflict/g, 'conflict')
  const terms = (plain.match(WORD) ?? []).flatMap(termsOfWord).filter((term) => !FILLER.has(term))
  if (REFERENCE.test(text)) terms.push(REFERENCE_TERM)
  return [...new Set(terms)].sort()
}
