/** What would have prevented a failure. Every command in it is whole, and can be run as it is. */
export type Lesson =
  /** Run this checker before a commit. With `onFiles`, it was given the files to check. */
  | { kind: 'check'; command: string; onFiles: boolean }
  /** Let this formatter rewrite the code, where Claude only had it check. */
  | { kind: 'format'; command: string; onFiles: boolean }
  /** This form of a command works where the other fails. */
  | { kind: 'instead'; command: string; failed: string }
  /** This command sets up what the command `before` needs. */
  | { kind: 'first'; command: string; before: string }
  | { kind: 'no-flag'; command: string; flag: string }
  | { kind: 'slow'; command: string }
  | { kind: 'missing'; what: 'program' | 'script' | 'skill' | 'module'; name: string }
  /** What to know about one file, folder, script or port. */
  | { kind: 'fact'; what: FactName; name: string }
  /** The command works only from this folder, which is empty for the project's root. */
  | { kind: 'folder'; command: string; folder: string }
  | { kind: 'sandbox'; command: string }
  | { kind: 'advice'; name: AdviceName }

export type FactName = 'large-file' | 'ignored' | 'package-script' | 'symlink' | 'port-in-use'

export type AdviceName =
  | 'set-upstream'
  | 'pull-first'
  | 'pull-rebase'
  | 'protected-branch'
  | 'quote-globs'
  | 'not-fish'
  | 'virtual-environment'
  | 'no-search-tools'
  | 'enter-worktree'
  | 'push-tag'
  | 'typed-fields'
  | 'edit-by-api'
  | 'own-pull-request'
  | 'bsd-tools'
  | 'no-timeout'
  | 'zsh-words'
  | 'absolute-folders'
  | 'no-heredocs'
  | 'one-test-filter'
  | 'utf8-output'
  | 'not-powershell'

/** A lesson that the cases of one failure confirm, with the messages that its line may quote. */
export interface Prevention {
  lesson: Lesson
  errors: string[]
  /** A checker's complaints stopped a commit or a push. */
  inHook?: true
  /** The project's subfolder in which the checker always ran. */
  folder?: string
  /** Most of a type checker's errors were in tests. */
  inTests?: true
}

export type Linter =
  | 'tsc'
  | 'eslint'
  | 'biome'
  | 'clippy'
  | 'golangci'
  | 'ruff'
  | 'mypy'
  | 'pyright'
  | 'markdownlint'
  | 'shellcheck'
  | 'credo'

export interface BrokenRule {
  linter: Linter
  /** The linter's own name for it, such as `errcheck` or `E501`. */
  rule: string
  /** The number that the project chose for it, such as the longest line. */
  limit?: string
}
