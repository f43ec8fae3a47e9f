import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { SessionDetail } from '../../../shared/results/session.ts'
import { filesOfSession, versionsOf, type ArchivedFile } from '../../store/archive/archive.ts'
import { projectsOf } from '../../tail/sweep.ts'
import { cwdOf } from '../../store/derived/sessions.ts'
import { findingsOf } from '../findings.ts'
import { checksOf } from './checks.ts'
import { heavyStartOf } from '../heavy-starts.ts'
import type { Scope } from '../scope.ts'
import { findSession, sessionRows } from '../sessions.ts'
import { SUMS, usageOf } from '../usage.ts'
import { linksOf } from './links.ts'
import { resumeCommand } from './resume.ts'
import { threadSketch } from './sketch.ts'
import { subagentsOf } from './subagents.ts'

/** A transcript that is less than half as long as it once was is a stub, and counts as deleted. */
function isPurged(transcript: ArchivedFile, claudeDir: string): boolean {
  const longest = Math.max(...versionsOf(transcript).map(([from, to]) => to - from))
  const file = join(projectsOf(claudeDir), transcript.path)
  return !existsSync(file) || 2 * statSync(file).size < longest
}

export function sessionDetail(scope: Scope, id: string): SessionDetail {
  const { store } = scope
  const session = findSession(scope, id)
  const row = sessionRows(scope, [session.id])[0]!
  const sketch = threadSketch(store, session)
  const findings = findingsOf(scope, session)
  const transcript = filesOfSession(store, session.id, session.folder).find(({ name }) => !name)
  const folder = scope.folders.find((folder) => folder.id === session.folder)!
  return {
    ...row,
    usage: usageOf(
      store.tuples<number[]>(`SELECT ${SUMS} FROM shown_usage WHERE session = ?`, session.id)[0]!,
    ),
    models: [...new Set(sketch.calls.map((call) => call.model))],
    pullRequests: store.column<string>(
      'SELECT each.value FROM sessions s, json_each(pull_requests) each WHERE s.key = ?',
      session.key,
    ),
    findings,
    heavyStart: heavyStartOf(scope, row),
    checks: checksOf(scope, session, findings),
    subagents: subagentsOf(store, session, sketch),
    links: linksOf(store, session),
    resumeCommand: transcript ? resumeCommand(session.id, cwdOf(store, session.key)) : null,
    purged: transcript !== undefined && isPurged(transcript, (folder.movedTo ?? folder).path),
    skippedLines: store.value<number>(
      'SELECT total(skipped) FROM files JOIN line_counts ON file = id WHERE session = ? AND folder = ?',
      session.id,
      session.folder,
    )!,
  }
}
