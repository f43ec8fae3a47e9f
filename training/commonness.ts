/** Learns which terms everybody uses. Two turns that share only those are not about the same thing. */
import { COMMONNESS_BUCKETS as BUCKETS } from '../src/main/prompts/models.ts'
import { termsIn } from '../src/main/prompts/terms.ts'
import type { Session } from './corpus.ts'
import type { Written } from './written.ts'

const SCRIPTS = [
  /\p{sc=Hangul}/u,
  /[\p{sc=Hiragana}\p{sc=Katakana}]/u,
  /\p{sc=Han}/u,
  /\p{sc=Cyrillic}/u,
  /./s,
]
export const scriptOf = (text: string): number => SCRIPTS.findIndex((script) => script.test(text))

/** A term in this share of texts counts as fully common, and one in the lower share as not common at all. */
const SHARE = { common: 0.05, rare: 0.0005 }
/** An author weighs as much as this many texts at most, so that one project's words do not pass for everybody's. */
const MOST_TEXTS = 300
/** A written example is much shorter than a real reply, so several make one text. */
const WRITTEN_TOGETHER = 3

/** For one author and script: in how many texts each bucket occurs. */
export interface TermCounts {
  script: number
  texts: number
  counts: Map<number, number>
}

function countTerms(texts: string[]): TermCounts[] {
  return [...Map.groupBy(texts, scriptOf)].map(([script, own]) => {
    const counts = new Map<number, number>()
    for (const text of own) {
      for (const bucket of new Set(termsIn(text).map((term) => term & (BUCKETS - 1))))
        counts.set(bucket, (counts.get(bucket) ?? 0) + 1)
    }
    return { script, texts: own.length, counts }
  })
}

export const countAuthor = (sessions: Session[]): TermCounts[] =>
  countTerms(
    sessions
      .flatMap(({ entries }) => entries.flatMap(({ parts }) => parts))
      .flatMap((part) => {
        if (part.kind === 'prompt' || part.kind === 'reply') return part.text.slice(0, 1000)
        return part.kind === 'tool-use' && part.group === 'shell' ? part.target.slice(0, 160) : []
      }),
  )

export function countWritten(examples: Written[]): TermCounts[] {
  const groups = Map.groupBy(examples, (_, at) => Math.floor(at / WRITTEN_TOGETHER)).values()
  return countTerms(
    [...groups].map((group) => group.map(({ prompt, answer }) => `${prompt} ${answer}`).join(' ')),
  )
}

export function commonnessOf(authors: TermCounts[]): Int8Array {
  const commonness = new Int8Array(BUCKETS)
  for (const own of Map.groupBy(authors, ({ script }) => script).values()) {
    const [sums, largest] = [new Float64Array(BUCKETS), new Float64Array(BUCKETS)]
    const total = own.reduce((sum, { texts }) => sum + Math.min(texts, MOST_TEXTS), 0)
    for (const { texts, counts } of own) {
      for (const [bucket, count] of counts) {
        const weighed = (count * Math.min(texts, MOST_TEXTS)) / texts
        sums[bucket]! += weighed
        largest[bucket] = Math.max(largest[bucket]!, weighed)
      }
    }
    sums.forEach((sum, bucket) => {
      // The author who uses a term most is left out: it may be the name of their project.
      const share = (sum - largest[bucket]!) / Math.max(total, MOST_TEXTS)
      const level = Math.log(share / SHARE.rare) / Math.log(SHARE.common / SHARE.rare)
      if (level > 0) commonness[bucket] = Math.max(commonness[bucket]!, Math.round(127 * Math.min(1, level)))
    })
  }
  return commonness
}
