import { existsSync } from 'node:fs'
import { formatsFor, languageOf, type Formats, type Language } from '../../../shared/format.ts'
import { Refusal } from '../../../shared/refusal.ts'
import { catchUp, type OnProgress } from '../../engine/catch-up.ts'
import { scopeOf, type Scope } from '../../queries/scope.ts'
import type { Stage } from '../../store/cursors.ts'
import { chooseDataDir } from '../../store/data-dir.ts'
import { Store } from '../../store/store.ts'
import { expandPath } from '../../tail/claude-dirs.ts'
import { projectsOf } from '../../tail/sweep.ts'
import { warn } from './terminal.ts'

/** The options that every command takes. */
export interface CommonOptions {
  claudeDir?: string[]
  dataDir?: string
  tz?: string
  json?: boolean
  lang?: Language
  demo?: boolean
}

export function formatsOf({ settings, timeZone }: Scope, { lang }: CommonOptions): Formats {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env
  const chosen =
    settings.language === 'system' ? languageOf(LC_ALL || LC_MESSAGES || LANG || '') : settings.language
  return formatsFor(lang ?? chosen, timeZone || undefined)
}

const CLEAR_LINE = '\r\x1b[K'

const showProgress: OnProgress = (done, total) => {
  const { bytes, percent } = formatsFor('en')
  process.stderr.write(`${CLEAR_LINE}Reading transcripts: ${percent(done / (total || 1))} of ${bytes(total)}`)
}

/** A folder that was named, is not there and never was, is a typing slip and no empty history. */
function checkFolders({ store, folders }: Scope, named: string[]): void {
  const known = ({ id, path }: Scope['folders'][number]): boolean =>
    existsSync(projectsOf(path)) || store.value('SELECT 1 FROM files WHERE folder = ?', id) === 1
  const unknown = folders.filter((folder) => !known(folder))
  const mistyped = unknown.find(({ path }) => !existsSync(path) && named.map(expandPath).includes(path))
  if (mistyped)
    throw new Refusal(
      'usage',
      `${mistyped.path} does not exist. --claude-dir takes the folder that holds projects/.`,
    )
  if (unknown.length === folders.length) {
    warn(
      `No projects/ folder in ${folders.map(({ path }) => path).join(' or ')}. Name the folder that holds it with --claude-dir.`,
    )
  }
}

/** Opens the history, catches up with the files as deep as the command needs, and answers from one snapshot. */
export async function withHistory<Result>(
  options: CommonOptions,
  depth: Stage,
  use: (scope: Scope) => Result | Promise<Result>,
): Promise<Result> {
  const dataDir = chooseDataDir(options.dataDir)
  const place = options.demo
    ? (await import('../../demo/demo.ts')).prepareDemo(dataDir)
    : { dataDir, claudeDirs: options.claudeDir ?? [] }
  const store = new Store(place.dataDir)
  try {
    const scope = scopeOf(store, { claudeDirs: place.claudeDirs, timeZone: options.tz })
    checkFolders(scope, place.claudeDirs)
    let shown = false
    const unreadable = await catchUp(store, scope.folders, depth, (done, total) => {
      if ((shown = process.stderr.isTTY)) showProgress(done, total)
    })
    if (shown) process.stderr.write(CLEAR_LINE)
    for (const { path, code } of unreadable.slice(0, 5))
      warn(`Cannot read ${path} (${code}). It is left out until it can be read.`)
    return await use(scope)
  } finally {
    store.close()
  }
}

/** Asks one question of the history, from one snapshot of it. */
export const ask = <Answer>(
  options: CommonOptions,
  depth: Stage,
  question: (scope: Scope) => Answer,
): Promise<{ answer: Answer; format: Formats }> =>
  withHistory(options, depth, (scope) => ({
    answer: scope.store.read(() => question(scope)),
    format: formatsOf(scope, options),
  }))
