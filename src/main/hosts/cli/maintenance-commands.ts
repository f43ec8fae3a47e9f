import type { CommandSpec } from './command.ts'

export const MAINTENANCE_COMMANDS: CommandSpec[] = [
  {
    name: 'restore',
    operand: '<id>',
    description: "put a deleted session's files back, for `claude --resume`",
    options: [
      {
        name: 'to',
        value: 'dir',
        description: "write them into this folder, not the session's project folder",
      },
    ],
    load: () => import('./commands/restore.ts'),
  },
  {
    name: 'forget',
    operand: '[id]',
    description: 'erase a session or a project from Tidemark, for good',
    options: [
      {
        name: 'project',
        value: 'name',
        description: 'every session of this project and its subfolders, and later ones',
      },
      { name: 'yes', description: 'do not ask' },
      { name: 'allow', description: "with --project: import a forgotten project's other sessions again" },
    ],
    examples: ['forget 3f2a', 'forget --project shop --yes'],
    load: () => import('./commands/forget.ts'),
  },
  {
    name: 'doctor',
    description: 'what was read and skipped; checks the database, and repairs it',
    options: [{ name: 'rebuild', description: 'work all results out again from the archive' }],
    load: () => import('./commands/doctor.ts'),
  },
]
