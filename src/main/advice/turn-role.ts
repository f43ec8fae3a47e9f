/** Judges what a turn is for, from its prompt's learned scores and from what Claude did before and after it. */
import type { Item, PromptItem, ToolItem } from '../analysis/timeline/timeline.ts'
import { changedFile, isWork, succeeded, type Turn } from '../analysis/timeline/turns.ts'
import { termsOf } from '../prompts/rule-terms.ts'
import { LEAST_SCORE } from '../prompts/thresholds.ts'
import { shellEdits } from '../tool-output/shell-edits.ts'

/** A shorter prompt only agrees or says "go on". Lengths are in UTF-8 bytes, so that they suit Korean too. */
const TELLING_BYTES = 16
/** A shorter prompt has room for one order and no details. */
const BARE_BYTES = 60
/** A prompt this long says what it wants, even if it opens with "yes" or "also". */
const SELF_CONTAINED_BYTES = 110
/** From this score a request can be understood with nothing before it. */
const CLEAR_REQUEST = 0.6
/** A prompt that only ships names the commit within this many characters, and its turn edits at most this often. */
const LEAD_CHARS = 30
const MOST_SHIPPING_EDITS = 5
/** A reply asks its question within this many characters of its end. */
const CLOSING_CHARS = 160
/** A reply this long, in a turn that changed nothing, proposes something even if it asks no question. */
const PROPOSAL_TOKENS = 120

/** A question mark inside an address or a piece of code asks nothing. */
export const QUESTION_MARK = /\?(?![\w.=?:`])|？/

const AGREES =
  /^\W*\d|^(?:y(?:es|eah|ep|up)?|ok(?:ay)?|sure|go|do|proceed|continue|agreed?|(?:sounds|looks) good|lgtm|both|all|option|let'?s (?:do|go)|please (?:do|go|proceed)|ja|oui|s[ií]|sim)\b|^(?:はい|それで|お願い|[어응네예][ ,.]|좋아|그래|好|[對对是])/i
const REPORTS_MERGE =
  /^(?:(?:ok(?:ay)?|done|i(?:['’]ve| have)?|pr)\W+){0,2}merged\b|^머지했|^マージし(?:まし)?た/i
/** A repository that is made in a temporary folder serves an experiment, and its commits are no part of the work. */
const THROWAWAY_REPOSITORY = /(?:\bcd "?\/(?:private\/)?(?:tmp|var\/folders)\b|\bmktemp\b)[^]*\bgit init\b/
/** A script that prints the folder to commit in has made that folder, as the fixture of a test. */
const MADE_FOLDER = /\b(\w+)="?\$\((?!git |pwd|dirname|realpath)[^]*\bcd "?\$\{?\1\b/
const NUMBERED_ANSWERS = /^1\W[^]*\n2\W/

/** A `subject` is a question about a new topic. An `aside` asks about the work that was done. */
type Role = 'request' | 'answer' | 'subject' | 'aside' | 'shipping' | 'follow-up'

export const isCommit = (tool: ToolItem): boolean =>
  tool.result?.committed === true && !THROWAWAY_REPOSITORY.test(tool.text) && !MADE_FOLDER.test(tool.text)
/** A check that fails after an edit, in one command, does not undo the edit. */
export const ranToItsEdit = (tool: ToolItem): boolean => succeeded(tool) || tool.result?.check === 'failed'
/** Tells whether a tool call changed the work, with an edit tool or from the shell. */
export const isEdit = (tool: ToolItem): boolean =>
  changedFile(tool) ||
  (tool.group === 'shell' &&
    ranToItsEdit(tool) &&
    shellEdits(tool.text).some(
      ({ how, path }) => how === 'written' && isWork(path) && !/\bte?mp\//.test(path),
    ))
export const edits = ({ tools }: Turn): boolean => tools.some((tool) => isEdit(tool) || tool.group === 'plan')

/** A subagent may have changed files, which the main thread does not show. */
export const delegates = ({ tools }: Turn): boolean => tools.some(({ group }) => group === 'agent')

const asks = (reply: Item): boolean => QUESTION_MARK.test(reply.text.slice(-CLOSING_CHARS))
const bytesOf = ({ text }: PromptItem): number => Buffer.byteLength(text)
export const isLong = (prompt: PromptItem): boolean => bytesOf(prompt) >= SELF_CONTAINED_BYTES
export const isTelling = (prompt: PromptItem): boolean => bytesOf(prompt) >= TELLING_BYTES
const isClear = ({ route, scores }: PromptItem): boolean =>
  route === 'plan' || scores.request >= CLEAR_REQUEST
/** Tells whether a request needs the reply before it to be understood, as "fix the others too" does. */
const leansOnReply = (prompt: PromptItem): boolean => bytesOf(prompt) < BARE_BYTES && !isClear(prompt)

/** A prompt that opens with "yes" needs that reply too, however much it adds. */
export const needsReplyBefore = (prompt: PromptItem): boolean =>
  leansOnReply(prompt) || (AGREES.test(prompt.text) && !isClear(prompt))
export const complains = ({ scores }: PromptItem): boolean => scores.correction >= LEAST_SCORE.correction

/** Tells whether a prompt is an earlier one, sent again and perhaps with another ending. */
export const restates = (prompt: PromptItem, earlier: PromptItem): boolean =>
  isTelling(earlier) &&
  prompt.text.startsWith(earlier.text.slice(0, SELF_CONTAINED_BYTES).replace(/\p{P}$/u, ''))

/** Returns the reply that ended a turn. A turn that was interrupted, or that is still running, has none. */
export function closingReply({ items }: Turn): Item | undefined {
  const at = items.findLastIndex(({ kind }) => kind === 'reply' || kind === 'tool')
  const last = items[at]
  if (last?.kind !== 'reply') return undefined
  // Escape can be pressed after Claude has finished, and then stops nothing.
  if (!last.endsTurn && items.slice(at).some(({ kind }) => kind === 'interrupt')) return undefined
  // A reply that ends with a colon announces a tool call that was never made.
  return /[:：]\s*$/.test(last.text) ? undefined : last
}

/** Tells whether a turn only commits, pushes or merges what earlier turns made. */
export function onlyShips(turn: Turn): boolean {
  const { prompt, tools } = turn
  if (prompt.route === 'plan' || bytesOf(prompt) >= 2 * SELF_CONTAINED_BYTES) return false
  const ships = tools.some(
    (tool) => isCommit(tool) || /\b(?:git push|gh pr (?:create|merge))\b/.test(tool.text),
  )
  const words = prompt.text.replace(/[/_:-]/g, ' ')
  const namesShipping = (text: string): boolean =>
    termsOf(text).some((term) => term === 'commit' || term === 'push')
  const asksToShip = namesShipping(words)
  const isBare = bytesOf(prompt) < BARE_BYTES
  const { request, correction } = prompt.scores
  if (!edits(turn) && isBare && REPORTS_MERGE.test(prompt.text)) return true
  if (!edits(turn) && !ships) return asksToShip && isBare
  if (!edits(turn))
    return asksToShip || (correction < LEAST_SCORE.correction && !(delegates(turn) && isTelling(prompt)))
  // A git hook or a version bump can make such a turn edit a few files.
  const leadsWithIt =
    namesShipping(words.slice(0, LEAD_CHARS)) && tools.filter(changedFile).length <= MOST_SHIPPING_EDITS
  return asksToShip && ships && request < LEAST_SCORE.request && (isBare || leadsWithIt)
}

/** Tells whether a turn neither changed nor shipped anything. */
export const isTalk = (turn: Turn): boolean => !edits(turn) && !onlyShips(turn)

/** Tells whether a prompt answers what Claude asked or proposed in the turn before. */
function answers(prompt: PromptItem, before: Turn, hasOpenWork: boolean): boolean {
  const reply = closingReply(before)
  if (!reply) return false
  const wasAsked = asks(reply)
  const wasProposed = isTalk(before) && (wasAsked || reply.tokens >= PROPOSAL_TOKENS)
  // "Only do the second one" sounds like a correction, but after a proposal there is no work yet to correct.
  if (prompt.scores.correction >= LEAST_SCORE.correction && (hasOpenWork || !wasProposed)) return false
  if (wasAsked && wasProposed) return !isClear(prompt)
  const isBrief = !isLong(prompt) || /^\d/.test(prompt.text)
  return (
    (wasAsked || wasProposed) &&
    isBrief &&
    !QUESTION_MARK.test(prompt.text) &&
    prompt.scores.request < LEAST_SCORE.request
  )
}

/** `hasOpenWork` says that files were changed after the last commit. */
export function roleOf(turn: Turn, before: Turn | undefined, hasOpenWork: boolean): Role {
  const { prompt } = turn
  const { request, correction, loop } = prompt.scores
  const [long, requests] = [isLong(prompt), request >= LEAST_SCORE.request]
  if (prompt.route === 'plan') return 'request'
  if (onlyShips(turn)) return 'shipping'
  if (prompt.complaints?.length && hasOpenWork && !(long && requests)) return 'follow-up'
  // "Still failing" after a commit is about the work that was committed.
  if (loop >= LEAST_SCORE.loop && leansOnReply(prompt)) return 'follow-up'
  if (NUMBERED_ANSWERS.test(prompt.text) && before && isTalk(before) && closingReply(before)) return 'answer'
  // The user stopped Claude and sent the prompt again with more in it.
  if (before && !closingReply(before) && restates(prompt, before.prompt)) return 'request'
  if (QUESTION_MARK.test(prompt.text) && !edits(turn) && closingReply(turn))
    // A long question that asks for work or describes a defect is a subject of its own, whatever else is open.
    return (!hasOpenWork && (long || requests)) ||
      (long && (requests || correction >= LEAST_SCORE.correction))
      ? 'subject'
      : 'aside'
  if (prompt.route === 'command') return hasOpenWork && !long ? 'follow-up' : 'request'
  if (before && answers(prompt, before, hasOpenWork)) return 'answer'
  // Claude settled it without looking at anything, and offered no work.
  const reply = closingReply(turn)
  if (!requests && !turn.tools.length && reply && !asks(reply)) return 'aside'
  // A complaint that describes a new defect at length is a piece of work of its own.
  if (correction >= LEAST_SCORE.correction)
    return !hasOpenWork || (long && (requests || loop < LEAST_SCORE.loop)) ? 'request' : 'follow-up'
  // A short prompt after an unfinished turn only steers that turn.
  const startsWork =
    !!before && !!closingReply(before) && (edits(turn) || (delegates(turn) && turn.tools.some(isCommit)))
  return isTelling(prompt) && (requests || long || startsWork) ? 'request' : 'follow-up'
}
