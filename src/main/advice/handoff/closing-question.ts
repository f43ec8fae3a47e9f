/** Finds the question with which a reply ends. */
import { QUESTION_MARK } from '../turn-role.ts'

/** Options often follow a question, so it is looked for in this many of a reply's last lines. */
const CLOSING_LINES = 5
const SENTENCE_END = /(?<=[.!?])\s+(?=\P{Ll})|(?<=[。！？])/u
const OPTION = /^\s*(?:[-*]|\**\w[.)])\**\s/
const OFFERS_OPTIONS = /\b(?:want (?:me )?to|would you like(?: me)? to|sh(?:ould|all) I):/i
/** Such a question asks for the next task, and leaves nothing of this one open. */
const OFFERS_HELP =
  /(?:anything else|what(?:['’]s)? next|what (?:would you like|do you want) to (?:do|work on)|how can I help)[^,.?]*\?\W*$|お手伝いできる|도와드릴까요/i

export function asks(closing: string): boolean {
  const lines = closing
    .split('\n')
    .filter((line) => line.trim())
    .slice(-CLOSING_LINES)
  const from = lines.findLastIndex((line) => !OPTION.test(line))
  const end = lines.slice(Math.max(0, from)).join('\n')
  return (QUESTION_MARK.test(end) || OFFERS_OPTIONS.test(end)) && !OFFERS_HELP.test(end)
}

/** Splits the questions off the end of a reply. Without the user's answer beside them, they would look open. */
export function splitClosingQuestion(reply: string): [statement: string, question: string] {
  const lines = reply.trimEnd().split('\n')
  const last = lines.pop()!
  const sentences = last.split(SENTENCE_END)
  const asksAt = OPTION.test(last) ? -1 : sentences.findIndex((sentence) => QUESTION_MARK.test(sentence))
  if (asksAt < 0 || (!asksAt && !lines.length)) return [reply, '']
  return [[...lines, sentences.slice(0, asksAt).join(' ')].join('\n'), sentences.slice(asksAt).join(' ')]
}
