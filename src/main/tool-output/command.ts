/**
 * Judges from a shell command's words what it is for. The purpose matters because one output can mean two things:
 * "3 failed" is a failure after `npm test | tail`, and mere text after `cat ci.log`.
 */

/** `look` reads or searches, `wait` polls, `change` alters files or the environment, `run` is any other program. */
type Purpose = 'check' | 'look' | 'wait' | 'change' | 'run'

export interface Step {
  purpose: Purpose
  /** The program with its subcommand or script, such as `go test`. Runs of one thing have the same activity. */
  activity: string
  /** The words after the program, without flags and redirections. */
  operands: string[]
}

export interface Command {
  steps: Step[]
  /** A failure is blamed on this step. It is the last check, or else the last step that does anything. */
  main: Step | undefined
  /** A pipe or a later step sets the exit status, so the status may hide a failure of the main step. */
  masked: boolean
  /** Only chosen lines of the output were kept, so an output without errors does not prove success. */
  filtered: boolean
}

const oneOf = (words: string): Set<string> => new Set(words.split(/\s+/))

const NOISE = oneOf('cd pushd popd export source . set unset true false : done fi esac for case exit # } ]')
const WRAPPERS = oneOf(`sudo time timeout gtimeout env nice nohup command exec npx bunx pnpx uvx xvfb-run
  dotenv cross-env rtk proxy xargs do then else if { ! &`)
const LAUNCHERS = oneOf(
  'uv poetry pipenv pdm hatch rye conda mamba micromamba pixi bundle pnpm yarn npm mise direnv',
)
/** These flags of a wrapper or launcher take a value, which is not the program: `conda run -n shop pytest`. */
const LAUNCHER_FLAGS = oneOf(
  '-n -p -u --name --with --extra --group --python --package --project --directory --env-file --from',
)
const LOOKERS =
  oneOf(`cat bat head tail less more grep egrep fgrep rg ag ack find fd ls ll tree wc echo printf
  pwd which where type whereis stat file du df diff cmp comm sort uniq cut tr awk sed jq yq nl od xxd strings ps
  pgrep lsof netstat ss test [ [[ date printenv realpath readlink basename dirname journalctl dmesg zcat man
  get-content get-childitem select-string test-path dir findstr`)
const CHANGERS = oneOf(`rm mv cp mkdir touch chmod chown ln patch tee kill pkill killall brew apt apt-get
  gofmt goimports rustfmt isort remove-item set-content copy-item`)
const CHECKERS = oneOf(`jest vitest mocha ava tap cypress karma tsc vue-tsc tsgo svelte-check eslint oxlint
  biome stylelint webpack rollup esbuild pytest py.test unittest tox nox mypy pyright basedpyright ty ruff flake8
  pylint golangci-lint staticcheck gotestsum rustc mvn mvnw gradle gradlew sbt javac kotlinc ktlint msbuild rspec
  rubocop phpunit pest phpstan psalm phpcs xcodebuild swiftc swiftlint ninja ctest gcc g++ cc c++ clang clang++
  clang-tidy shellcheck hadolint pre-commit bats markdownlint actionlint`)
/** The first operand of these programs says what they do. */
const DISPATCHERS =
  oneOf(`npm pnpm yarn bun deno go cargo dotnet mix swift make gmake just mise task rake rails
  composer turbo nx bazel cmake zig flutter dart ng next nuxt vite astro electron-vite playwright docker podman
  docker-compose terraform tofu stack cabal meson git gh glab kubectl helm pip pip3 uv poetry bundle gem artisan prisma`)
const INTERPRETERS = /^(?:python[\d.]*|py|node|tsx|ts-node|ruby|php|perl|bash|sh|zsh|pwsh|elixir|java)$/
const CHECK_WORD =
  /(?:^|[^a-z])(?:tests?|spec|e2e|build|compile|lint|check|typecheck|type-check|tsc|vet|clippy|nextest|verify|validate|analy[sz]e|credo|dialyzer|precommit|ci)(?![a-z])/
const CHANGE_WORD =
  /^(?:i|install|ci|add|remove|uninstall|update|upgrade|sync|get|mod|deps\.\w+|clean|fmt|format|generate|restore|rebuild|restart|up|down|apply|checkout|switch|stash|reset|revert|merge|rebase|pull|rm|mv|config|\S*migrate\S*)$/
const LOOK_WORD =
  /^(?:log|logs|show|diff|status|blame|grep|ls|ls-\w+|list|view|ps|inspect|describe|branch|rev-\w+|cat-file|reflog|remote|why|info|doc|help|check-ignore|merge-base)$/
/** These flags take a value and may come before the subcommand. */
const SCOPE_FLAGS = oneOf('-C -F -w --filter --prefix --workspace --cwd --dir --directory --project --with')

const COMMENT = /^ *#.*/gm
const HEREDOC = /<<-?\s?['"]?(\w+)['"]?([^\n]*)\n[^]*?(?:\n\s*\1\b|$)/g
const QUOTED = /"(?:[^"\\]|\\[^])*(?:"|$)|'[^']*(?:'|$)/g
const INLINE_SCRIPT = /\b(?:python[\d.]*|node|ruby|perl)(?: -)? ?<</
const WRITES_FILE = /(?<![\d&=-])>>?\s*(?!&|>|\/dev\/|\/tmp\/)[\w.~/$]/

const programOf = (word = ''): string =>
  word
    .slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1)
    .replace(/\.(?:exe|cmd|bat)$|@.*/, '')
    .toLowerCase()

/** Drops `sudo`, `FOO=1`, `npx`, `uv run`, `python -m` and the like. */
function unwrap(words: string[]): string[] {
  for (let at = 0; at < words.length; at++) {
    const word = words[at]!
    const next = words[at + 1] ?? ''
    if (LAUNCHER_FLAGS.has(word)) at++
    if (WRAPPERS.has(word) || /^(?:\w+=|-|\d+[smh]?$)/.test(word)) continue
    const program = programOf(word)
    const isPackageManager = /^(?:npm|pnpm|yarn|mise)$/.test(program)
    if (
      LAUNCHERS.has(program) &&
      (next === 'exec' || next === 'dlx' || (next === 'run' && !isPackageManager))
    )
      at++
    else if (INTERPRETERS.test(program) && (next === '-m' || next === 'artisan')) continue
    else if (/^(?:docker|podman|kubectl)/.test(program) && /^(?:exec|run|compose)$/.test(next)) {
      const inner = words.findIndex((later, index) => index > at + 1 && isKnown(programOf(later)))
      return words.slice(inner < 0 ? at : inner)
    } else return words.slice(at)
  }
  return []
}

const isKnown = (program: string): boolean =>
  CHECKERS.has(program) || DISPATCHERS.has(program) || LOOKERS.has(program)

function purposeOf(program: string, operands: string[], text: string): Purpose {
  const [first = '', second = ''] = operands
  if (/^(?:sleep|wait|watch|until|while|start-sleep|wait-on|pg_isready)$/.test(program)) return 'wait'
  if (/\s--?(?:version|help)\b/.test(text)) return 'look'
  if (/\s--clear-?cache\b/i.test(text)) return 'change'
  if (/^(?:sed|perl)$/.test(program) && /\s-\w*i/.test(text)) return 'change'
  if (LOOKERS.has(program)) return WRITES_FILE.test(text) ? 'change' : 'look'
  if (CHANGERS.has(program)) return 'change'
  if (/^(?:prettier|black)$/.test(program) || /^(?:fmt|format)$/.test(first))
    return /--check/.test(text) ? 'check' : 'change'
  if (CHECKERS.has(program)) return 'check'
  if (program === 'gh' || program === 'glab') {
    if (first === 'auth') return 'run'
    if (/^(?:checks|watch|status)$/.test(second)) return 'wait'
    return LOOK_WORD.test(second) || first === 'api' || first === 'search' ? 'look' : 'run'
  }
  if (!DISPATCHERS.has(program)) {
    const script = INTERPRETERS.test(program)
      ? `${programOf(first)} ${second === 'test' ? second : ''}`
      : program
    return CHECK_WORD.test(script) || /\s--test\b/.test(text) ? 'check' : 'run'
  }
  if (LOOK_WORD.test(first) || (program === 'kubectl' && first === 'get')) return 'look'
  if (first === 'add' && program === 'git') return 'run'
  if (CHANGE_WORD.test(first) && (first !== 'ci' || program === 'npm')) return 'change'
  if (program === 'git') return 'run'
  const bareBuild = /^g?make$/.test(program) ? !first || first === 'all' : /\s--build\b/.test(text)
  return bareBuild || CHECK_WORD.test(first) || CHECKERS.has(first) ? 'check' : 'run'
}

function readStep(text: string): Step | undefined {
  const words = unwrap(text.split(/[\s()]+/).filter(Boolean))
  const program = programOf(words[0])
  if (!program || NOISE.has(program) || program.startsWith('#')) return undefined
  const operands = words.filter(
    (word, at) => at > 0 && !/^-|[<>]|^&$/.test(word) && !SCOPE_FLAGS.has(words[at - 1]!),
  )
  if (program !== 'gh' && /^(?:run|run-script|compose|exec)$/.test(operands[0] ?? '') && operands[1])
    operands.shift()
  const named = DISPATCHERS.has(program) || INTERPRETERS.test(program)
  const subcommand = operands.slice(0, program === 'gh' ? 2 : named ? 1 : 0).map((word) => programOf(word))
  return {
    purpose: purposeOf(program, operands, text),
    activity: [program, ...subcommand].join(' '),
    operands,
  }
}

/** A pipeline does what its first program does, unless that one only feeds text to the next. */
function readPipeline(text: string): Step | undefined {
  const [first = '', second] = text.split('|', 2)
  const step = readStep(first)
  const fed = second && /^(?:echo|printf|cat|yes)$/.test(step?.activity ?? '') ? readStep(second) : undefined
  return fed && fed.purpose !== 'look' ? fed : step
}

const withoutLiterals = (command: string): string =>
  command
    .replace(COMMENT, '')
    .replace(HEREDOC, '$2')
    .replace(QUOTED, (quoted) =>
      quoted.length < 80 ? quoted.replace(/["'^$]/g, '').replace(/[^\w./:@-]+/g, '_') : '_',
    )

const PLAIN_LOOK =
  /^(?:cd \S+ && )?(?:grep|rg|ls|find|cat|head|tail|wc|sed -n|git (?:log|diff|show|status|branch)|gh api)\b(?:2>&1|2>\/dev\/null|[^&;>\n])*$/

/** Half of all commands only look. This quick test avoids the cost of parsing them. */
export const plainlyLooks = (command: string): boolean => PLAIN_LOOK.test(command)

/** Callers pass an excerpt of the command, which bounds the work. */
export function readCommand(command: string): Command {
  // The end of an excerpt may start inside a quotation, so only what follows its last quote is read.
  const [head = '', tail = ''] = command.split('\n…\n')
  const end = tail.slice(Math.max(tail.lastIndexOf('"'), tail.lastIndexOf("'")) + 1)
  const bare = `${withoutLiterals(head)} ${end}`.replaceAll('\\\n', ' ').trim()
  const pieces = bare.split(/(&&|\|\||[;\n])/)
  const steps: Step[] = []
  let main: Step | undefined
  let mainAt = 0
  for (let at = 0; at < pieces.length; at += 2) {
    const step = readPipeline(pieces[at]!)
    if (!step) continue
    steps.push(step)
    if (!main || WEIGHT[step.purpose] >= WEIGHT[main.purpose]) [main, mainAt] = [step, at]
  }
  // A script that is typed in ahead of a check is how Claude makes many edits at once.
  if (main?.purpose === 'check' && INLINE_SCRIPT.test(head))
    for (const step of steps.slice(0, steps.indexOf(main)))
      if (step.purpose === 'run') step.purpose = 'change'
  const rest = pieces.slice(mainAt).join('')
  return {
    steps,
    main,
    masked: /[|;\n]/.test(rest),
    filtered: /\|\s*(?:grep|egrep|rg|head|wc|awk|sed|jq)\b|(?<!2)>\s*[\w/]/.test(rest),
  }
}

const WEIGHT: Record<Purpose, number> = { look: 0, wait: 1, change: 2, run: 2, check: 3 }
