import { expect, test } from 'vitest'
import { readCommandLine } from '../../src/main/hosts/cli/command-line.ts'

const read = (line: string) => readCommandLine(line.split(' ').filter(Boolean))

test.each([
  ['', 'open', {}, []],
  ['--demo --claude-dir usage', 'open', { demo: true, claudeDir: ['usage'] }, []],
  [
    '--claude-dir a usage --json --claude-dir=b',
    'usage',
    { by: 'day', json: true, claudeDir: ['a', 'b'] },
    [],
  ],
  ['sessions --project -home-dev-shop', 'sessions', { project: '-home-dev-shop' }, []],
  ['search --limit 3 -- cart --no-verify', 'search', { limit: 3 }, [['cart', '--no-verify']]],
  ['serve', 'serve', { open: true }, []],
  ['serve --no-open --port 0', 'serve', { open: false, port: 0 }, []],
  ['handoff 1bbe --turn 2', 'handoff', { turn: 2 }, ['1bbe']],
  ['review --week 2026-W53', 'review', { week: '2026-W53' }, [[]]],
])('`%s` is understood', (line, name, options, operands) => {
  expect(read(line)).toEqual({ command: expect.objectContaining({ name }), options, operands })
})

test.each([
  ['-h', 'help', undefined],
  ['usage --by year --help', 'help', 'usage'],
  ['help show', 'help', 'show'],
  ['--version', 'version', undefined],
])('`%s` asks for the %s', (line, asks, name) => {
  expect(read(line)).toEqual({ asks, topic: name && expect.objectContaining({ name }) })
})

test.each([
  ['usages', '"usages" is an unknown command'],
  ['usage --bye week', '--bye is an unknown option. See `tidemark usage --help`'],
  ['usage --by year', 'Allowed choices are day, week'],
  ['usage --since', '--since needs a value'],
  ['usage --json=no', '--json takes no value'],
  ['usage week', '"week" is one argument too many'],
  ['show', '<id...> is missing'],
  ['serve --port 70000', 'from 0 to 65535'],
  ['report --as me --details', '--as cannot be used with --details'],
  ['setup --no-hook --undo', '--undo cannot be used with --no-hook'],
  ['review a --model b --stored', '--stored cannot be used with --model'],
])('`%s` is refused', (line, message) => {
  expect(() => read(line)).toThrow(message)
})
