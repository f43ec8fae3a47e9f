import weights from '../../../../resources/prompt-weights.json' with { type: 'json' }

/**
 * Raise this with any change to these tables, the parser, the analysis, the detectors or the price table.
 * The tables are then dropped and made again from the archive.
 */
export const DERIVED_VERSION = 4
/** This hash is part of the derived version, so newly trained models also cause a rebuild. */
export const WEIGHTS_HASH = weights.sha256

const USAGE_SUMS = `calls INTEGER, lines INTEGER, floors INTEGER, active_ms INTEGER, input INTEGER, output INTEGER,
  write5m INTEGER, write1h INTEGER, read INTEGER, web_searches INTEGER`

export const DERIVED_TABLES: Record<string, string> = {
  // How far each stage has read each file. `seen` is the file's size when the stage last reached its end.
  cursors: `
    CREATE TABLE cursors (
      file INTEGER, stage TEXT, position INTEGER, seen INTEGER, PRIMARY KEY (file, stage)
    ) WITHOUT ROWID`,
  checkpoints: `CREATE TABLE checkpoints (file INTEGER, stage TEXT, state TEXT, UNIQUE (file, stage))`,
  // The first working directory of each file, by which an erasure finds the worktrees that are no longer needed.
  file_cwds: `CREATE TABLE file_cwds (file INTEGER PRIMARY KEY, cwd TEXT)`,

  line_counts: `CREATE TABLE line_counts (file INTEGER PRIMARY KEY, lines INTEGER, skipped INTEGER, unknown TEXT)`,
  skipped_lines: `
    CREATE TABLE skipped_lines (
      file INTEGER, offset INTEGER, line INTEGER, fault TEXT, PRIMARY KEY (file, offset)
    ) WITHOUT ROWID`,

  // There is one row for each Claude folder that holds the session. Queries look for a longer copy in another folder
  // only when `has_twin` is set.
  sessions: `
    CREATE TABLE sessions (
      key INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, folder INTEGER NOT NULL,
      revision INTEGER DEFAULT 0, bytes INTEGER DEFAULT 0, has_twin INTEGER DEFAULT 0,
      cwd TEXT DEFAULT '', cwd_rank INTEGER DEFAULT 9, project TEXT DEFAULT '',
      folded_project TEXT DEFAULT '', moved_to TEXT DEFAULT '', title_is_prompt INTEGER DEFAULT 0,
      started INTEGER DEFAULT 0, ended INTEGER DEFAULT 0,
      prompts INTEGER DEFAULT 0, calls INTEGER DEFAULT 0, peak INTEGER DEFAULT 0, compactions INTEGER DEFAULT 0,
      verdict TEXT DEFAULT 'fine', saved_usd REAL DEFAULT 0, saved_tokens INTEGER DEFAULT 0,
      has_copies INTEGER DEFAULT 0, client_usd REAL, client_tokens INTEGER,
      cleared INTEGER DEFAULT 0, process TEXT DEFAULT '', headless INTEGER DEFAULT 0,
      title TEXT DEFAULT '', branches TEXT DEFAULT '[]', pull_requests TEXT DEFAULT '[]',
      start_tokens INTEGER, spark TEXT DEFAULT '[]', verdict_detail TEXT,
      UNIQUE (id, folder)
    );
    CREATE INDEX sessions_by_revision ON sessions (revision);
    CREATE INDEX sessions_by_folded_project ON sessions (folded_project, project);
    CREATE INDEX sessions_by_project ON sessions (project, folder, has_twin, id, ended, calls, prompts, peak);
    CREATE INDEX sessions_by_end ON sessions (ended)`,

  // Prices are USD per million tokens, and null for a model without one.
  rates: `
    CREATE TABLE rates (
      id INTEGER PRIMARY KEY, model TEXT, fast INTEGER, us INTEGER, long INTEGER,
      input REAL, output REAL, write5m REAL, write1h REAL, read REAL,
      UNIQUE (model, fast, us, long)
    )`,
  // The index is on a checksum of the id. Ids are random, so a smaller index means fewer pages to write.
  call_copies: `
    CREATE TABLE call_copies (
      id INTEGER PRIMARY KEY, checksum INTEGER, message_id TEXT, session INTEGER, made_in TEXT, owner TEXT,
      kind TEXT, time INTEGER, active_ms INTEGER, rate INTEGER, input INTEGER, output INTEGER,
      write5m INTEGER, write1h INTEGER, read INTEGER, web_searches INTEGER, is_floor INTEGER, lines INTEGER,
      began INTEGER, background INTEGER, spare_key TEXT
    );
    CREATE INDEX call_copies_by_id ON call_copies (checksum);
    CREATE INDEX call_copies_by_session ON call_copies (session, time);
    CREATE INDEX call_copies_of_others ON call_copies (owner, session) WHERE owner IS NOT NULL;
    CREATE INDEX call_copies_inherited ON call_copies (session) WHERE owner IS NOT NULL`,
  // Each call is counted once, by owner and quarter hour, because a day starts on a quarter hour in every time zone.
  // `leg` is the time of the owner's latest milestone before the call.
  usage: `
    CREATE TABLE usage (
      session TEXT, slot INTEGER, rate INTEGER, kind TEXT, folders TEXT, leg INTEGER, ${USAGE_SUMS},
      PRIMARY KEY (session, leg, slot, rate, kind, folders)
    ) WITHOUT ROWID;
    CREATE INDEX usage_by_slot ON usage (
      slot, calls, lines, floors, active_ms, input, output, write5m, write1h, read, web_searches
    )`,
  // The same sums for all sessions together, by UTC day. `slot` is the day's first quarter hour.
  // `without_usage` counts the calls in those rows of `usage` that have no tokens.
  daily_usage: `
    CREATE TABLE daily_usage (
      slot INTEGER, rate INTEGER, kind TEXT, folders TEXT, ${USAGE_SUMS}, without_usage INTEGER,
      PRIMARY KEY (slot, rate, kind, folders)
    ) WITHOUT ROWID`,
  // The same sums for each leg as a whole, with the first and the last of its quarter hours.
  leg_usage: `
    CREATE TABLE leg_usage (
      session TEXT, leg INTEGER, rate INTEGER, kind TEXT, folders TEXT, ${USAGE_SUMS}, without_usage INTEGER,
      first_slot INTEGER, last_slot INTEGER, PRIMARY KEY (session, leg, rate, kind, folders)
    ) WITHOUT ROWID`,
  // The sets of Claude folders that `usage.folders` names.
  folder_sets: `CREATE TABLE folder_sets (folder INTEGER, folders TEXT, PRIMARY KEY (folder, folders)) WITHOUT ROWID`,
  // A session's changes of branch, and the pull requests that it links.
  milestones: `
    CREATE TABLE milestones (
      session TEXT, time INTEGER, kind TEXT, name TEXT, PRIMARY KEY (session, time, kind, name)
    ) WITHOUT ROWID;
    CREATE INDEX milestones_of_pull_requests ON milestones (name, kind) WHERE kind = 'pull-request'`,
  rate_limits: `
    CREATE TABLE rate_limits (
      session INTEGER, record TEXT, time INTEGER, text TEXT, PRIMARY KEY (session, record, time)
    ) WITHOUT ROWID`,

  // A thread in a short file has no `state`, and its pages have no `data`.
  threads: `
    CREATE TABLE threads (
      id INTEGER PRIMARY KEY AUTOINCREMENT, file INTEGER, agent TEXT, session INTEGER, tool_use TEXT,
      last_page INTEGER, calls INTEGER, info TEXT, state TEXT, UNIQUE (file, agent)
    );
    CREATE INDEX threads_by_session ON threads (session)`,
  pages: `
    CREATE TABLE pages (
      thread INTEGER, n INTEGER, outline TEXT, unchecked INTEGER, sketch BLOB, data BLOB, UNIQUE (thread, n)
    )`,
  // The detectors that could not check a page, and why. Most pages have one of a few lists.
  unchecked_lists: `CREATE TABLE unchecked_lists (id INTEGER PRIMARY KEY, list TEXT UNIQUE)`,
  // What the analysis noted on each page. `copied` is set on the rows that a fork inherited from its parent.
  observations: `
    CREATE TABLE observations (
      session INTEGER, page INTEGER, type TEXT, key TEXT, time INTEGER, message_id TEXT, copied INTEGER DEFAULT 0,
      rate INTEGER, read INTEGER, write INTEGER, output INTEGER, routine INTEGER, data TEXT
    );
    CREATE INDEX observations_by_session ON observations (session, page);
    CREATE INDEX observations_by_key ON observations (type, key, time, session, copied, routine, rate, read, write, output);
    CREATE INDEX failures_by_time ON observations (type, time, key, session, copied, routine, rate, read, write, output)
      WHERE type = 'failure'`,
  // What the calls of each main page were billed for. `booked` is 0 until the books have taken in its last change.
  bills: `
    CREATE TABLE bills (
      session INTEGER, page INTEGER, booked INTEGER, opens INTEGER, started INTEGER, ended INTEGER, peak INTEGER,
      data TEXT, UNIQUE (session, page)
    )`,
  // What each finding cost in each quarter hour. The planned rows of a session add up to its verdict's saving.
  books: `
    CREATE TABLE books (
      session INTEGER, stretch INTEGER, finding TEXT, planned INTEGER, slot INTEGER, kind TEXT, usd REAL, tokens REAL,
      PRIMARY KEY (session, stretch, finding, planned, slot)
    ) WITHOUT ROWID;
    CREATE INDEX books_by_slot ON books (slot, kind, usd, tokens)`,
  // What each main page loaded: MCP servers, skills, hook output and instruction files. Equal lists are stored once.
  loads: `CREATE TABLE loads (session INTEGER, page INTEGER, data TEXT, UNIQUE (session, page))`,
  load_lists: `
    CREATE TABLE load_lists (id INTEGER PRIMARY KEY, checksum INTEGER, data TEXT);
    CREATE INDEX load_lists_by_checksum ON load_lists (checksum)`,
  load_costs: `
    CREATE TABLE load_costs (
      session INTEGER, list INTEGER, stretch INTEGER, tokens REAL, time INTEGER, usd REAL,
      PRIMARY KEY (session, list, stretch)
    ) WITHOUT ROWID`,
  load_uses: `
    CREATE TABLE load_uses (session INTEGER, kind TEXT, name TEXT, PRIMARY KEY (session, kind, name)) WITHOUT ROWID`,
  // Old clients wrote a session's title into another file, and named the record that it ends on.
  leaves: `
    CREATE TABLE leaves (
      session INTEGER, page INTEGER, n INTEGER, record TEXT, PRIMARY KEY (session, page, n)
    ) WITHOUT ROWID;
    CREATE INDEX leaves_by_record ON leaves (record)`,
  leaf_titles: `
    CREATE TABLE leaf_titles (record TEXT, text TEXT, file INTEGER, PRIMARY KEY (record, text, file)) WITHOUT ROWID`,

  // An id starts with the passage's time, so the index yields the newest first without sorting.
  passages: `
    CREATE TABLE passages (id INTEGER PRIMARY KEY, session INTEGER, file INTEGER, thread TEXT, lines TEXT)`,
  // At the default `pgsz` some rows spill into a second page, whose loss SQLite would not notice.
  words: `
    CREATE VIRTUAL TABLE words USING fts5 (text, content = '', contentless_delete = 1, detail = none, tokenize = ascii);
    INSERT INTO words (words, rank) VALUES ('pgsz', 4000)`,
}
