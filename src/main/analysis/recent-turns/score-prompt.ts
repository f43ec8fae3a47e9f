/** Sets a prompt's scores from the remembered turns. `at` is the place of its turn among them. */
import { chanceOf, rounded, weighSignals, type PromptModels } from '../../prompts/models.ts'
import { LEAST_SCORE } from '../../prompts/thresholds.ts'
import { isTyped, type PromptItem } from '../timeline/timeline.ts'
import { askedIn, complainsIn, foresightOf, hindsightOf, sameProblemSignals, wasAnswered } from './signals.ts'
import type { TurnSummary } from './summary.ts'

/** A complaint can repeat one that lies at most this many prompts back. */
const REACH = 5
/** A later complaint makes it likelier that the earlier prompt was one too, so doubt about that counts for less. */
const EARLIER_POWER = 0.6
/** Below this, two prompts are so unlikely to be complaints that they are not compared. */
const LEAST_BOTH = 0.02
/** The most that a prompt's words alone can make its chance of being a correction. */
const PLAIN_WORDS = 0.65
const MOST_COMPLAINTS = 20

const firstComplaint = (turn: TurnSummary): string => (turn.complaints?.[0] ?? turn).record

/** A prompt with more terms than this describes more than its subject. */
const SUBJECT_TERMS = 6

/** The user says that it is another fault, or two short complaints each name a subject and share no word of it. */
function plainlyDiffers(latest: TurnSummary, earlier: TurnSummary): boolean {
  if (chanceOf(latest.says.namesAnotherFault) >= LEAST_SCORE.anotherFault) return true
  const [own, other] = [askedIn(latest), askedIn(earlier)]
  const namesSubjects = [own, other].every(({ length }) => length >= 2 && length <= SUBJECT_TERMS)
  return !!earlier.persists && namesSubjects && !own.some((term) => other.includes(term))
}

/** "It is broken" and then "still broken", or the same error pasted again. */
const plainlyRepeats = (latest: TurnSummary, earlier: TurnSummary): boolean =>
  complainsIn(earlier) >= LEAST_SCORE.complains &&
  !!(latest.persists || latest.paste?.errors.some((error) => earlier.paste?.errors.includes(error)))

/** The chance that the latest prompt complains of the same thing as the one at `at`. */
function repeatChance(models: PromptModels, turns: TurnSummary[], at: number): number {
  const [earlier, latest] = [turns[at]!, turns.at(-1)!]
  const since = turns.slice(at, -1)
  // A prompt that is sent again before Claude has tried anything is still the first complaint.
  if (!since.some(wasAnswered) || !earlier.correction) return 0
  // Plain words are believed, whatever the other signals say.
  if (plainlyDiffers(latest, earlier)) return 0
  const isPlain = since.length === 1 && plainlyRepeats(latest, earlier)
  const least = !isPlain ? 0 : earlier.persists ? LEAST_SCORE.sureLoop : LEAST_SCORE.loop
  const bothComplain = latest.correction * earlier.correction ** EARLIER_POWER
  if (bothComplain < LEAST_BOTH) return least
  const signals = sameProblemSignals(models, turns, at)
  const isSame = weighSignals(models, 'sameProblem', [signals], [latest.record, earlier.record])
  return Math.max(least, bothComplain * isSame)
}

/** Links the latest prompt to the earlier complaint that it most likely repeats. Each link makes the loop surer. */
function linkComplaint(models: PromptModels, turns: TurnSummary[]): void {
  const latest = turns.at(-1)!
  latest.loop = 0
  delete latest.complaints
  let [linked, best]: [TurnSummary | undefined, number] = [undefined, LEAST_SCORE.link]
  for (let at = Math.max(0, turns.length - 1 - REACH); at < turns.length - 1; at++) {
    const chance = repeatChance(models, turns, at)
    if (chance >= best) [linked, best] = [turns[at], chance]
  }
  if (!linked) return
  const first = firstComplaint(linked)
  const {
    record,
    turn,
    time,
    call,
    persists,
    loop,
    complaints = [],
  } = turns.slice(0, -1).findLast((each) => firstComplaint(each) === first)!
  latest.loop = rounded(1 - (1 - loop) * (1 - best))
  // The first complaint names the loop, so it stays however long the loop gets.
  latest.complaints = [...complaints.slice(0, MOST_COMPLAINTS - 2), { record, turn, time, call, persists }]
}

/** The user runs a slash command again for another issue, as in `/fix 12` and then `/fix 15`. */
function takesNextInQueue(turns: TurnSummary[], at: number): boolean {
  const { command, subject } = turns[at]!
  const before = turns.slice(0, at).filter((turn) => turn.subject !== undefined && wasAnswered(turn))
  return (
    subject !== undefined &&
    before.some((turn) => turn.command === command) &&
    before.every((turn) => turn.subject !== subject)
  )
}

export function scorePrompt(models: PromptModels, item: PromptItem, turns: TurnSummary[], at: number): void {
  const { scores, record } = item
  const turn = turns[at]!
  const foresight = foresightOf(models, turns, at)
  const signals = [...foresight, ...hindsightOf(models, turns, at)]
  const isLatest = at === turns.length - 1

  if (isTyped(item)) {
    // A user who says that the subject changes is believed, whatever the other signals are.
    const announced = turn.announces >= LEAST_SCORE.announces ? turn.announces : 0
    const queued = takesNextInQueue(turns, at) ? LEAST_SCORE.sureNewTask : 0
    scores.newTask = Math.max(announced, queued, weighSignals(models, 'newTask', signals, [record]))
    if (isLatest)
      scores.newTaskWhenTyped = Math.max(
        announced,
        weighSignals(models, 'newTaskWhenTyped', foresight, [record]),
      )
  }
  if (!isLatest) return
  // Very plain words count even when Claude's answer gives nothing away.
  const plain = rounded(PLAIN_WORDS * chanceOf(turn.says.corrects) ** 2)
  scores.correction = turn.correction = Math.max(plain, weighSignals(models, 'correction', signals, [record]))
  linkComplaint(models, turns)
  scores.loop = turn.loop
  if (turn.loop >= LEAST_SCORE.loop) item.complaints = turn.complaints
  else delete item.complaints
}
