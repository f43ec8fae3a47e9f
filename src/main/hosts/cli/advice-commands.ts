import { isCount, type CommandSpec } from './command.ts'

const SENDING = ['week', 'print', 'model', 'handoff']

/**
 * `bin/tidemark.js` normally runs these commands itself. This path serves their help, and options that come before
 * them.
 */
const claudeHook = (name: string, description: string): CommandSpec => ({
  name,
  description,
  async load() {
    const { respond } = await import('../claude-hooks/respond.ts')
    return { run: () => respond(name, process.argv.slice(2)) }
  },
})

export const ADVICE_COMMANDS: CommandSpec[] = [
  {
    name: 'handoff',
    operand: '<id>',
    description: 'a PLAN.md to start from after /clear',
    options: [
      {
        name: 'turn',
        value: 'n',
        description: 'as things stood after this prompt',
        number: { accepts: isCount, hint: "Give a prompt's number, counted from 1." },
      },
      { name: 'out', value: 'file', description: 'write the plan to a new file' },
    ],
    examples: ['handoff 1bbeaf6f', 'handoff 1bbeaf6f --turn 7 --out PLAN.md'],
    load: () => import('./commands/handoff.ts'),
  },
  {
    name: 'review',
    operand: '[id...]',
    description: 'ask your own Claude for a second opinion; shows the text and the cost first',
    options: [
      {
        name: 'week',
        value: 'week',
        description: "in place of ids: that week's costliest sessions, such as 2026-W53",
      },
      { name: 'print', description: 'show what would be sent, and send nothing' },
      { name: 'yes', description: 'send without asking' },
      { name: 'model', value: 'model', description: 'an alias or a full name (default: sonnet)' },
      { name: 'handoff', description: 'have Claude write a handoff too' },
      { name: 'claude-bin', value: 'file', description: 'the claude program to run' },
      { name: 'stored', description: 'show the stored opinion, and send nothing', conflicts: SENDING },
      { name: 'discard', description: 'discard the stored opinion', conflicts: [...SENDING, 'stored'] },
    ],
    examples: ['review 1bbeaf6f --print', 'review 1bbeaf6f', 'review --week 2026-W53'],
    load: () => import('./commands/review.ts'),
  },
  {
    name: 'setup',
    description: "show the settings for Claude Code's status line and hook",
    options: [
      { name: 'write', description: "add them to Claude's settings.json, after a backup" },
      { name: 'no-hook', description: 'the status line only' },
      { name: 'undo', description: 'take them out again', conflicts: ['write', 'no-hook'] },
    ],
    examples: ['setup', 'setup --write', 'setup --undo'],
    load: () => import('./commands/setup.ts'),
  },
  claudeHook('statusline', "one line for Claude Code's status line; reads its JSON on standard input"),
  claudeHook('hook', 'warn of a loop inside Claude Code; reads its JSON on standard input'),
]
