import { join } from 'node:path'
import { sumOver } from '../../../shared/sum.ts'
import { codeOf } from '../../../shared/user-error.ts'
import { ArchiveReader, CHUNK_BYTES } from '../../store/archive/archive.ts'
import { noteArchived } from '../../store/archive/absences.ts'
import { changeDerived } from '../derive/derived-changes.ts'
import type { Changes } from '../../store/derived/changes.ts'
import type { Stage } from '../../store/derived/cursors.ts'
import { forgottenStamp } from '../../store/forget/forgotten.ts'
import type { Store } from '../../store/store.ts'
import { Shrunk } from '../../tail/open-file.ts'
import { projectsOf, type Unreadable } from '../../tail/sweep.ts'
import { derive, type Derivation } from '../derive/derive.ts'
import { LONG_STEP_BYTES, STEP_BYTES } from '../steps.ts'
import type { DiskFile } from './disk-session.ts'
import { takeIn, type Intake } from './intake.ts'
import { Scratch } from './scratch.ts'
import { bundleUp } from './small-files.ts'

/** A step ends with the file that fills it, and that file's part ends with a whole chunk. */
const MOST_BYTES = STEP_BYTES + LONG_STEP_BYTES + CHUNK_BYTES

const scratch = new Scratch(MOST_BYTES)

export interface Job {
  depth: Stage
  /** Files that changed on disk. */
  changed: DiskFile[]
  /** Archived files that are not yet fully derived. */
  unread: number[]
  hasLongSteps?: boolean
}

/** Prepares items from the front of `queue` until a step is full. */
function prepareStep<From, Step extends { bytes: number }>(
  queue: Set<From>,
  prepare: (from: From) => Step,
): [From, Step][] {
  const steps: [From, Step][] = []
  let bytes = 0
  for (const from of queue) {
    const step = prepare(from)
    steps.push([from, step])
    if ((bytes += step.bytes) >= STEP_BYTES) break
  }
  return steps
}

/** Archives and derives a job's files. Returns the files that could not be read. */
export function ingest(store: Store, job: Job, onProgress: (bytes: number) => void = () => {}): Unreadable[] {
  const changed = new Set(job.changed)
  const unread = new Set(job.unread)
  const unreadable: Unreadable[] = []
  const stepBytes = job.hasLongSteps ? LONG_STEP_BYTES : STEP_BYTES

  const read = (reader: ArchiveReader, source: DiskFile): Intake => {
    try {
      return takeIn(store, reader, scratch, source, stepBytes)
    } catch (error) {
      const fromDisk = error instanceof Error && 'syscall' in error
      if (!fromDisk && !(error instanceof Shrunk)) throw error
      const code = codeOf(error)
      if (fromDisk && code !== 'ENOENT')
        unreadable.push({ path: join(projectsOf(source.claudeDir), source.path), code })
      return { bytes: 0, save: () => ({ done: true }) }
    }
  }

  /** Reads and packs the next files. Returns what to do inside the lock. */
  const nextIntake = (reader: ArchiveReader): { archived: number; save(): void } => {
    const { forgotten, intakes } = store.read(() => ({
      forgotten: forgottenStamp(store),
      intakes: prepareStep(changed, (source) => read(reader, source)),
    }))
    const archived = sumOver(intakes, ([, { bytes }]) => bytes)
    const saveBundles = bundleUp(
      store,
      intakes.flatMap(([, { small }]) => small ?? []),
    )
    const save = (): void => {
      // The files may hold text that was forgotten while they were read, so the next step reads them again.
      if (forgottenStamp(store) !== forgotten) return
      for (const [source, intake] of intakes) {
        const { file, readAgain, done } = intake.save()
        if (file !== undefined) unread.add(file)
        if (readAgain) changed.add(readAgain)
        if (done) changed.delete(source)
      }
      saveBundles()
      if (archived) noteArchived(store, Date.now())
    }
    return { archived, save }
  }

  let derived: [file: number, Derivation][] = []
  const saveDerived = (changes: Changes): void => {
    for (const [file, derivation] of derived) if (derivation.save(changes)) unread.delete(file)
  }

  while (changed.size || unread.size) {
    // The reader keeps slices of the scratch memory, so a new reader is needed whenever that memory is reset.
    scratch.reset()
    const reader = new ArchiveReader(store, changed.size ? MOST_BYTES : undefined)
    const intake = changed.size ? nextIntake(reader) : undefined
    // What the last step derived is saved together with this step's files, so a worker waits for the lock only once.
    if (intake || derived.length)
      store.write(() => {
        if (derived.length) changeDerived(store, saveDerived)
        intake?.save()
      })
    // Emptying the list lets go of its memory before the next one is made.
    if (derived.length) onProgress(sumOver(derived.splice(0), ([, { bytes }]) => bytes))
    // A step takes in all that was just archived, which the reader still holds unpacked.
    const mostBytes = Math.max(stepBytes, (intake?.archived ?? 0) + STEP_BYTES)
    derived = prepareStep(unread, (file) => derive(store, reader, file, job.depth, mostBytes))
  }
  return unreadable
}
