import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { readAnyLine } from '../../src/main/hosts/cli/any-line.ts'
import { readPlainLine } from '../../src/main/hosts/cli/plain-line.ts'
import { COMMANDS, COMMON_OPTIONS } from '../../src/main/hosts/cli/program.ts'

const WORDS = ['shop', '3', '0', '70000', '', '-', '-5', '--', 'a=b', '--json', '-h', '--version', 'help']

function argumentsOf({ options = [] }) {
  const word = fc.constantFrom(...WORDS)
  const option = fc.constantFrom(...COMMON_OPTIONS, ...options).chain(({ name, value, choices = ['7'] }) => {
    const given = fc.oneof(fc.constantFrom(...choices), word)
    return fc.oneof(
      { weight: 4, arbitrary: value ? given.map((each) => [`--${name}`, each]) : fc.constant([`--${name}`]) },
      given.map((each) => [`--${name}=${each}`]),
    )
  })
  return fc.array(fc.oneof({ weight: 3, arbitrary: option }, word), { maxLength: 4 }).map((all) => all.flat())
}

test.each(COMMANDS)('a plain line of $name means what commander takes it to mean', (command) => {
  fc.assert(
    fc.property(argumentsOf(command), (args) => {
      const plain = readPlainLine([command.name, ...args])
      if (plain) expect(readAnyLine([command.name, ...args])).toEqual(plain)
    }),
    { numRuns: 300 },
  )
})

test.each([
  ['usage --json --claude-dir a --claude-dir=b', { by: 'day', json: true, claudeDir: ['a', 'b'] }, []],
  ['report --week 2026-W53 --lang ko', { week: '2026-W53', lang: 'ko' }, []],
  ['search --limit 3 -- cart --no-verify', { limit: 3 }, [['cart', '--no-verify']]],
])('`%s` is plain', (line, options, operands) => {
  expect(readPlainLine(line.split(' '))).toEqual({ command: expect.anything(), options, operands })
})

test.each(['', 'usage --help', 'usage --by year', 'usage --bye week', 'show', 'report --as me --details'])(
  '`%s` is left to commander',
  (line) => expect(readPlainLine(line.split(' ').filter(Boolean))).toBeUndefined(),
)
