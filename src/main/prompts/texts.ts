/** Which part of each text the models read. Training cuts its texts with these same functions. */
import { excerpt } from '../text/excerpt.ts'

/** Only a paste is longer than this, and reading all of a 50 MB one would stall the import. */
export const readablePart = (prompt: string): string => excerpt(prompt, 12_000, 4000)

/** People say what they want at the start or the end. */
export const gistOf = (prompt: string): string => excerpt(prompt.trim(), 400, 150)

/** A change of subject is announced in the first few words. Those take fewer characters in Korean than in English. */
export function leadOf(prompt: string): string {
  const start = prompt.slice(0, 200).trimStart()
  return start.slice(0, /[^\0-\u2fff]/.test(start.slice(0, 12)) ? 16 : 44)
}

/**
 * An answer is made of Claude's first remarks: its thoughts, its replies and what it says its commands are for.
 * Later ones are about its own slips, and no longer about the prompt.
 */
export const FIRST_REMARKS = 4
export const remarkOf = (text: string): string => excerpt(text.trimStart(), 200)

/** A turn's last reply opens with the outcome, and ends with any question. */
export const closingOf = (reply: string): string => excerpt(reply.trim(), 300, 100)

/** An editor attaches files after the user's words, in `<context>` tags. */
const withoutCode = (text: string): string[] =>
  text
    .split('<context ref=', 1)[0]!
    .split('```')
    .filter((_, at) => at % 2 === 0)

const SENTENCE_END = /\n|(?<=[.!?;])(?<!\b(?:etc|al|e\.g|i\.e|vs)\.)\s+|(?<=[。！？；])| [-–—] /
const NO_STATEMENT = /^\s*(?:[>|{}#$]|\/\/|hint:)|[{}]|=>|[?？:：]\s*$/
const SENTENCE = { shortest: 4, longest: 220, most: 60 }

/** The sentences that the user wrote, without code, quotations, questions and headings. */
export const sentencesOf = (prompt: string): string[] =>
  withoutCode(prompt)
    .flatMap((prose) => prose.split(SENTENCE_END))
    .filter(({ length }) => length >= SENTENCE.shortest && length <= SENTENCE.longest)
    .filter((sentence) => !NO_STATEMENT.test(sentence))
    .slice(0, SENTENCE.most)
    .map((sentence) => sentence.replace(/^[-*•\s]+/, '').trim())
