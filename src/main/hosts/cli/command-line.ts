/** Reads a command line with Node's own parser, because loading commander takes a tenth of a repeat report's time. */
import { parseArgs } from 'node:util'
import { UserError } from '../../../shared/user-error.ts'
import type { CommandSpec, Invocation, OptionSpec } from './command.ts'
import { COMMANDS, COMMON_OPTIONS, DEFAULT_COMMAND } from './program.ts'

/** `topic` is the command whose help was asked for, if one was named. */
export type Request = Invocation | { asks: 'help' | 'version'; topic?: CommandSpec }

type Token = NonNullable<ReturnType<typeof parseArgs>['tokens']>[number]
type Given = Token & { kind: 'option' }

const mistake = (message: string, command?: CommandSpec): UserError =>
  new UserError('usage', `${message} See \`tidemark ${command ? `${command.name} ` : ''}--help\`.`)

/** The parser is lenient, so that a value may start with a dash. `optionsOf` does the checking. */
function tokensOf(args: string[], { options = [] }: CommandSpec): Token[] {
  const withValues = [...COMMON_OPTIONS, ...options].filter(({ value }) => value)
  const types = Object.fromEntries(withValues.map(({ name }) => [name, { type: 'string' } as const]))
  return parseArgs({ args, options: types, strict: false, tokens: true }).tokens
}

const wordsOf = (tokens: Token[]): (Token & { kind: 'positional' })[] =>
  tokens.filter((token) => token.kind === 'positional')

function commandNamed(name: string): CommandSpec {
  const command = COMMANDS.find((each) => each.name === name)
  if (!command) throw mistake(`"${name}" is an unknown command.`)
  return command
}

/** `--data-dir` sets `dataDir`, and `--no-open` sets `open`. */
const keyOf = (name: string): string =>
  name.replace(/^no-/, '').replace(/-(.)/g, (_, first: string) => first.toUpperCase())

function faultOf({ value, choices, number }: OptionSpec, given: string | undefined): string | undefined {
  if (!value) return given === undefined ? undefined : 'takes no value.'
  if (given === undefined) return 'needs a value.'
  if (choices && !choices.includes(given))
    return `cannot be "${given}". Allowed choices are ${choices.join(', ')}.`
  return number && !number.accepts(given) ? `cannot be "${given}". ${number.hint}` : undefined
}

function valueOf(spec: OptionSpec, given: Given[]): unknown {
  if (spec.name.startsWith('no-')) return !given.length
  if (!given.length) return spec.default
  const values = given.map(({ value }) => (spec.number ? Number(value) : (value ?? true)))
  return spec.repeatable ? values : values.at(-1)
}

function optionsOf(command: CommandSpec, given: Given[]): Invocation['options'] {
  const specs = [...COMMON_OPTIONS, ...(command.options ?? [])]
  for (const { name, rawName, value } of given) {
    const spec = specs.find((each) => each.name === name)
    if (!spec) throw mistake(`${rawName} is an unknown option.`, command)
    const rival = given.find((other) => spec.conflicts?.includes(other.name))
    const fault = rival ? `cannot be used with ${rival.rawName}.` : faultOf(spec, value)
    if (fault) throw mistake(`${rawName} ${fault}`, command)
  }
  const byName = Map.groupBy(given, ({ name }) => name)
  const entries = specs.map((spec) => [keyOf(spec.name), valueOf(spec, byName.get(spec.name) ?? [])] as const)
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
}

function operandsOf(command: CommandSpec, words: string[]): unknown[] {
  const { operand = '' } = command
  if (!words.length && operand.startsWith('<')) throw mistake(`${operand} is missing.`, command)
  if (operand.includes('...')) return [words]
  const extra = words[operand ? 1 : 0]
  if (extra !== undefined) throw mistake(`"${extra}" is one argument too many.`, command)
  return operand ? [words[0]] : []
}

export function readCommandLine(args: string[]): Request {
  // Common options may stand before the command's name, and so may those of the default command.
  const [first, second] = wordsOf(tokensOf(args, DEFAULT_COMMAND))
  if (first?.value === 'help') return { asks: 'help', topic: second && commandNamed(second.value) }
  const named = first && commandNamed(first.value)
  const command = named ?? DEFAULT_COMMAND
  const tokens = tokensOf(first ? args.toSpliced(first.index, 1) : args, command)
  const given = tokens.filter((token) => token.kind === 'option')
  const has = (...names: string[]): boolean => given.some(({ rawName }) => names.includes(rawName))
  if (has('-h', '--help')) return { asks: 'help', topic: named }
  if (has('-V', '--version')) return { asks: 'version' }
  const words = wordsOf(tokens).map(({ value }) => value)
  return { command, options: optionsOf(command, given), operands: operandsOf(command, words) }
}
