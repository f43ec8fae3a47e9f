import { existsSync } from 'node:fs'
import { formatsFor, languageOf, type Formats, type Language } from '../../../shared/format.ts'
import type { Recovery } from '../../../shared/results/health.ts'
import { UserError } from '../../../shared/user-error.ts'
import { catchUp, type OnProgress } from '../../engine/import/catch-up.ts'
import { recovering } from '../../engine/recovering.ts'
import { scopeOf, type Choices } from '../../engine/open-scope.ts'
import type { Scope } from '../../queries/scope.ts'
import { hasArchivedFiles } from '../../store/archive/folders.ts'
import { isUpkeepDue } from '../../store/upkeep.ts'
import type { Stage } from '../../store/derived/cursors.ts'
import { chooseDataDir } from '../../store/data-dir.ts'
import { explained, explainFault, isDamage } from '../../store/faults.ts'
import { Store } from '../../store/store.ts'
import { expandPath } from '../../tail/claude-dirs.ts'
import { explainUnreadable, projectsOf } from '../../tail/sweep.ts'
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
  return formatsFor(lang ?? chosen, timeZone)
}

/** A command reads most pages once, and using their memory again is quicker than asking the system for more. */
const CACHE_KB = 2048

const CLEAR_LINE = '\r\x1b[K'

const showProgress: OnProgress = (done, total) => {
  const { bytes, percent } = formatsFor('en')
  process.stderr.write(`${CLEAR_LINE}Reading transcripts: ${percent(done / (total || 1))} of ${bytes(total)}`)
}

function onUpgrade(): void {
  if (process.stderr.isTTY) warn('Upgrading the database, once. Your history is then analysed again.')
}

/** A named folder that does not exist and never did is a typing mistake, and not an empty history. */
function checkFolders({ store, folders }: Scope, named: string[]): void {
  const known = ({ id, path }: Scope['folders'][number]): boolean =>
    existsSync(projectsOf(path)) || hasArchivedFiles(store, id)
  const unknown = folders.filter((folder) => !known(folder))
  const mistyped = unknown.find(({ path }) => !existsSync(path) && named.map(expandPath).includes(path))
  if (mistyped)
    throw new UserError(
      'usage',
      `${mistyped.path} does not exist. --claude-dir takes the folder that holds projects/.`,
    )
  if (unknown.length === folders.length) {
    warn(
      `No projects/ folder in ${folders.map(({ path }) => path).join(' or ')}. Name the folder that holds it with --claude-dir.`,
    )
  }
}

const FIRST_RUN =
  "Tidemark keeps a private copy of your transcripts, also after Claude Code's clean-up deletes them. Limit how long in Settings, or erase a session with `tidemark forget`."

async function keepUp({ store, settings }: Scope, depth: Stage): Promise<void> {
  // A session's age is known only from its analysis.
  const retention = depth === 'analysis'
  if (store.cannotShare || !isUpkeepDue(store, retention ? settings.retentionDays : 0)) return
  try {
    ;(await import('../../engine/upkeep.ts')).keepUp(store, { retention })
  } catch (error) {
    // The work stays scheduled, and the answer does not depend on it.
    const fault = isDamage(error) ? undefined : explainFault(error, store.dataDir)
    if (!fault) throw error
    warn(`The backup and any erasure have to wait. ${fault}`)
  }
}

async function caughtUp(store: Store, choices: Choices, depth: Stage): Promise<Scope> {
  const scope = scopeOf(store, choices)
  checkFolders(scope, choices.claudeDirs)
  let shown = false
  const unreadable = await catchUp(store, scope.folders, depth, (...progress) => {
    if ((shown = process.stderr.isTTY)) showProgress(...progress)
  }).finally(() => shown && process.stderr.write(CLEAR_LINE))
  for (const problem of unreadable.slice(0, 5)) warn(explainUnreadable(problem))
  await keepUp(scope, depth)
  return scope
}

async function onRecovery(recovery: Recovery): Promise<void> {
  warn((await import('./recovery-notice.ts')).recoveryNotice(recovery))
}

/**
 * Opens the history, catches up with the files as deep as the command needs, and hands it to `use`.
 * `isWhole` turns false when another host drops the derived tables meanwhile.
 */
export async function withHistory<Result>(
  options: CommonOptions,
  depth: Stage,
  use: (scope: Scope, isWhole: () => boolean) => Result | Promise<Result>,
): Promise<Result> {
  const ownDir = chooseDataDir(options.dataDir)
  const { dataDir, claudeDirs } = options.demo
    ? (await import('../../demo/demo.ts')).prepareDemo(ownDir)
    : { dataDir: ownDir, claudeDirs: options.claudeDir ?? [] }
  try {
    return await recovering(
      dataDir,
      async () => {
        const store = new Store(dataDir, { onUpgrade, resizes: true, cacheKb: CACHE_KB })
        try {
          if (store.isNew && !options.demo && process.stderr.isTTY) warn(FIRST_RUN)
          const { rebuilds } = store
          const scope = await caughtUp(store, { claudeDirs, timeZone: options.tz, demo: options.demo }, depth)
          return await use(scope, () => store.rebuilds === rebuilds)
        } finally {
          store.close()
        }
      },
      onRecovery,
    )
  } catch (error) {
    throw explained(error, dataDir)
  }
}

/** Asks one question of a snapshot that holds the whole history. */
export async function ask<Answer>(
  options: CommonOptions,
  depth: Stage,
  question: (scope: Scope) => Answer,
): Promise<{ answer: Answer; format: Formats }> {
  const asked = await withHistory(options, depth, (scope, isWhole) =>
    scope.store.read(() => isWhole() && { answer: question(scope), format: formatsOf(scope, options) }),
  )
  return asked || ask(options, depth, question)
}
