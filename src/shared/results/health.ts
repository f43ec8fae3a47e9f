export interface Health {
  folders: { path: string; exists: boolean; files: number; purgedFiles: number }[]
  skippedLines: number
  /** The first few of them. */
  skipped: { path: string; line: number; fault: 'not-json' | 'not-a-record' | 'too-nested' | 'too-long' }[]
  unknownTypes: { type: string; count: number }[]
  /** Models without a price. */
  unknownModels: { model: string; tokens: number }[]
  /** 0 for never. */
  archivedAt: number
  database: { path: string; bytes: number; sourceBytes: number; format: number }
  backup: { bytes: number; at: number } | null
  /** Databases that were found damaged and set aside. */
  recoveries: { at: number; setAside: string; savedFiles: number; lostFiles: number | null }[]
  forgottenProjects: string[]
}

export interface Restored {
  written: string[]
  /** Already there, and left as they are. */
  kept: string[]
}

export interface Forgotten {
  sessions: number
  /** Where the text still is. */
  forks: string[]
  setAside: string[]
  transcripts: string[]
}
