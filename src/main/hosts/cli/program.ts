import { LANGUAGES } from '../../../shared/format.ts'
import { ADVICE_COMMANDS } from './advice-commands.ts'
import type { CommandSpec, OptionSpec } from './command.ts'
import { HISTORY_COMMANDS } from './history-commands.ts'
import { MAINTENANCE_COMMANDS } from './maintenance-commands.ts'

export const COMMON_OPTIONS: OptionSpec[] = [
  {
    name: 'claude-dir',
    value: 'dir',
    description: 'a folder that holds projects/ (repeatable)',
    repeatable: true,
  },
  { name: 'data-dir', value: 'dir', description: 'where the database lives' },
  { name: 'tz', value: 'zone', description: 'IANA zone for days and weeks' },
  { name: 'lang', value: 'code', description: 'language of results', choices: LANGUAGES },
  { name: 'json', description: 'JSON for scripts' },
  { name: 'demo', description: 'made-up sessions, apart from your own' },
]

export const DEFAULT_COMMAND: CommandSpec = {
  name: 'open',
  description: 'open the app (the default)',
  load: () => import('./commands/open.ts'),
}

export const COMMANDS = [DEFAULT_COMMAND, ...HISTORY_COMMANDS, ...ADVICE_COMMANDS, ...MAINTENANCE_COMMANDS]
