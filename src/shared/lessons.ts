import type { ConventionName } from './text/conventions.ts'

/** A way to start a checker or a formatter. */
export interface CheckCommand {
  command: string
  /** It has to be given the files to check. */
  onFiles: boolean
  /** Where it ran: a full path in an observation, and a folder of the project in a line. */
  folder: string
}

/** What would have prevented a failure. Every command in it is whole, and can be run as it is. */
export type Lesson =
  /** Run this checker before a commit, or let this formatter rewrite the code where Claude only had it check. */
  | ({ kind: 'check' | 'format' } & CheckCommand)
  /** This form of a command works where the other fails. */
  | { kind: 'instead'; command: string; failed: string }
  /** This command sets up what the command `before` needs. A generator is needed only after its source changed. */
  | { kind: 'first'; command: string; before: string; generates?: true }
  | { kind: 'no-flag'; command: string; flag: string }
  | { kind: 'slow'; command: string }
  | { kind: 'missing'; what: 'program' | 'script' | 'skill' | 'module'; name: string }
  /** What to know about one file, folder or port. */
  | { kind: 'fact'; what: FactName; name: string }
  /** The command works only from this folder, which is empty for the project's root. */
  | { kind: 'folder'; command: string; folder: string }
  | { kind: 'sandbox'; command: string }
  | { kind: 'advice'; name: AdviceName }
  /** This file is a symbolic link to that one. */
  | { kind: 'link'; name: string; target: string }

export type FactName = 'large-file' | 'ignored' | 'port-in-use'

export type AdviceName =
  | 'set-upstream'
  | 'pull-first'
  | 'pull-rebase'
  | 'protected-branch'
  | 'quote-globs'
  | 'not-fish'
  | 'virtual-environment'
  | 'enter-worktree'
  | 'push-tag'
  | 'typed-fields'
  | 'edit-by-api'
  | 'own-pull-request'
  | 'bsd-tools'
  | 'no-timeout'
  | 'zsh-words'
  | 'absolute-folders'
  | 'one-test-filter'
  | 'utf8-output'
  | 'not-powershell'
  | 'review-comment-route'
  | 'merge-in-worktree'
  | 'no-cov'
  | 'no-broadcast'
  | 'long-waits'

/** Something that a checker asks of all code. Those without words of our own go by the rule's name, or by its complaint. */
export type Convention =
  | { kind: 'known'; name: ConventionName }
  | { kind: 'line-length'; limit: string }
  | { kind: 'rule'; name: string }
  | { kind: 'complaint'; said: string }

export type Late = 'hook' | 'next-turn'

/** A lesson that the cases of one failure confirm, with what its line adds. */
export interface Prevention {
  lesson: Lesson
  /** The message by which Claude will know the failure. */
  error?: string
  conventions?: Convention[]
  /** This puts right the layout that a checker kept rejecting. */
  fixer?: CheckCommand
  /** A checker's errors kept coming to light late: in a git hook, or after Claude had ended its turn. */
  late?: Late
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
