/**
 * The evidence that the signal models weigh. Each function takes the remembered turns and the place of one prompt
 * among them. After a change here, the models must be trained again.
 */
import { chanceOf, rarityOf, type PromptModels, type Traits } from '../../prompts/models.ts'
import type { Signals } from '../../prompts/signal-table.ts'
import { lists, Overlap, sharedWith } from './overlap.ts'
import type { TurnSummary } from './summary.ts'

const log = Math.log1p
const mean = (values: number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / (values.length || 1)
export const askedIn = ({ terms, asked }: TurnSummary): number[] => terms.slice(0, asked)
/** Log-odds differ most where nothing is likely. This differs most where a trait is plain, so the models get both. */
const plainly = (odds: number): number => chanceOf(odds + 1)
export const complainsIn = ({ says }: TurnSummary): number =>
  chanceOf(Math.max(says.corrects, says.reportsFault, says.persists))
/** These stand in for words that Claude did not say. They are about the usual values. */
const NO_ANSWER: Traits<'answer'> = { answersCorrection: -2.5, answersNewTask: -2.5 }
const NO_CLOSING: Traits<'closing'> = {
  closesCorrection: -2.5,
  claimsFix: -3,
  delivers: -2,
  wrapsUp: -3,
  waits: -2,
}
/** This stands in for `likeBefore` until Claude has said something. */
const USUAL_LIKENESS = 0.45
export const wasAnswered = ({ steps, interrupted, edited }: TurnSummary): boolean =>
  edited.length > 0 || (steps > 0 && !interrupted)
/** Rarity is squared, so that a project's own words count far more than ordinary ones. */
const weigher = (models: PromptModels) => (term: number) => rarityOf(models, term) ** 2

/** The turns before the latest one that `likenessToBefore` looks at. */
export const TURNS_BEFORE = 2

/** Commands and paths are left out, because the same ones recur in every task of a project. */
export function likenessToBefore(models: PromptModels, turns: TurnSummary[]): number {
  const spoken = turns.slice(-1 - TURNS_BEFORE).flatMap((turn) => turn.spoken ?? [])
  const own = spoken.length - 3
  // Here only the commonest words count for less, so this sees a likeness that the project's own words miss.
  const weightOf = (term: number): number => Math.min(1, 0.35 + 1.6 * rarityOf(models, term)) ** 2
  return new Overlap(spoken, weightOf).evenLikeness(lists(own, spoken.length), lists(0, own))
}

/** What is known as soon as a prompt is typed: its words, and where the work stood. */
export function foresightOf(models: PromptModels, turns: TurnSummary[], at: number): Signals[] {
  const turn = turns[at]!
  const { says, paste } = turn
  const before = turns.slice(0, at)
  const previous = before.at(-1)
  const lastDeed = before.findLast((each) => each.lastDeed)?.lastDeed
  const closing = previous?.closing ?? NO_CLOSING
  const own = askedIn(turn)
  const terms = new Overlap(
    [
      ...sharedWith(
        own,
        before.map((each) => each.terms),
      ),
      own,
    ],
    weigher(models),
  )
  const [asked, earlier] = [1 << at, lists(0, at)]
  const signals = {
    plainlyCorrects: plainly(says.corrects),
    plainlyReportsFault: plainly(says.reportsFault),
    plainlyPersists: plainly(says.persists),
    plainlyObjects: plainly(says.objects),
    announces: turn.announces,
    resent: previous && !wasAnswered(previous) ? new Overlap([askedIn(previous), own]).likeness(1, 2) : 0,
    namesNumber: +!!turn.namesNumber,
    length: log(Math.min(turn.bytes, 2000)),
    terse: Math.max(0, 1 - turn.bytes / 60),
    isCommand: +!!turn.command,
    sameCommand: +(!!turn.command && before.some(({ command }) => command === turn.command)),
    pasted: +!!paste?.lines.length,
    pastedError: +!!paste?.errors.length,
    image: +!!turn.hasImage,

    askedKnown: terms.share(asked, earlier, 1),
    askedNear: terms.share(asked, lists(at - 2, at), 0.5),
    askedFresh: log(Math.max(0, terms.common(asked) - terms.common(asked, earlier))),
    echo: turn.echo,

    afterFix: closing.claimsFix,
    afterDelivery: closing.delivers,
    afterWrapUp: closing.wrapsUp,
    afterWait: closing.waits,
    afterQuestion: +!!previous?.asksBack,
    afterInterrupt: +!!previous?.interrupted,
    afterNoAnswer: +!previous?.steps,
    afterEdit: +(previous?.lastDeed === 'edit'),
    afterCommit: +(!!previous?.lastDeed && previous.lastDeed !== 'edit'),
    afterMerge: +(previous?.lastDeed === 'merge'),
    uncommitted: +(lastDeed === 'edit'),
    nothingChanged: +!lastDeed,
    previousSteps: log(Math.min(previous?.steps ?? 0, 100)),
    newBranch: +(!!previous && previous.branch !== turn.branch),
    turnsBefore: log(Math.min(at, 8)),
    previousAsksForWork: previous?.says.asksForWork ?? 0,
    previousAsksQuestion: previous?.says.asksQuestion ?? 0,
    previousAsksToShip: previous?.says.asksToShip ?? 0,
    previousCorrection: previous?.correction ?? 0,
    usualCorrection: mean(before.slice(-5).map(({ correction }) => correction)),
  }
  return [says, signals]
}

/** What Claude's answer and the next turns show: do they go on with the same words and files? */
export function hindsightOf(models: PromptModels, turns: TurnSummary[], at: number): Signals[] {
  const turn = turns[at]!
  const { answer = NO_ANSWER, closing = NO_CLOSING } = turn
  const count = turns.length
  const recentAsks = turns.slice(Math.max(0, at - 3), at).flatMap(askedIn)
  const terms = new Overlap([...turns.map((each) => each.terms), recentAsks], weigher(models))
  const files = new Overlap(turns.map((each) => each.files))
  const edits = new Overlap(turns.map((each) => each.edited))
  const [own, previous, next] = [1 << at, lists(at - 1, at), lists(at + 1, Math.min(at + 2, count))]
  const [earlier, near, after] = [lists(0, at), lists(at - 3, at), lists(at, count)]
  const signals = {
    answered: +(turn.steps > 0),
    hasAnswerText: +!!turn.answer,
    plainlyAnswersCorrection: plainly(answer.answersCorrection),
    usedTools: +(turn.firstTools > 0),
    looksAround: turn.looks / Math.max(2, turn.firstTools),
    tookUpIssue: +!!turn.tookUpIssue,
    onlyShips: +(!!turn.lastDeed && !turn.edited.length),

    workKnown: terms.share(own, earlier, 3),
    workNear: terms.share(own, near, 3),
    likeBefore: turn.likeBefore ?? USUAL_LIKENESS,
    likePrevious: terms.likeness(own, previous),
    likeRecent: terms.likeness(after, near),
    previousGoesOn: terms.share(previous, after, 3),
    asksGoOn: terms.share(1 << count, after, 1),
    // The next turn resembles this one after a switch, and the one before it after an aside.
    nextFollows: terms.likeness(next, own) - terms.likeness(next, previous),

    filesKnown: files.share(after, earlier, 1),
    filesNear: files.share(after, near, 0.5),
    filesFresh: log(files.common(after) - files.common(after, earlier)),
    editsKnown: edits.share(after, earlier, 1),
    editsNear: edits.share(own, lists(at - 2, at), 0.5),
  }
  return [answer, closing, signals]
}

/** If the last of `turns` and the one at `at` are both complaints, whether they are about the same problem. */
export function sameProblemSignals(models: PromptModels, turns: TurnSummary[], at: number): Signals {
  const [earlier, next] = [turns[at]!, turns.at(-1)!]
  const since = turns.slice(at, -1)
  const alike = (
    listOf: (turn: TurnSummary) => number[] | undefined,
    weightOf?: (term: number) => number,
  ): number => new Overlap([listOf(earlier) ?? [], listOf(next) ?? []], weightOf).likeness(1, 2)
  return {
    earlierPersists: earlier.says.persists,
    nextPersists: next.says.persists,
    plainlyPersists: plainly(next.says.persists),
    distance: Math.log(since.length),
    sameAsk: alike(askedIn, weigher(models)),
    sameWork: alike(({ terms }) => terms, weigher(models)),
    likeBefore: next.likeBefore ?? USUAL_LIKENESS,
    sameError: alike(({ paste }) => paste?.errors),
    samePaste: alike(({ paste }) => paste?.lines),
    sameFiles: alike(({ files }) => files),
    tried: +since.some(({ edited }) => edited.length),
  }
}
