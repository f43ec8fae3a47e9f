import { REPORT_FORMATS } from '../../../shared/results/report.ts'
import { SESSION_SORTS } from '../../../shared/results/sessions.ts'
import { GROUPINGS } from '../../../shared/results/usage.ts'
import { isCount, type CommandSpec, type OptionSpec } from './command.ts'

const PORT: OptionSpec = {
  name: 'port',
  value: 'n',
  description: 'default: a free one',
  number: {
    accepts: (given) => /^\d{1,5}$/.test(given) && Number(given) <= 65_535,
    hint: 'Give a number from 0 to 65535.',
  },
}

const PROJECT: OptionSpec = { name: 'project', value: 'name', description: 'one project, by name or path' }

const DATES: OptionSpec[] = [
  { name: 'since', value: 'date', description: 'from this day on (YYYY-MM-DD)' },
  { name: 'until', value: 'date', description: 'up to and including this day' },
]

const OUTPUT: OptionSpec[] = [
  {
    name: 'format',
    value: 'format',
    description: 'default: by the ending of --out, else md',
    choices: REPORT_FORMATS,
  },
  { name: 'out', value: 'file', description: 'default: standard output' },
]

const limit = (description: string): OptionSpec => ({
  name: 'limit',
  value: 'n',
  description,
  number: { accepts: isCount, hint: 'Give a whole number above 0.' },
})

export const HISTORY_COMMANDS: CommandSpec[] = [
  {
    name: 'serve',
    description: 'serve the app to a browser on this machine',
    options: [PORT, { name: 'no-open', description: 'only print the address' }],
    load: () => import('./commands/serve.ts'),
  },
  {
    name: 'sync',
    description: 'archive and analyse what is new',
    load: () => import('./commands/sync.ts'),
  },
  {
    name: 'sessions',
    description: 'list sessions, latest first',
    options: [
      PROJECT,
      ...DATES,
      { name: 'verdict', value: 'kind', choices: ['clear', 'compact', 'fine'] },
      { name: 'branch', value: 'name' },
      { name: 'pull-request', value: 'number' },
      { name: 'sort', value: 'key', choices: SESSION_SORTS },
      limit('default: 30 in text, all in JSON'),
    ],
    examples: ['sessions --verdict clear --sort saved --limit 3'],
    load: () => import('./commands/sessions.ts'),
  },
  {
    name: 'show',
    operand: '<id...>',
    description: "a session's context, findings and verdict",
    load: () => import('./commands/show.ts'),
  },
  {
    name: 'search',
    operand: '<text...>',
    description: 'find prompts, replies, commands, paths and errors',
    options: [PROJECT, limit('default: 20 in text, 200 in JSON')],
    examples: ['search cart total', 'search -- --no-verify'],
    load: () => import('./commands/search.ts'),
  },
  {
    name: 'failures',
    description: 'errors and instructions that repeat across sessions',
    options: [PROJECT, ...DATES, limit('default: 10 in text, all in JSON')],
    load: () => import('./commands/failures.ts'),
  },
  {
    name: 'usage',
    description: 'tokens and API-equivalent cost',
    options: [
      PROJECT,
      ...DATES,
      { name: 'by', value: 'grouping', choices: GROUPINGS, default: 'day' },
      { name: 'reconcile', description: 'explain why totals differ from other tools' },
    ],
    examples: ['usage --by week', 'usage --by model --since 2026-12-01 --json'],
    load: () => import('./commands/usage.ts'),
  },
  {
    name: 'overhead',
    description: 'what every session starts with: MCP servers, skills, hooks, CLAUDE.md and memory',
    options: [PROJECT, limit('default: 30 in text, all in JSON')],
    load: () => import('./commands/overhead.ts'),
  },
  {
    name: 'limits',
    description: "a plan's windows and lockouts, and what filled them",
    options: DATES,
    load: () => import('./commands/limits.ts'),
  },
  {
    name: 'report',
    description: 'the weekly report',
    options: [
      ...OUTPUT,
      { name: 'week', value: 'week', description: 'such as 2026-W53 (default: this week)' },
      PROJECT,
      { name: 'details', description: 'add titles, errors and paths, with secrets masked' },
      {
        name: 'as',
        value: 'name',
        description: 'numbers only, as JSON for `tidemark team`',
        conflicts: ['details'],
      },
    ],
    examples: [
      'report --week 2026-W53 --out week.html',
      'report --lang ko',
      'report --as Mina --out mina.json',
    ],
    load: () => import('./commands/report.ts'),
  },
  {
    name: 'team',
    operand: '<file...>',
    description: 'merge the files that `report --as` writes, or a folder of them',
    options: [
      ...OUTPUT,
      { name: 'week', value: 'week', description: 'such as 2026-W53 (default: all that the files hold)' },
    ],
    examples: ['team mina.json omar.json', 'team ~/shared/tidemark --out team.html'],
    load: () => import('./commands/team.ts'),
  },
]
