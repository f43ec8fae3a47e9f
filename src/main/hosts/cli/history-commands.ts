import { InvalidArgumentError, Option, type Command } from 'commander'
import { GROUPINGS } from '../../../shared/results/usage.ts'
import { examples, lazily } from './command.ts'

function port(given: string): number {
  if (!/^\d{1,5}$/.test(given) || Number(given) > 65_535)
    throw new InvalidArgumentError('Give a number from 0 to 65535.')
  return Number(given)
}

const selectable = (command: Command): Command =>
  command
    .option('--project <name>', 'one project, by name or path')
    .option('--since <date>', 'from this day on (YYYY-MM-DD)')
    .option('--until <date>', 'up to and including this day')

export function addHistoryCommands(program: Command): void {
  program
    .command('serve')
    .description('serve the app to a browser on this machine')
    .option('--port <n>', 'default: a free one', port)
    .option('--no-open', 'only print the address')
    .action(lazily(() => import('./commands/serve.ts')))

  selectable(program.command('usage'))
    .description('tokens and API-equivalent cost')
    .addOption(new Option('--by <grouping>').choices(GROUPINGS).default('day'))
    .addHelpText('after', examples('usage --by week', 'usage --by model --since 2026-12-01 --json'))
    .action(lazily(() => import('./commands/usage.ts')))

  program
    .command('show <id...>')
    .description("a session's context, findings and verdict")
    .action(lazily(() => import('./commands/show.ts')))
}
