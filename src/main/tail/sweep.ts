import { readdirSync, realpathSync, statSync, type Dirent } from 'node:fs'
import { join, sep } from 'node:path'
import { codeOf } from '../../shared/user-error.ts'
import { belowProject, isTranscriptName, placeOf, TOOL_RESULTS } from './layout.ts'

/** The deepest known layout is `<session>/subagents/workflows/<run>/`, so this limit leaves some room. */
const MOST_DEPTH = 8
/** These codes mean that a path was deleted after it was listed, or that it is a broken link. */
const NOT_THERE = new Set(['ENOENT', 'ENOTDIR', 'ELOOP'])

export interface Found {
  /** The path is relative to `projects/` and has forward slashes. */
  path: string
  size: number
  modified: number
}

export interface Unreadable {
  path: string
  code: string
}

export const explainUnreadable = ({ path, code }: Unreadable): string =>
  `Cannot read ${path} (${code}). It is left out until ${/^(?:EACCES|EPERM)$/.test(code) ? 'your user is given access to it' : 'it can be read'}.`

export const projectsOf = (claudeDir: string): string => join(claudeDir, 'projects')

/** Changes when another folder takes the place of `projects/`. It is empty while there is none to read. */
export function identityOf(claudeDir: string): string {
  try {
    const { dev, ino } = statSync(projectsOf(claudeDir), { bigint: true })
    return `${dev} ${ino}`
  } catch {
    return ''
  }
}

/** Is told what a sweep meets. */
export interface Witness {
  /** This folder is about to be listed. */
  listing(folder: string): void
  /** This path is a link, so what it holds can be changed under another name. */
  linked(path: string): void
}

/** Lists the transcripts of one Claude folder. Paths that cannot be read are collected in `unreadable`. */
export class Sweep {
  readonly unreadable: Unreadable[] = []
  readonly #root: string
  readonly #witness: Witness | undefined

  constructor(claudeDir: string, witness?: Witness) {
    this.#root = projectsOf(claudeDir)
    this.#witness = witness
  }

  projects(): string[] {
    return this.#list('').flatMap((entry) =>
      entry.isDirectory() || this.#linksOutside(entry) ? [entry.name] : [],
    )
  }

  /** A project folder may be a link. A link to a parent folder is not followed, because every file there would become a session. */
  #linksOutside(entry: Dirent): boolean {
    const real = (path: string): string | undefined =>
      this.#attempt(path, (full) => join(realpathSync.native(full), sep))
    const target = entry.isSymbolicLink() ? real(entry.name) : undefined
    return target !== undefined && !real('')?.startsWith(target)
  }

  /** Lists the transcripts in a project's folder, or in a folder below one. `places` narrows a project down. */
  files(folder: string, found: Found[] = [], places?: Set<string>): Found[] {
    const depth = belowProject(folder).length + 1
    for (const entry of this.#list(folder)) {
      const path = `${folder}/${entry.name}`
      if (places && !places.has(placeOf(path))) continue
      if (entry.isDirectory()) {
        if (entry.name === TOOL_RESULTS) this.#toolResults(folder, path, found)
        // The other folders beside the transcripts, such as memory, are not read.
        const wanted = depth === 1 ? entry.name !== 'memory' : depth > 2 || entry.name === 'subagents'
        if (wanted && depth < MOST_DEPTH) this.files(path, found)
      } else if (isTranscriptName(entry.name)) {
        const file = this.file(path)
        if (file) found.push(file)
      }
    }
    return found
  }

  /** Tool results are of no use without the transcript that refers to them. */
  #toolResults(session: string, folder: string, found: Found[]): void {
    if (!this.file(`${session}.jsonl`)) return
    for (const entry of this.#list(folder)) {
      const path = `${folder}/${entry.name}`
      if (entry.isDirectory()) this.#toolResults(session, path, found)
      const file = entry.isFile() && this.file(path)
      if (file) found.push(file)
    }
  }

  file(path: string): Found | undefined {
    const stats = this.#attempt(path, (full) => statSync(full))
    if (!stats?.isFile()) return undefined
    if (stats.nlink > 1) this.#witness?.linked(path)
    return { path, size: stats.size, modified: stats.mtimeMs }
  }

  #list(folder: string): Dirent[] {
    const witness = this.#witness
    witness?.listing(folder)
    const entries = this.#attempt(folder, (path) => readdirSync(path, { withFileTypes: true })) ?? []
    if (witness)
      for (const entry of entries)
        if (entry.isSymbolicLink()) witness.linked(folder ? `${folder}/${entry.name}` : entry.name)
    return entries
  }

  #attempt<Result>(path: string, read: (path: string) => Result): Result | undefined {
    try {
      return read(`${this.#root}/${path}`)
    } catch (error) {
      if (!NOT_THERE.has(codeOf(error)))
        this.unreadable.push({ path: join(this.#root, path), code: codeOf(error) })
      return undefined
    }
  }
}
