/**
 * Turns a text into the numbers that the text models weigh.
 *
 * "Still broken?" gives the tokens `still`, `broken` and `?`, their pairs and triples, pieces of each word (which
 * survive typing slips and endings), and how the text starts and ends. In Korean, Japanese and Chinese every character
 * is a token, so no dictionary is needed. Each of these grams is hashed, and many hashes share one weight, so the
 * weights hold nobody's words.
 */
export interface Grams {
  hashes: number[]
  /** For each token, the number of hashes up to and including its own. The end of the text counts as a token. */
  ends: number[]
}

const TOKEN = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]+(?:'[a-z]+)?|\d+|\S|\n/uy
const PIECE = 4
/** Longer words are identifiers or hashes, whose pieces say nothing. */
const LONGEST_WORD = 16
const FIRST_TOKENS = 3
const SEED = { token: 1, piece: 2, start: 3, end: 4, among: 5 }
/** An array holds numbers of this size without boxing them. */
const SMALL = 2 ** 30 - 1

/** One step of FNV-1a, with a shift so that the low bits depend on the high ones. */
export function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 16_777_619)
  return mixed ^ (mixed >>> 15)
}

export function hashOf(text: string, seed = 0, from = 0, to = text.length): number {
  let hash = mix(0x2f6b_1d35, seed)
  for (let at = from; at < to; at++) hash = mix(hash, text.charCodeAt(at))
  return hash
}

const SPACE = 0x20
const ANY_NUMBER = hashOf('0', SEED.token)
const NO_PIECE = hashOf('', SEED.piece)

/** Adds every four letters in a row, with a space before and after the word. */
function addPieces(hashes: number[], text: string, from: number, to: number): void {
  for (let at = from - 1; at + PIECE <= to + 1; at++) {
    let hash = NO_PIECE
    for (let letter = at; letter < at + PIECE; letter++)
      hash = mix(hash, letter < from || letter === to ? SPACE : text.charCodeAt(letter))
    hashes.push(hash & SMALL)
  }
}

export function gramsOf(source: string, withPieces: boolean): Grams {
  const hashes: number[] = []
  const ends: number[] = []
  const text = source.normalize('NFKC').toLowerCase().replaceAll('’', "'")
  let last = SEED.start
  let lastPair = 0
  // Tokens are hashed where they lie, because cutting them out as strings would take as long again.
  for (let from = 0; from < text.length; from++) {
    TOKEN.lastIndex = from
    if (text.charCodeAt(from) === SPACE || !TOKEN.test(text)) continue
    const to = TOKEN.lastIndex
    const length = to - from
    const isNumber = text[from]! >= '0' && text[from]! <= '9'
    const isEarly = ends.length < FIRST_TOKENS
    const hash = isNumber ? ANY_NUMBER : hashOf(text, SEED.token, from, to)
    const pair = mix(mix(last, SEED.token), hash)
    hashes.push(hash & SMALL, pair & SMALL)
    if (ends.length && (length === 1 || isEarly)) hashes.push(mix(mix(lastPair, SEED.token), hash) & SMALL)
    if (isEarly) hashes.push(mix(hash, SEED.among) & SMALL)
    if (withPieces && !isNumber && length >= PIECE && length <= LONGEST_WORD)
      addPieces(hashes, text, from, to)
    ends.push(hashes.length)
    last = hash
    lastPair = pair
    from = to - 1
  }
  ends.push(hashes.push(mix(last, SEED.end) & SMALL, mix(lastPair, SEED.end) & SMALL))
  return { hashes, ends }
}
