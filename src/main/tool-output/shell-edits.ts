/**
 * Reads from a shell command which files it changes. Only names that stand in the command are found, so a file that
 * is reached through a variable, a pattern or a formatter is missed unless Claude later stages it by name.
 */
import { posix } from 'node:path'

export interface ShellEdit {
  /** Staging shows that the file was changed, but not when. */
  how: 'written' | 'removed' | 'staged'
  /** It is relative to the shell's directory, unless it is absolute. */
  path: string
}

const LONGEST_COMMAND = 50_000

const MAY_EDIT =
  /<<|\b(?:sed|perl) -|\b(?:tee|mv|cp|rm|git add|python[\d.]* -c|node -e) |\b(?:cat|echo|printf) [^\n]{0,500}>/
const HEREDOC = /<<-?\s?['"]?(\w+)['"]?([^\n]*)\n([^]*?)(?:\n\s*\1\b|$)/g
const TOKEN = /\\\n|#.*|\d?>>?&?|&&|\|\||[;\n|()]|(?:[^\s'"|;&<>()\\]|\\.|"(?:[^"\\]|\\[^])*"|'[^']*')+/g
const SEPARATOR = /^(?:&&|\|\||[;\n|()])$/
const LITERAL_PATH = /^(?![-~])[^\n$`*?{}|<>=…]+$/
const FILE_NAME = /(?:\.[A-Za-z]\w{0,9}|(?:Docker|Make|Just)file)$/i
const SED_SCRIPT = /^(?:[\d,$]*s\W|\/.*\/[a-z]\b|\d+[,a-z])/
const INTERPRETER = /^(?:python[\d.]*|node)$/

/** What a script opens for writing: a quoted path, or a name that stands for one. */
const WRITE_TARGET =
  /\bopen\(\s*(\w+|["'][^"'\n]+["'])\s*,\s*["'][wa]|(\w+|["'][^"'\n]+["'])\)?\.write_text\(|\bwriteFileSync\(\s*(\w+|["'][^"'\n]+["'])/g
/** `p = Path("a.py")`, or a call of the script's own helper, such as `edit("a.py", old, new)`. */
const NAMED_PATH = /\b(\w+) ?= ?(?:(?:pathlib\.)?Path\()?["']([^"'\n]+)["']|^(\w+)\(\s*["']([^"'\n]+)["']/gm

const unquoted = (word: string): string => word.replace(/["']|\\(?=\W)/g, '')

function writtenByScript(script: string): string[] {
  const targets = Array.from(script.matchAll(WRITE_TARGET), (match) => match.slice(1).find(Boolean)!)
  if (!targets.length) return []
  const named = Array.from(script.matchAll(NAMED_PATH), ([, variable, value, helper, argument]) =>
    targets.includes(variable ?? '') ? value! : helper && script.includes(`def ${helper}(`) ? argument! : '',
  )
  return [...targets.filter((target) => /^["']/.test(target)).map(unquoted), ...named]
}

function editsOfStep(words: string[], scripts: string[]): ShellEdit[] {
  const redirected = words.flatMap((word, at) => (/^>>?$/.test(words[at - 1] ?? '') ? unquoted(word) : []))
  const own = words.filter((word, at) => !/^\d?>/.test(word) && !/^\d?>/.test(words[at - 1] ?? ''))
  const [program = '', ...rest] = (own[0] === 'git' ? own.slice(1) : own).map(unquoted)
  const operands = rest.filter((word) => word && !word.startsWith('-'))
  const edits = (how: ShellEdit['how'], paths: string[]): ShellEdit[] =>
    paths.flatMap((path) =>
      LITERAL_PATH.test(path) && (how === 'removed' || FILE_NAME.test(path)) ? { how, path } : [],
    )
  if (INTERPRETER.test(program)) return edits('written', [...scripts, ...own].flatMap(writtenByScript))
  switch (program) {
    // What other programs print to a file is a log.
    case 'cat':
    case 'echo':
    case 'printf':
      return edits('written', redirected)
    case 'tee':
      return edits('written', operands)
    case 'sed':
    case 'perl': {
      const files = operands.slice(1).filter((word) => !SED_SCRIPT.test(word))
      return rest.some((word) => /^-\w*i/.test(word)) ? edits('written', files) : []
    }
    case 'cp':
      return edits('written', operands.slice(-1))
    case 'mv':
      return [...edits('removed', operands.slice(0, -1)), ...edits('written', operands.slice(-1))]
    case 'rm':
      return edits('removed', operands)
    case 'add':
      return edits('staged', operands)
    default:
      return []
  }
}

export function shellEdits(whole: string): ShellEdit[] {
  const command = whole.slice(0, LONGEST_COMMAND)
  if (!MAY_EDIT.test(command)) return []
  const scripts = Array.from(command.matchAll(HEREDOC), (match) => match[3]!)
  const steps: string[][] = [[]]
  for (const [token] of command.replace(HEREDOC, ' $2').matchAll(TOKEN)) {
    if (SEPARATOR.test(token)) steps.push([])
    else if (!/^(?:#|\\\n)/.test(token)) steps.at(-1)!.push(token)
  }
  let folder = ''
  const within = (path: string): string => (/^(?:\/|\w:)/.test(path) ? path : posix.join(folder, path))
  return steps.flatMap((words) => {
    if (words[0] === 'cd') folder = within(unquoted(words[1] ?? '~'))
    return editsOfStep(words, scripts)
      .map(({ how, path }) => ({ how, path: within(path) }))
      .filter(({ path }) => LITERAL_PATH.test(path) && !/\.(?:log|bak|tmp|pid)$/.test(path))
  })
}
