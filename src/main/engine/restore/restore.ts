/** Writes a session's files from the archive back to the disk. */
import { randomUUID } from 'node:crypto'
import {
  closeSync,
  constants,
  copyFileSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { dirname, isAbsolute, join, relative, sep } from 'node:path'
import { codeOf, UserError } from '../../../shared/user-error.ts'
import type { Restored } from '../../../shared/results/health.ts'
import type { Scope } from '../../queries/scope.ts'
import { ArchiveReader, filesWithToolResults, type ArchivedFile } from '../../store/archive/archive.ts'
import { folderPath } from '../../store/archive/folders.ts'
import { isUnchanged } from '../../store/archive/file-stamps.ts'
import type { SessionRef } from '../../store/derived/sessions.ts'
import type { Store } from '../../store/store.ts'
import { isToolResult, isTranscriptName } from '../../tail/layout.ts'
import { projectsOf } from '../../tail/sweep.ts'
import { restoredContent } from './restored-content.ts'

export interface RestoreRequest {
  id: string
  /** These are the places that the session's Claude folder has had. The last one is its place today. */
  folders: number[]
  /** The files go into this folder, and not into the session's project folder. */
  to?: string
}

export function restoreRequest({ folders }: Scope, { id, folder }: SessionRef, to?: string): RestoreRequest {
  const today = folders.find((known) => known.id === folder)?.movedTo?.id ?? folder
  const earlier = folders.filter(({ movedTo }) => movedTo?.id === today).map((known) => known.id)
  return { id, folders: [...earlier, today], to }
}

/** Resolves the links in a path, even if the end of the path does not exist yet. */
const followed = (path: string): string =>
  existsSync(path) || path === dirname(path)
    ? realpathSync.native(path)
    : join(followed(dirname(path)), relative(dirname(path), path))

function isWithin(folder: string, path: string): boolean {
  const way = relative(followed(folder), followed(path))
  return !isAbsolute(way) && way.split(sep)[0] !== '..'
}

/** A project's folder may be a link to any other place, as it may for the import. No link below it may lead out of it. */
function placeOf(file: ArchivedFile, root: string, to: string | undefined): string {
  const steps = file.path.split('/')
  const own = steps.splice(-(file.name.includes('/') ? file.name.split('/').length + 1 : 1))
  const project = to ?? join(root, ...steps)
  const path = join(project, ...own)
  const isSafe =
    !file.path.split('/').includes('..') &&
    (to !== undefined || !isWithin(project, root)) &&
    isWithin(project, dirname(path)) &&
    (isTranscriptName(own.at(-1)!) || isToolResult(file.name))
  if (isSafe) return path
  throw new UserError('state', {
    en: `${path} leads outside the transcripts in ${project}, so it is not written.`,
    ko: `${path} 경로가 ${project}의 대화 기록 밖을 가리켜서 쓰지 않았습니다.`,
  })
}

/** A hard link is used because it fails if the name is taken. A rename would overwrite the file. */
function putInPlace(draft: string, path: string): void {
  try {
    linkSync(draft, path)
  } catch {
    // Some file systems have no links.
    copyFileSync(draft, path, constants.COPYFILE_EXCL)
  }
}

/**
 * The file appears whole or not at all. Its time is now, or Claude Code's next clean-up would delete it again.
 * `makeRoom` runs when the new content is safely on the disk.
 */
function write(path: string, pieces: Iterable<Buffer>, makeRoom?: () => void): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  const draft = join(dirname(path), `.tidemark-${randomUUID()}`)
  const descriptor = openSync(draft, 'wx', 0o600)
  try {
    try {
      for (const piece of pieces) writeFileSync(descriptor, piece)
    } finally {
      closeSync(descriptor)
    }
    makeRoom?.()
    putInPlace(draft, path)
  } finally {
    rmSync(draft, { force: true })
  }
}

const cannotWrite = (path: string, code: string): UserError =>
  new UserError('state', {
    en: `Cannot write ${path} (${code}). Make that folder writable, with room to spare, or name another with \`tidemark restore --to DIR\`.`,
    ko: `${path}에 쓸 수 없습니다(${code}). 폴더의 쓰기 권한과 여유 공간을 확인하거나 \`tidemark restore --to DIR\`로 다른 폴더를 지정하세요.`,
  })

export const restore = (store: Store, { id, folders, to }: RestoreRequest): Restored =>
  store.read(() => {
    const files = folders.flatMap((folder) => filesWithToolResults(store, id, folder))
    if (!files.length)
      throw new UserError('missing', {
        en: `Session ${id} is known only from a fork of it, so it has no files to restore.`,
        ko: `${id} 세션은 포크를 통해서만 알려져 있어 복원할 파일이 없습니다.`,
      })
    const folder = folders.at(-1)!
    const root = projectsOf(folderPath(store, folder))
    const reader = new ArchiveReader(store)
    const restored: Restored = { written: [], kept: [], setAside: [] }

    function restoreFile(copies: ArchivedFile[], path: string): void {
      const { pieces, wholeSize } = restoredContent(reader, copies)
      const found = lstatSync(path, { throwIfNoEntry: false })
      if (found) {
        const stamp = { folder, path: copies.at(-1)!.path, size: found.size, modified: found.mtimeMs }
        // A file is replaced only if it has lost lines, and the archive has read all that it holds now.
        const isStub = found.isFile() && (wholeSize ?? found.size) !== found.size && isUnchanged(store, stamp)
        if (!isStub) return void restored.kept.push(path)
        const aside = `${path}.before-restore-${Date.now()}`
        write(path, pieces, () => renameSync(path, aside))
        restored.setAside.push(aside)
      } else write(path, pieces)
      restored.written.push(path)
    }

    for (const copies of Map.groupBy(files, ({ name }) => name).values()) {
      const path = placeOf(copies.at(-1)!, root, to)
      try {
        restoreFile(copies, path)
      } catch (error) {
        throw error instanceof Error && 'syscall' in error ? cannotWrite(path, codeOf(error)) : error
      }
    }
    return restored
  })
