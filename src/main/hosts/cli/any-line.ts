/** Reads any command line with commander, which also prints the help and explains mistakes. */
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import manifest from '../../../../package.json' with { type: 'json' }
import type { CommandSpec, Invocation, OptionSpec } from './command.ts'
import { COMMANDS, COMMON_OPTIONS, DEFAULT_COMMAND } from './program.ts'
import { write } from './terminal.ts'

const EXAMPLES = ['', 'sessions --verdict clear', 'usage --by week', 'report --format html --out week.html']

function optionOf(spec: OptionSpec): Option {
  const { name, value, description, choices, number, repeatable, conflicts = [] } = spec
  const option = new Option(value ? `--${name} <${value}>` : `--${name}`, description).conflicts(conflicts)
  if (choices) option.choices(choices)
  if (spec.default) option.default(spec.default)
  if (repeatable) option.argParser((given, earlier: string[] = []) => [...earlier, given])
  if (number)
    option.argParser((given) => {
      if (!number.accepts(given)) throw new InvalidArgumentError(number.hint)
      return Number(given)
    })
  return option
}

function describe(
  command: Command,
  { description, options = [], examples }: Pick<CommandSpec, 'description' | 'options' | 'examples'>,
): Command {
  for (const option of options) command.addOption(optionOf(option))
  if (examples)
    command.addHelpText(
      'after',
      `\nExamples:\n${examples.map((line) => `  tidemark ${line}`.trimEnd()).join('\n')}`,
    )
  return command.description(description)
}

/** Returns what to run. If the answer was the help or a mistake, which are printed, it returns the exit status. */
export function readAnyLine(args: string[]): Invocation | number {
  const program = new Command('tidemark')
    .version(manifest.version)
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Run `tidemark --help` for the commands, or add --help to one.')
    .configureOutput({ writeOut: write })
    .exitOverride()
  describe(program, {
    description: 'Shows how Claude Code sessions filled their context, and when to /clear.',
    options: COMMON_OPTIONS,
    examples: EXAMPLES,
  })

  let invocation: Invocation | undefined
  for (const spec of COMMANDS) {
    const isDefault = spec === DEFAULT_COMMAND
    const command = describe(program.command(spec.name, { isDefault }), spec).allowExcessArguments(isDefault)
    if (spec.operand) command.argument(spec.operand)
    command.action(() => {
      if (isDefault && command.args[0]) program.error(`error: unknown command '${command.args[0]}'`)
      invocation = { command: spec, options: command.optsWithGlobals(), operands: command.processedArgs }
    })
  }

  try {
    program.parse(args, { from: 'user' })
    return invocation!
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error
    return error.exitCode && 2
  }
}
