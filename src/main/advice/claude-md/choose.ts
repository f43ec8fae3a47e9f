/** Decides from all the cases of one failure whether anything is worth writing down, and what. */
import type { AdviceName, Lesson, Prevention } from '../../../shared/lessons.ts'
import { byReach, quotable, sessionsOf, type Case } from './cases.ts'
import { formatterLine } from './checker-line.ts'
import { WRONG_COMMAND } from './checkers.ts'
import { withinProject } from '../folder.ts'

/** An ignored path was left out, and not added by force, in at least this share of the cases. */
const LEFT_OUT = 0.75

/** In one session, these may be the passing state of its work. The other advice is about the machine or a tool. */
const MAY_PASS: AdviceName[] = ['absolute-folders', 'pull-first']

function isBorneOut(lesson: Lesson, agreeing: Case[], all: Case[]): boolean {
  const recurs = sessionsOf(agreeing) > 1
  const share = agreeing.length / all.length
  switch (lesson.kind) {
    // Unless the error blames the command, the next one may have worked by chance.
    case 'instead':
      return recurs || (agreeing.length > 1 && WRONG_COMMAND.test(agreeing[0]!.what.line))
    case 'slow':
    case 'folder':
    case 'sandbox':
      return agreeing.length > 1
    case 'advice':
      return recurs || !MAY_PASS.includes(lesson.name)
    case 'link':
      return true
    case 'missing':
      return recurs && share > 0.5
    case 'fact':
      return recurs && (lesson.what !== 'ignored' || share >= LEFT_OUT)
    default:
      return recurs
  }
}

/** Returns the lesson of a case as it holds for every checkout of the project. */
function lasting({ what: { lesson }, project, started }: Case): Lesson | undefined {
  if (lesson?.kind !== 'folder') return lesson
  const folder = withinProject(lesson.folder, project, started)
  return folder === undefined ? undefined : { ...lesson, folder }
}

/** `cases` are the latest first. */
export function preventionOf(cases: Case[]): Prevention | null {
  if (cases.some(({ what }) => what.lesson?.kind === 'format')) return formatterLine(cases)
  const taught = byReach(cases.filter(lasting), lasting).filter((agreeing) =>
    isBorneOut(lasting(agreeing[0])!, agreeing, cases),
  )
  // Saying what to use instead is worth more than saying what is missing.
  const [best] = taught.find(([{ what }]) => what.lesson!.kind !== 'missing') ?? taught[0] ?? []
  if (!best) return null
  const [lesson, error] = [lasting(best)!, quotable(best.what.message)]
  if (lesson.kind === 'first' && !error) return null
  return lesson.kind === 'first' || lesson.kind === 'instead' ? { lesson, error } : { lesson }
}
