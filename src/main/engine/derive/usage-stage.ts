import { UsageReader, type CallKind, type UsageState } from '../../analysis/usage/usage-reader.ts'
import { projectOf } from '../../analysis/project.ts'
import type { ArchivedFile, ArchiveReader } from '../../store/archive/archive.ts'
import { knownRepository, saveRepository } from '../../store/archive/worktrees.ts'
import type { Changes } from '../../store/derived/changes.ts'
import { readCheckpoint } from '../../store/derived/cursors.ts'
import { saveRateLimits } from '../../store/derived/rate-limits.ts'
import { isForgotten } from '../../store/forget/forgotten.ts'
import {
  CWD_RANK,
  ensureSession,
  offerCwd,
  saveClientTotal,
  saveFileCwd,
  type SessionRef,
} from '../../store/derived/sessions.ts'
import type { Store } from '../../store/store.ts'
import { roleOf } from '../../tail/layout.ts'
import { repositoryOf } from '../../tail/worktree.ts'
import { mayHoldUsage } from '../../transcript/line.ts'
import { readLine, splitLines } from '../../transcript/split.ts'
import { LateAnswers } from '../late-answers.ts'
import { isShort, type StageRun } from './stage.ts'

function findProject(store: Store, cwd: string): string {
  const noted = knownRepository(store, cwd)
  const repository = noted ?? repositoryOf(cwd)
  if (repository && !noted) saveRepository(store, cwd, repository)
  return projectOf(repository ?? cwd)
}

function projectAt({ store, projects }: Changes, cwd: string): string {
  if (!projects.has(cwd)) projects.set(cwd, findProject(store, cwd))
  return projects.get(cwd)!
}

/** Returns the state that a short file's lines leave behind. */
function replay(kind: CallKind, pieces: Iterable<Buffer>): UsageState {
  const reader = new UsageReader(kind)
  for (const line of splitLines(pieces, 0)) {
    const entry = readLine(line)
    if (typeof entry === 'object') reader.add(entry)
  }
  return reader.state
}

export function usageStage(
  store: Store,
  archive: ArchiveReader,
  file: ArchivedFile,
  position: number,
): StageRun {
  const role = roleOf(file.name)
  const kind = role === 'meta' ? 'subagent' : role
  const reader = new UsageReader(
    kind,
    position
      ? (readCheckpoint<UsageState>(store, file.id, 'usage') ??
          replay(kind, archive.pieces(file.id, 0, position)))
      : undefined,
  )
  const { state } = reader
  const answers = new LateAnswers(state.replies)

  function save(changes: Changes, session: SessionRef): void {
    const calls = [...reader.calls.values()]
    const project = state.cwd && projectAt(changes, state.cwd)
    if (project)
      offerCwd(store, session, state.cwd, project, role === 'main' ? CWD_RANK.ownFile : CWD_RANK.subagent)
    // A copied call is credited to the session that it names, even if that session's own file is missing.
    for (const [id, named] of Map.groupBy(calls, (call) => call.madeIn)) {
      if (!id || id === session.id) continue
      if (isForgotten(store, 'session', id)) for (const call of named) call.madeIn = ''
      else offerCwd(store, ensureSession(store, id, file.folder), state.cwd, project, CWD_RANK.fork)
    }
    changes.calls.addMilestones(session.id, reader.milestones)
    for (const [id, named] of Map.groupBy(reader.milestones, ({ madeIn }) => madeIn))
      if (id && id !== session.id && !isForgotten(store, 'session', id))
        changes.calls.addMilestones(id, named)
    for (const renaming of reader.renamed) changes.calls.rename(session, renaming)
    if (calls.length) changes.calls.add(session, calls)
    saveRateLimits(store, session.key, reader.rateLimits)
    if (state.cwd) saveFileCwd(store, file.id, state.cwd)
    if (state.clientTotal && role === 'main') saveClientTotal(store, session.key, state.clientTotal)
  }

  return {
    state: isShort(file) ? undefined : state,
    wants: (bytes) => !state.cwd || role === 'compaction' || mayHoldUsage(bytes),
    passOver: (bytes) => answers.putOff(bytes),
    add(read) {
      if (typeof read !== 'object') return
      answers.prepareFor(read)
      reader.add(read)
    },
    finish() {
      answers.readAll()
      return save
    },
  }
}
