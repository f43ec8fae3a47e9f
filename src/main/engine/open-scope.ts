/** Works out which history questions are asked of. A folder that is met for the first time is noted in the store. */
import { Calendar } from '../../shared/calendar.ts'
import type { Settings } from '../../shared/settings.ts'
import { createViews, type Scope } from '../queries/scope.ts'
import { folderId } from '../store/archive/folders.ts'
import {
  formerFolders,
  noteDefaultFolders,
  rememberedFolders,
  type ClaudeFolder,
} from '../store/archive/moved-folders.ts'
import { readSettings } from '../store/settings.ts'
import type { Store } from '../store/store.ts'
import { chooseClaudeDirs, expandPath } from '../tail/claude-dirs.ts'

/** What the user gave on the command line, which overrides Settings. */
export interface Choices {
  claudeDirs: string[]
  timeZone?: string
  /** Also read the folders of earlier runs. A launch from Finder or at login has no CLAUDE_CONFIG_DIR to name them. */
  withRemembered?: boolean
  /** The history is the demo's, so whatever is exported from it must say that it is made up. */
  demo?: boolean
}

/**
 * Folders that the user names are read alone. Default folders are read together with the places that they moved from.
 */
function foldersOf(
  store: Store,
  { claudeDirs: named, withRemembered }: Choices,
  settings: Settings,
): ClaudeFolder[] {
  const chosen = chooseClaudeDirs(named, settings.claudeDirs).map((path) => ({
    id: folderId(store, path),
    path,
  }))
  if (named.length) return chosen
  const added = settings.claudeDirs.map(expandPath)
  noteDefaultFolders(
    store,
    chosen.map(({ path }) => path).filter((path) => !added.includes(path)),
  )
  const folders = [...chosen, ...formerFolders(store, chosen)]
  if (!withRemembered) return folders
  const paths = folders.map(({ path }) => path)
  const remembered = chooseClaudeDirs([...paths, ...rememberedFolders(store)], [])
    .filter((path) => !paths.includes(path))
    .map((path) => ({ id: folderId(store, path), path, remembered: true }))
  return [...folders, ...remembered]
}

export function scopeOf(store: Store, choices: Choices): Scope {
  const settings = readSettings(store)
  const timeZone = choices.timeZone ?? settings.timeZone
  const calendar = new Calendar(timeZone, settings.weekStartDay, settings.weekStartHour)
  const folders = foldersOf(store, choices, settings)
  createViews(
    store,
    folders.map(({ id }) => id),
    settings.excludedProjects.length > 0,
  )
  return { store, settings, folders, timeZone, calendar, demo: choices.demo ?? false }
}
