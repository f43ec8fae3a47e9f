/**
 * Opens SQLite files. Loading better-sqlite3's 14 scripts from node_modules takes a twentieth of a repeat report's
 * time, so the build takes them in. Those copies cannot find the library's binary, and are told where it is.
 */
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import Database from 'better-sqlite3'

const LIBRARY = 'better-sqlite3'
const MUSL_LOADERS = ['/lib/ld-musl-x86_64.so.1', '/lib/ld-musl-aarch64.so.1']

const load = createRequire(import.meta.filename)

/** Returns the binary that the library ships for this system, unless there is any doubt that it is the right one. */
function prebuiltBinary(): string | undefined {
  if (MUSL_LOADERS.some((path) => existsSync(path))) return undefined
  const library = load.resolve
    .paths(LIBRARY)
    ?.map((modules) => join(modules, LIBRARY))
    .find((path) => existsSync(path))
  if (!library) return undefined
  const binary = join(library, 'prebuilds', `${process.platform}-${process.arch}.node`)
  try {
    load(binary)
    return binary
  } catch {
    return undefined
  }
}

let nativeBinding: string | undefined

export function openSqlite(path: string, options?: Database.Options): Database.Database {
  nativeBinding ??= prebuiltBinary()
  if (nativeBinding) return new Database(path, { ...options, nativeBinding })
  // The installed library knows the other cases, such as Alpine or a binary that the user compiled.
  const Installed = load(LIBRARY) as typeof Database
  return new Installed(path, options)
}
