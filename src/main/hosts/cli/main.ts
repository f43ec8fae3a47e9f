import { Command, Option } from 'commander'
import { GROUPINGS } from '../../../shared/results/usage.ts'

const program = new Command('tidemark')
  .option('--claude-dir <dir>', '', (dir: string, dirs: string[] = []) => [...dirs, dir])
  .option('--data-dir <dir>')
  .option('--tz <zone>')
  .option('--json')
program
  .command('usage')
  .addOption(new Option('--by <g>').choices(GROUPINGS).default('day'))
  .action(async (_, c: Command) => (await import('./commands/usage.ts')).run(c.optsWithGlobals()))
program
  .command('show <ids...>')
  .action(async (ids: string[], _, c: Command) =>
    (await import('./commands/show.ts')).run(c.optsWithGlobals(), ids),
  )
void program.parseAsync()
