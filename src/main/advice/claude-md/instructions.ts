/** Describes the user's rules and requests, for finding those that are typed again and again. */
import type { InstructionObservation } from '../../../shared/loops.ts'
import type { Observed } from '../../analysis/findings/detector.ts'
import { rulesOf } from '../../analysis/timeline/rules.ts'
import { isUsersOwn, type PromptItem, type Timeline } from '../../analysis/timeline/timeline.ts'
import { promptsOf } from '../../analysis/timeline/turns.ts'
import { LEAST_SCORE } from '../../prompts/thresholds.ts'
import { REFERENCE, requestTerms, withoutLeadIn } from './request-terms.ts'

/** A longer prompt describes one piece of work, which is not asked for twice. */
const LONGEST_REQUEST = 600
/** A shorter request is as quick to type as a command, unless it takes a number. Bytes weigh all scripts fairly. */
const LEAST = { terms: 2, bytes: 24 }
const QUESTION =
  /^(?:what|why|how|where|who|which|is|are|was|were|did|does|do (?:we|you|i)|has|have|should)\b/i
/** Pasted output, markup and a mention of a slash command that the user already has. */
const NOT_A_REQUEST = /```|\n[^]*\n[^]*\n[^]*\n|^[<[{$]|(?:^|\s)\/[a-z][\w:-]+(?:\s|$)|SKILL\.md/

/** "Fix 2 and 3" and "check this:" point at something that is there only once. */
const POINTS = /^\S+ (?:#?\d\d?(?:,| and| ?[-–]) ?#?\d\d?\b|this ?[-:])|\bth(?:is|at) one\b/i

/** The full stop of an abbreviation can end a sentence too early. */
const CUT_SHORT = /\b(?:etc|e\.g|i\.e|vs)\.$|[:—,]$/
const FOR_NOW =
  /\b(?:yet|for now|this time|right now|as-is|anything else)\b|^(?:\S+ ){1,3}(?:this|that|these|those|it|them)\b|아직|일단|まだ|とりあえず|[暂暫][时時]|先不要|先[别別]/i
/** "Don't change any code" holds back one task. In CLAUDE.md it would stop all work. */
const HOLDS_BACK =
  /\b(?:don['’]?t|do not|no) (?:(?:make|write|do|start) )?(?:any )?(?:code |file )?(?:chang|edit|modif|implement|cod(?:e|ing)|fix|touch)\w*(?: (?:any ?thing|(?:any |the )?(?:code|files?)))?(?:\W*$|\W+(?:just|only)\b)|(?:수정|구현|변경)은? ?하지 ?[마말]|(?:実装|変更|修正)は?しないで/i

const isForTheMoment = (said: string): boolean => FOR_NOW.test(said) || HOLDS_BACK.test(said)

function requestIn(prompt: PromptItem): Pick<InstructionObservation, 'key' | 'said'> | undefined {
  if (!isUsersOwn(prompt) || prompt.length > LONGEST_REQUEST || NOT_A_REQUEST.test(prompt.text))
    return undefined
  if (prompt.scores.correction >= LEAST_SCORE.correction) return undefined
  const own = (prompt.rules ?? []).reduce((text, { said }) => text.replace(said, ''), prompt.text)
  const said = withoutLeadIn(own)
  if (
    QUESTION.test(said) ||
    POINTS.test(said) ||
    (Buffer.byteLength(said) < LEAST.bytes && !REFERENCE.test(said))
  )
    return undefined
  const terms = requestTerms(said)
  return terms.length >= LEAST.terms ? { key: `ask:${terms.join(' ')}`, said } : undefined
}

/** Returns nothing for a headless run, because a script repeats its prompt on purpose. */
export function instructionObservations(timeline: Timeline): Observed<InstructionObservation>[] {
  if (timeline.headless) return []
  const at = (
    { record, time, call }: PromptItem,
    what: Omit<InstructionObservation, 'record'>,
  ): Observed<InstructionObservation> => ({
    what: { ...what, record },
    time,
    call,
  })
  return [
    ...rulesOf(timeline)
      .filter(({ said }) => !CUT_SHORT.test(said) && !isForTheMoment(said))
      .map(({ key, said, prompt }) => at(prompt, { key, said })),
    ...promptsOf(timeline).flatMap((prompt) => {
      const request = requestIn(prompt)
      return request ? at(prompt, request) : []
    }),
  ]
}
