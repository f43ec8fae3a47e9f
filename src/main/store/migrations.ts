import type Database from 'better-sqlite3'

/**
 * A page is one block of the disk. SQLite has no checksums, but a lost block then takes the page's header with it,
 * which SQLite does notice. In a larger page the rows of a lost block just vanish, and totals come out too low.
 */
export const PAGE_BYTES = 4096

/** Format 1 did not record which folders were read by default, so they are told by their names. */
export const FORMAT_1_DEFAULT_FOLDERS = `SELECT path FROM folders
  WHERE replace(path, char(92), '/') GLOB '*/.claude' OR replace(path, char(92), '/') GLOB '*/.config/claude'`

const IN_NESTED_PROJECT = `(session GLOB '-*' OR session GLOB '[A-Za-z]--*')
  AND name GLOB '*.jsonl' AND name NOT GLOB '*/*' AND name NOT GLOB 'agent-*'`

/**
 * The permanent tables. Step N takes a database from format version N to N + 1.
 * A new table is also listed in `user-tables.ts`, so that it is backed up, recovered and forgotten.
 * A released step is never edited: add one, and freeze a database of the new version for the tests.
 */
export const MIGRATIONS = [
  `
  CREATE TABLE meta (key TEXT PRIMARY KEY, value ANY NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TABLE folders (id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE) STRICT;
  CREATE TABLE files (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    folder INTEGER NOT NULL,
    session TEXT NOT NULL,
    name TEXT NOT NULL,
    path TEXT NOT NULL,
    size INTEGER NOT NULL,
    rewrites TEXT NOT NULL,
    modified INTEGER NOT NULL,
    UNIQUE (session, folder, name)
  ) STRICT;
  CREATE TABLE chunks (
    file INTEGER NOT NULL,
    start INTEGER NOT NULL,
    length INTEGER NOT NULL,
    codec TEXT NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (file, start)
  ) STRICT;
  CREATE TABLE sightings (
    folder INTEGER NOT NULL,
    path TEXT NOT NULL,
    size INTEGER NOT NULL,
    modified REAL NOT NULL,
    file INTEGER,
    erased TEXT,
    PRIMARY KEY (folder, path)
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE worktrees (cwd TEXT PRIMARY KEY, repository TEXT NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TABLE dismissals (session TEXT, finding TEXT, PRIMARY KEY (session, finding)) STRICT, WITHOUT ROWID;
  CREATE TABLE forgotten (kind TEXT, key TEXT, PRIMARY KEY (kind, key)) STRICT, WITHOUT ROWID;
  CREATE INDEX sightings_of_erased ON sightings (erased) WHERE erased IS NOT NULL;
  `,
  `
  ALTER TABLE sightings RENAME TO file_stamps;
  CREATE TABLE opinions (session TEXT PRIMARY KEY, data TEXT NOT NULL) STRICT;
  CREATE TABLE session_names (session TEXT PRIMARY KEY, name TEXT NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TABLE project_merges (project TEXT PRIMARY KEY, target TEXT NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TABLE stars (session TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
  CREATE TABLE forgotten_records (record TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
  CREATE TABLE spared_forks (session TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
  CREATE TABLE default_folders (path TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
  INSERT INTO default_folders ${FORMAT_1_DEFAULT_FOLDERS};
  INSERT INTO meta SELECT 'retentionClock', json_object('believed', CAST(value / 86400000 AS INTEGER), 'doubted', json_array())
    FROM meta WHERE key = 'archivedAt';
  -- The upkeep that this asks for also mirrors the user's choices for the status line.
  INSERT OR IGNORE INTO meta SELECT 'owed:backup', 1 WHERE EXISTS (SELECT 1 FROM settings UNION ALL SELECT 1 FROM dismissals);
  -- Format 1 took a project folder inside another for a session. If the real session is there too, the file joins it.
  UPDATE OR IGNORE files SET session = substr(name, 1, length(name) - 6), name = '' WHERE ${IN_NESTED_PROJECT};
  UPDATE OR IGNORE files SET session = substr(name, 1, length(name) - 6) WHERE ${IN_NESTED_PROJECT};
  -- Format 1 called all the worktrees in ~/.claude-worktrees one project, ~/.claude.
  INSERT OR IGNORE INTO forgotten SELECT kind, key || '-worktrees' FROM forgotten WHERE kind = 'project' AND key GLOB '*/.claude';
  `,
  // The archive now holds bundles. An older host that is still running would take one for damage and replace the
  // database, so the table gets a name under which that host does not find it.
  'ALTER TABLE chunks RENAME TO archive',
]

/** Takes a database that holds only permanent tables, and may be empty, to the given format. */
export function migratePermanentTables(
  db: Database.Database,
  format = MIGRATIONS.length,
  pageBytes = PAGE_BYTES,
): void {
  db.exec(`PRAGMA page_size = ${pageBytes}`)
  const steps = MIGRATIONS.slice(db.pragma('user_version', { simple: true }) as number, format)
  if (steps.length) db.transaction(() => db.exec(`${steps.join(';')}; PRAGMA user_version = ${format}`))()
}
