/** Lays out the help, with commander. */
import { Command, Option } from 'commander'
import manifest from '../../../../package.json' with { type: 'json' }
import type { CommandSpec, OptionSpec } from './command.ts'
import { COMMANDS, COMMON_OPTIONS } from './program.ts'
import { print, write } from './terminal.ts'

type Described = Pick<CommandSpec, 'description' | 'options' | 'operand' | 'examples'>

const PROGRAM: Described = {
  description: 'Shows how Claude Code sessions filled their context, and when to /clear.',
  options: COMMON_OPTIONS,
  examples: ['', 'sessions --verdict clear', 'usage --by week', 'report --format html --out week.html'],
}

function optionOf(spec: OptionSpec): Option {
  const { name, value, description, choices } = spec
  const option = new Option(value ? `--${name} <${value}>` : `--${name}`, description).default(spec.default)
  return choices ? option.choices(choices) : option
}

function describe(command: Command, { description, options = [], operand, examples }: Described): Command {
  for (const option of options) command.addOption(optionOf(option))
  if (operand) command.argument(operand)
  const lines = examples?.map((line) => `  tidemark ${line}`.trimEnd())
  if (lines) command.addHelpText('after', `\nExamples:\n${lines.join('\n')}`)
  return command.description(description)
}

export const printVersion = (): void => print(manifest.version)

export function printHelp(topic: CommandSpec | undefined): void {
  const program = new Command('tidemark')
    .version(manifest.version)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: write })
  describe(program, PROGRAM)
  const commands = new Map(COMMANDS.map((spec) => [spec, describe(program.command(spec.name), spec)]))
  const shown = topic ? commands.get(topic)! : program
  shown.outputHelp()
}
