/** Finds how to pass a checker the first time: the conventions to keep, and a command that corrects the layout. */
import type { Convention, Prevention } from '../../../shared/lessons.ts'
import type { FailureObservation } from '../../../shared/loops.ts'
import { byReach, isHalf, keepsComing, quotable, sessionsOf, type Case } from './cases.ts'
import { conventionOf, isLayout } from './conventions.ts'
import { usualCommand } from './usual-command.ts'

const MOST_CONVENTIONS = 4
const MANY_SESSIONS = 4
const LEAST_AVOIDED = 1 / 3
/** A command that corrects the layout is named when at least this share of the failures are about layout. */
const OFTEN_UNTIDY = 0.25

/** These report errors of logic or of types, from which no way of writing code follows. */
const COMPILES = /\b(?:tsc|tsgo|type-?check|mypy|pyright|ty|dialyzer|vet|cargo check|pre-commit)\b/
const NO_RULE =
  /\bE402\b|\[E\d{4}\]|\bTS\d+:|\(typecheck\)|undefined|undeclared|cannot (?:find|use)|could not compile|\bno files\b|\bconfig(?:uration)? file\b|\bfollowing\b|\bbelow\b|\.{5}|prettier|\bpars(?:e|ing)\b/i
/** A name from the code, which is another one in the next complaint. */
const NAME = /`[^`]*`|(?<!\w)'[^']*'|"[^"]*"|(?<!\S)\S*(?:[a-z][A-Z]|\w_\w)[^\s.,:;)]*(?![^(]*\)$)/g
const LABEL = /^(?:error:? |× |\[[A-Z]\] \W )|\[\*\] /g
/** A complaint says too little when it is short, has lost two names, or was cut inside a quotation. */
const SAYS_TOO_LITTLE = /^(?:\S+ ){0,2}\S*$|….*…|: .*: |[`"]/

/** Returns the main complaint without its names, if it states a rule. */
function complaintIn({ message, signature, broke = [] }: FailureObservation): string | undefined {
  const isOfTypes = broke.some(({ linter }) => COMPILES.test(linter)) || COMPILES.test(signature)
  if (isOfTypes || NO_RULE.test(message)) return undefined
  const said = quotable(message).replace(LABEL, '').replace(NAME, '…')
  return SAYS_TOO_LITTLE.test(said) ? undefined : said
}

/** Returns the conventions that Claude had to meet in one case. The complaint is quoted only when no rule has words. */
function conventionsIn(what: FailureObservation, hasFixer: boolean): Convention[] {
  const { broke = [], mended = [], message } = what
  const own = broke.filter((each) => mended.includes(each.rule) && !(hasFixer && isLayout(each)))
  if (broke.some((each) => conventionOf(each) || isLayout(each)))
    return [
      ...new Map(
        own.flatMap((each) => conventionOf(each) ?? []).map((each) => [JSON.stringify(each), each]),
      ).values(),
    ]
  const said = mended.includes(message) && complaintIn(what)
  return said ? [{ kind: 'complaint', said }] : []
}

/** A length or a count may differ between two complaints under one rule. */
const keyOf = (convention: Convention): string => JSON.stringify(convention).replace(/\d+/g, '')

/** Returns the keys of all the conventions that a case broke, whether or not Claude was seen to mend them. */
function brokenIn({ what }: Case): string[] {
  const mended = [...(what.broke ?? []).map(({ rule }) => rule), what.message]
  return conventionsIn({ ...what, mended }, false).map(keyOf)
}

/** Returns the conventions that Claude had to meet, those that explain the most cases first. */
function conventionsOf(cases: Case[], hasFixer: boolean): Convention[] {
  const met = cases.flatMap(({ what, sessionId }) =>
    conventionsIn(what, hasFixer).map((convention) => ({ convention, sessionId })),
  )
  const broken = Map.groupBy(cases.flatMap(brokenIn), (key) => key)
  const reach = (convention: Convention): number => broken.get(keyOf(convention))!.length
  return (
    byReach(met, ({ convention }) => keyOf(convention))
      // A rule that was broken once is worth its room only if it can be said in plain words.
      .filter((alike) => alike.length > 1 || ['known', 'line-length'].includes(alike[0].convention.kind))
      // Among many sessions, a rule that only one of them broke is no habit.
      .filter((alike) => sessionsOf(alike) > 1 || sessionsOf(cases) < MANY_SESSIONS)
      .map(([{ convention }]) => convention)
      .sort((a, b) => reach(b) - reach(a))
      .slice(0, MOST_CONVENTIONS)
  )
}

/** A mere total speaks neither for a tip nor against it. Nor does code that the linter could not compile. */
const isTelling = ({ what: { broke = [], message } }: Case): boolean =>
  broke.length ? broke.some(({ rule }) => rule !== 'typecheck') : !!message

const isUntidy = ({ what }: Case): boolean => !!what.broke?.some(isLayout)

/** Returns nothing unless the tips would have avoided a third of the failures. `folder` is where the checker runs. */
export function tipsFor(cases: Case[], folder: string): Pick<Prevention, 'conventions' | 'fixer'> | null {
  const telling = cases.filter(isTelling)
  const untidy = cases.filter(isUntidy)
  const isOftenUntidy = untidy.length >= Math.max(2, telling.length * OFTEN_UNTIDY)
  const usual = isOftenUntidy ? usualCommand(untidy, ({ fixer }) => fixer) : undefined
  const fixer = usual?.folder === folder ? usual : undefined
  const conventions = conventionsOf(cases, !!fixer)
  const keys = conventions.map(keyOf)
  const avoided = telling.filter(
    (each) => (fixer && isUntidy(each)) || brokenIn(each).some((key) => keys.includes(key)),
  )
  // Errors that stay are those of old code, about which a way of writing does nothing.
  const mended = avoided.filter(({ what }) => what.mended?.length || what.fixer)
  return keepsComing(mended) && avoided.length >= telling.length * LEAST_AVOIDED && isHalf(mended, avoided)
    ? { conventions, fixer }
    : null
}
