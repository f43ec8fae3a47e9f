/**
 * Reads a plain command line: a command's name, and then arguments that are all in order.
 * Loading commander takes a tenth of a repeat report's time, so it gets only the other lines, in `any-line.ts`.
 */
import { parseArgs } from 'node:util'
import type { CommandSpec, Invocation, OptionSpec } from './command.ts'
import { COMMANDS, COMMON_OPTIONS } from './program.ts'

type Given = (string | boolean)[]

const camelCase = (name: string): string => name.replace(/-(.)/g, (_, first: string) => first.toUpperCase())

function split(
  args: string[],
  specs: OptionSpec[],
): { values: Record<string, Given | undefined>; positionals: string[] } | undefined {
  const options = Object.fromEntries(
    specs.map(({ name, value }) => [name, { type: value ? 'string' : 'boolean', multiple: true } as const]),
  )
  try {
    return parseArgs({ args, options, allowPositionals: true })
  } catch {
    return undefined
  }
}

const isPlain = ({ name, choices, number, conflicts }: OptionSpec, given: Given): boolean =>
  !name.startsWith('no-') &&
  given.map(String).every((each) => !conflicts && (choices?.includes(each) ?? number?.accepts(each) ?? true))

function valueOf(spec: OptionSpec, given: Given): unknown {
  if (!given.length) return spec.default
  if (spec.repeatable) return given
  return spec.number ? Number(given.at(-1)) : given.at(-1)
}

function operandsOf({ operand }: CommandSpec, given: string[]): unknown[] | undefined {
  if (!operand) return given.length ? undefined : []
  if (operand.includes('...')) return given.length ? [given] : undefined
  return given.length === 1 ? given : undefined
}

export function readPlainLine([name, ...args]: string[]): Invocation | undefined {
  const command = COMMANDS.find((each) => each.name === name)
  if (!command) return undefined
  const specs = [...COMMON_OPTIONS, ...(command.options ?? [])]
  const line = split(args, specs)
  const operands = line && operandsOf(command, line.positionals)
  if (!operands) return undefined
  const options: Invocation['options'] = {}
  for (const spec of specs) {
    const given = line.values[spec.name] ?? []
    if (!isPlain(spec, given)) return undefined
    const value = valueOf(spec, given)
    if (value !== undefined) options[camelCase(spec.name)] = value
  }
  return { command, options, operands }
}
