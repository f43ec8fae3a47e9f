/**
 * Makes the line for a checker. Claude runs checkers unasked, and their errors are part of its work. So a line is
 * offered only when a convention kept being broken, a hook stops commits, or the errors are many.
 */
import type { CheckCommand, Convention, Prevention } from '../../../shared/lessons.ts'
import type { FailureObservation } from '../../../shared/loops.ts'
import { byReach, quotable, sessionsOf, type Case } from './cases.ts'
import { conventionOf, isLayout } from './conventions.ts'
import { withinProject } from './folder.ts'

const MOST_CONVENTIONS = 4
/** Common rules that were broken only once fill a line up to this many. */
const ENOUGH_CONVENTIONS = 3
const LEAST_IN_ONE_SESSION = 3
/** With this many failures over several sessions, or in one, a line is worth having that only names the command. */
const MANY = { inSeveral: 4, inOne: 6 }

/** These report errors of logic or of types, from which no way of writing code follows. */
const COMPILES = /\b(?:tsc|tsgo|type-?check|mypy|pyright|ty|dialyzer|vet|cargo check|pre-commit)\b/
const NO_RULE =
  /\[E\d{4}\]|\bTS\d+:|\(typecheck\)|undefined|undeclared|cannot (?:find|use)|could not compile|\bno files\b|\bconfig(?:uration)? file\b|\bfollowing\b|\bbelow\b|\.{5}|prettier|\bpars(?:e|ing)\b/i
/** A name from the code, which is another one in the next complaint. */
const NAME = /`[^`]*`|(?<!\w)'[^']*'|"[^"]*"|(?<!\S)\S*(?:[a-z][A-Z]|\w_\w)[^\s.,:;)]*(?![^(]*\)$)/g
const LABEL = /^(?:error:? |× |\[[A-Z]\] \W )|\[\*\] /g
/** A complaint says too little when it is short, has lost two names, or was cut inside a quotation. */
const SAYS_TOO_LITTLE = /^(?:\S+ ){0,2}\S*$|….*…|: .*: |[`"]/

const keepsComing = (cases: Pick<Case, 'sessionId'>[]): boolean =>
  sessionsOf(cases) > 1 || cases.length >= LEAST_IN_ONE_SESSION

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

/** Returns nothing unless some convention kept being broken. Those come first. */
function conventionsOf(cases: Case[], hasFixer: boolean): Convention[] {
  const met = cases.flatMap(({ what, sessionId }) =>
    conventionsIn(what, hasFixer).map((convention) => ({ convention, sessionId })),
  )
  const { often = [], once = [] } = Object.groupBy(
    // A length or a count may differ between two complaints under one rule.
    byReach(met, ({ convention }) => JSON.stringify(convention).replace(/\d+/g, '')),
    (alike) => (alike.length > 1 ? 'often' : 'once'),
  )
  if (!hasFixer && !often.some(keepsComing) && !(often.length && met.length >= LEAST_IN_ONE_SESSION))
    return []
  return [
    ...often,
    ...once.filter(([{ convention }]) => convention.kind === 'known' || convention.kind === 'line-length'),
  ]
    .slice(0, Math.min(MOST_CONVENTIONS, Math.max(ENOUGH_CONVENTIONS, often.length)))
    .map(([{ convention }]) => convention)
}

/** Picks a command whose folder is known. One for the whole project wins, and then the most usual. */
function usualCommand(
  cases: Case[],
  commandIn: (what: FailureObservation) => CheckCommand | undefined,
): CheckCommand | undefined {
  const placed = cases.flatMap(({ what, sessionId, project, started }) => {
    const used = commandIn(what)
    const folder = used && withinProject(used.folder, project, started)
    return used && folder !== undefined ? { sessionId, used: { ...used, folder } } : []
  })
  return byReach(placed, ({ used }) => used)
    .map(([{ used }]) => used)
    .sort((a, b) => Number(a.onFiles) - Number(b.onFiles))[0]
}

/** `own` are the cases of one command. `all` adds those in which another command started the same checker. */
export function checkerLine(own: Case[], all: Case[]): Prevention | null {
  const commandOf = (kind: 'check' | 'format', cases: Case[]): CheckCommand | undefined =>
    usualCommand(cases, ({ lesson }) => (lesson?.kind === kind ? lesson : undefined))
  const formatter = commandOf('format', own)
  if (formatter) return keepsComing(own) ? { lesson: { ...formatter, kind: 'format' } } : null
  const check = commandOf('check', own)
  if (!check) return null

  const untidy = all.filter(({ what }) => what.broke?.some(isLayout))
  const usual = untidy.length > 1 ? usualCommand(untidy, ({ fixer }) => fixer) : undefined
  const fixer = usual?.folder === check.folder ? usual : undefined
  const conventions = conventionsOf(all, !!fixer)
  const stopped = all.filter(({ what }) => what.inHook).length
  const areMany = all.length >= (sessionsOf(all) > 1 ? MANY.inSeveral : MANY.inOne)
  if (!conventions.length && !fixer && stopped < 2 && !areMany) return null
  return {
    lesson: { ...check, kind: 'check' },
    conventions,
    ...(fixer && fixer.command !== check.command && { fixer }),
    ...(stopped > 0 && { inHook: true }),
  }
}
