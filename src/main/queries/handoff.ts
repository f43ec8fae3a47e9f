import { existsSync } from 'node:fs'
import type { Language } from '../../shared/format.ts'
import type { Handoff } from '../../shared/results/live.ts'
import { HANDOFF_TEXT } from '../../shared/text/handoff.ts'
import { TERMS } from '../../shared/text/terms.ts'
import { UserError } from '../../shared/user-error.ts'
import { code, line } from '../advice/handoff/markdown.ts'
import { writeWorkState } from '../advice/handoff/plan.ts'
import { upToTurn, workStateOf } from '../advice/handoff/work-state.ts'
import { cwdOf, type SessionRef } from '../store/derived/sessions.ts'
import { findingsOf } from './findings.ts'
import { sourcesOf } from './handoff-sources.ts'
import { runningSessions } from './live.ts'
import { isDirectory, placeFor, planByClaude } from './plan-files.ts'
import type { Scope } from './scope.ts'
import { findSession } from './sessions.ts'
import { loadTimeline } from './timeline.ts'

const NAME_LENGTH = 60
const PATH_LENGTH = 300

export interface HandoffRequest {
  id: string
  /** The last prompt to take in, counted from 1. By default the plan covers all of them. */
  turn?: number
  language: Language
  /** The file that the caller will write the plan to. By default it is one in the session's directory. */
  file?: string
}

/** Returns the lines to type in Claude Code. Only a running session has a context to name and clear. */
export function stepsFor(
  scope: Scope,
  session: SessionRef,
  file: string,
  language: Language,
  now = Date.now(),
): string[] {
  const running = runningSessions(scope, now).find(({ key }) => key === session.key)
  const name = line(running?.title || session.id, NAME_LENGTH).replace(/…$/, '')
  return [...(running ? [`/rename ${name}`, '/clear'] : []), HANDOFF_TEXT[language].restart(file)]
}

export function handoffOf(scope: Scope, request: HandoffRequest, now = Date.now()): Handoff {
  const session = findSession(scope, request.id)
  const timeline = loadTimeline(scope.store, session)
  const turns = timeline.items.at(-1)?.turn ?? 0
  const { turn = turns, language } = request
  if (request.turn !== undefined && (turn < 1 || turn > turns))
    throw new UserError('usage', {
      en: `Session ${session.id} has no prompt ${turn}; it has ${turns}.`,
      ko: `세션 ${session.id}에는 ${turn}번째 프롬프트가 없습니다. 프롬프트는 ${turns}개입니다.`,
    })

  const text = HANDOFF_TEXT[language]
  const cwd = cwdOf(scope.store, session.key)
  const findings = findingsOf(scope, session).filter(({ dismissed }) => !dismissed)
  const covered = turn < turns ? upToTurn(timeline, turn) : timeline
  const state = workStateOf(covered, findings, cwd, sourcesOf(scope, session, timeline.file))
  const transcript = scope.store.value<string>('SELECT path FROM files WHERE id = ?', timeline.file)
  const origin = [
    scope.demo && `**${TERMS[language].madeUp}.**`,
    text.origin(code(session.id, NAME_LENGTH), turn),
    state.branch && state.branch !== 'HEAD' && text.branch(code(state.branch, PATH_LENGTH)),
  ]
  const source =
    transcript && existsSync(transcript) ? ` ${text.transcript(code(transcript, PATH_LENGTH))}` : ''
  const head = `# ${text.title}\n\n${origin.filter(Boolean).join(' ')}`
  const sectionsAfter = (before: string): string =>
    writeWorkState(state, cwd, text, Buffer.byteLength(before))
  const sections = sectionsAfter(head + source)
  const built = `${head}${sections.includes('…') ? source : ''}\n\n${sections}\n`

  const written = request.file || turn < turns ? undefined : planByClaude(timeline, cwd)
  const place = request.file ? { file: request.file, saved: false } : placeFor(cwd, built)
  const { file, saved } = written ? { ...written, saved: true } : place
  const steps = stepsFor(scope, session, file, language, now)
  const running = steps.includes('/clear')
  return {
    running,
    turn,
    turns,
    plan: written?.plan ?? built,
    // For an earlier turn, Claude would describe the present and not the turn that was asked for.
    prompt:
      running && turn === turns && !saved
        ? `${text.request(file)}\n\n${sectionsAfter(text.request(file))}`
        : null,
    steps,
    file,
    saved,
    canSave: isDirectory(cwd),
  }
}
