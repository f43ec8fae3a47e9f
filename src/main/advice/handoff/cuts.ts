/**
 * Cuts text where a reader would: between sentences, or else between clauses or words. Lengths are in UTF-8 bytes, so
 * that they suit Korean too.
 */

/** Cutting a little saves little and loses the point, so a text may run this far over its room. */
export const SLACK = 1.4
/** Whole sentences that fill less of the room than this say too little, as "Done." does. */
const LEAST_SHARE = 0.35
/** A name or an address that begins within the room is finished, unless it runs on for longer than this. */
const LONGEST_WORD = 160

const SENTENCE_BREAK = /(?<=\n)|(?<=(?<!\b\d\d?|\be\.g|\bi\.e|\bvs)[.!?] )|(?<=[。！？])(?![」』）\n])/
/** A word, or a name in backticks. Japanese and Chinese have no spaces, so their commas and particles end one. */
const WORD = /(?:`[^`\n]*`|[^\s、，；\p{sc=Hiragana}])+[、，；\p{sc=Hiragana}]*|[、，；\p{sc=Hiragana}]+/gu
const CLAUSE_END = /[,;—、，；]$/

export const bytesOf = (text: string): number => Buffer.byteLength(text)
const charsIn = (text: string, bytes: number): number =>
  Math.floor((bytes * text.length) / (bytesOf(text) || 1))

/** Splits a text into sentences and lines, which give the text again when they are joined. */
export function sentencesIn(text: string): string[] {
  const sentences: string[] = []
  let isInCode = false
  for (const piece of text.split(SENTENCE_BREAK)) {
    if (isInCode) sentences[sentences.length - 1] += piece
    else sentences.push(piece)
    isInCode = !piece.endsWith('\n') && isInCode !== (piece.split('`').length % 2 === 0)
  }
  return sentences
}

/** Returns a text's first words, up to the end of a clause if there is one late enough. */
export function firstWords(text: string, bytes: number): string {
  if (bytesOf(text) <= bytes) return text
  const chars = charsIn(text, bytes)
  const words = Array.from(text.slice(0, chars + LONGEST_WORD).matchAll(WORD), ({ index, 0: word }) => ({
    end: index + word.length,
    endsClause: CLAUSE_END.test(word),
  })).filter(({ end }) => end > chars / 2 && end < chars + LONGEST_WORD)
  const fitting = words.filter(({ end }) => end <= chars)
  const { end = chars } =
    fitting.findLast(({ end, endsClause }) => endsClause && end > chars * 0.7) ??
    fitting.at(-1) ??
    words[0] ??
    {}
  return end < text.trimEnd().length ? `${text.slice(0, end).toWellFormed()} …` : text
}

function lastWords(text: string, bytes: number): string {
  const from = text.length - charsIn(text, bytes)
  return text.slice(text.matchAll(WORD).find(({ index }) => index >= from)?.index ?? from).toWellFormed()
}

/** Takes sentences while they fit. Returns none if they would say too little. */
function taken(sentences: string[], bytes: number): string[] {
  let [count, used] = [0, 0]
  for (const sentence of sentences) {
    if (used + bytesOf(sentence) > (used < bytes * LEAST_SHARE ? bytes * SLACK : bytes)) break
    count++
    used += bytesOf(sentence)
  }
  return used < bytes * LEAST_SHARE ? [] : sentences.slice(0, count)
}

/** Returns a text's first sentences, and marks the cut. */
export function startOf(text: string, bytes: number): string {
  if (bytesOf(text) <= bytes) return text
  const start = taken(sentencesIn(text), bytes).join('').trimEnd()
  if (!start) return firstWords(text, bytes)
  return start === text.trimEnd() ? start : `${start} …`
}

/** Returns a text's first and last sentences. */
export function endsOf(text: string, bytes: number, shareOfStart = 0.65): string {
  if (bytesOf(text) <= bytes * SLACK) return text
  const start = startOf(text, bytes * shareOfStart).replace(/ …$/, '')
  const [rest, room] = [text.slice(start.length), bytes * (1 - shareOfStart)]
  const end = taken(sentencesIn(rest).reverse(), room).reverse().join('') || lastWords(rest, room)
  return end.trim() === rest.trim() ? text : [start, '…', end.trim()].join(text.includes('\n') ? '\n' : ' ')
}
