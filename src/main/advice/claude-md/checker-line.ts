/**
 * Makes the line for a checker. Claude runs checkers unasked, and a few errors are part of its work. So a line is
 * offered only when it says how to avoid them, or when they come to light late, or are many.
 */
import type { CheckCommand, Late, Prevention } from '../../../shared/lessons.ts'
import { byReach, isHalf, keepsComing, sessionsOf, type Case } from './cases.ts'
import { tipsFor } from './checker-tips.ts'
import { withinProject } from '../folder.ts'
import { usualCommand } from './usual-command.ts'

/** With this many failures over several sessions, or in one, a line is worth having that only names the command. */
const MANY = { inSeveral: 4, inOne: 6 }
/** Claude runs these all the while it writes, so it gains nothing from being told to. */
const COMPILER = /^(?:cargo check|go vet)$/
const PROJECT_OPTION = / (?:-p|--project)[= ]\S+/

/** Tells whether the command checks the code in which a case failed. */
function reaches({ command, folder }: CheckCommand, { what, project, started }: Case): boolean {
  const failedIn = withinProject(what.place ?? '', project, started) ?? folder
  const option = PROJECT_OPTION.exec(command)?.[0] ?? ''
  return what.late === 'hook' || (failedIn === folder && what.command.includes(option))
}

function usualLateness(cases: Case[]): Late | undefined {
  const late = cases.filter(({ what }) => what.late)
  return late.length > 1 && isHalf(late, cases)
    ? byReach(late, ({ what }) => what.late)[0]![0].what.late
    : undefined
}

export function formatterLine(cases: Case[]): Prevention | null {
  const formatter = usualCommand(cases, ({ lesson }) => (lesson?.kind === 'format' ? lesson : undefined))
  return formatter && keepsComing(cases) ? { lesson: { ...formatter, kind: 'format' } } : null
}

/** Claude often lets a tool correct the layout, and does not run the plain check again. */
function fixerLine(cases: Case[]): Prevention | null {
  const fixed = cases.filter(({ what }) => what.fixer)
  const fixer = usualCommand(fixed, (what) => what.fixer)
  return fixer && keepsComing(fixed) && isHalf(fixed, cases) ? { lesson: { ...fixer, kind: 'format' } } : null
}

/** `own` are the cases of one command, the latest first. `all` adds those in which another command started the same checker. */
export function checkerLine(own: Case[], all: Case[]): Prevention | null {
  const formatter = formatterLine(own)
  if (formatter || COMPILER.test(own[0]!.what.checker!)) return formatter
  const check = usualCommand(own, ({ lesson }) => (lesson?.kind === 'check' ? lesson : undefined))
  // Being told to pass a checker that reports old errors sends Claude into code that it was not asked to touch.
  const hasOldErrors = sessionsOf(own.filter(({ what }) => what.isOld)) * 2 >= sessionsOf(own)
  if (!check || hasOldErrors) return fixerLine(own)
  const reached = own.filter((each) => reaches(check, each))
  if (!isHalf(reached, own)) return null

  const [tips, late] = [tipsFor(all, check.folder), usualLateness(all)]
  const areMany = all.length >= (sessionsOf(all) > 1 ? MANY.inSeveral : MANY.inOne)
  // Running a checker prevents nothing when its errors are old ones that nobody mends.
  const areMended = isHalf(
    all.filter(({ what }) => what.mended?.length || (what.lesson && !what.message)),
    all,
  )
  return tips || late || (areMany && areMended)
    ? { lesson: { ...check, kind: 'check' }, ...tips, late }
    : null
}
