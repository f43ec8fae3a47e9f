import { describe, expect, it } from 'vitest'
import type { SessionBuilder } from '../../src/main/demo/session-builder.ts'
import { brokenRules } from '../../src/main/tool-output/lint-rules.ts'
import { day } from '../support/days.ts'
import { otherWork } from '../support/failure-loops.ts'
import { inFolder, linesFor, linesOf, twice, type Work } from '../support/lines.ts'

const UNUSED = "src/a.ts(1,1): error TS6133: 'tax' is declared but its value is never read."
const UNCHECKED = 'cart/a.go:1:2: Error return value is not checked (errcheck)'
const TOO_LONG = 'cart.py:3:101: E501 Line too long (104 > 100)'
const SENTENCE = 'a.md:3:1: Exceeds the maximum sentence length of 100'
const HOOK = 'husky - pre-commit script failed (code 1)'

const mended = (built: SessionBuilder, command: string, error: string) =>
  built.bash(command, error, 1).edit('src/a.ts').bash(command)
const mending =
  (command: string, error: string): Work =>
  (built) =>
    mended(built, command, error)

describe('the rules that an output names', () => {
  it.each([
    [UNUSED, 'tsc TS6133'],
    [
      '  3:1  error  Unexpected any  @typescript-eslint/no-explicit-any',
      'eslint @typescript-eslint/no-explicit-any',
    ],
    ['a.ts:1:1 lint/style/useForOf ━━━━━━\nb.ts format ━━━━━━', 'biome useForOf,biome format'],
    [
      '= help: visit https://rust-lang.github.io/rust-clippy/master/index.html#needless_borrow\n= note: `-D clippy::needless-borrow` implied by `-D warnings`',
      'clippy needless_borrow',
    ],
    [`${UNCHECKED}\n* errcheck: 1\n[lint] * noctx: 2`, 'golangci errcheck,golangci noctx'],
    ['F401 [*] `os` imported but unused', 'ruff F401'],
    ['a.py:3: error: Returning Any  [no-any-return]', 'mypy no-any-return'],
    [
      'a.py:3:1 - error: Type of "x" is unknown (reportUnknownVariableType)',
      'pyright reportUnknownVariableType',
    ],
    ['a.md:3 MD040/fenced-code-language', 'markdownlint MD040'],
    ['  ^-- SC2086 (info): Double quote', 'shellcheck SC2086'],
    ['┃ [R] ↘ The alias `B` is not alphabetically', 'credo The alias'],
    ['12:30:01 3 passed', ''],
  ])('are read from %s', (output, rules) => {
    expect(
      brokenRules(output)
        .map(({ linter, rule }) => `${linter} ${rule}`)
        .join(),
    ).toBe(rules)
  })
})

describe('a checker’s line', () => {
  it.each<[string, Work, string]>([
    [
      'a convention',
      mending('npx tsc', UNUSED),
      '- Run `npx tsc` before you commit. To pass it the first time: remove the imports, variables and functions that a change leaves unused.',
    ],
    ['the project’s limit', mending('ruff check .', TOO_LONG), 'keep lines within 100 characters'],
    [
      'a rule whose name speaks',
      mending('npx eslint .', 'a.ts\n  1:1  error  Use const  prefer-const'),
      'follow its rule `prefer-const`',
    ],
    [
      'an unknown linter’s complaint, with its constant',
      mending('npm run lint', SENTENCE),
      '`Exceeds the maximum sentence length of 100`',
    ],
    [
      'whole packages for a Go linter',
      mending('golangci-lint run ./cart/', UNCHECKED),
      'Run `golangci-lint run ./...` before',
    ],
    [
      'no file that was checked once',
      mending('ruff check cart.py tests/', TOO_LONG),
      'Run `ruff check` on the files that you changed',
    ],
    [
      'the run that covered everything',
      (built) => mended(built, 'pnpm --filter web typecheck', UNUSED).bash('pnpm typecheck'),
      'Run `pnpm typecheck` before',
    ],
    ['the folder of its own cd', mending('cd web && npx tsc', UNUSED), 'Run `npx tsc` in `web/` before'],
    [
      'the folder in which the shell stood',
      (built) => inFolder(built, 'web', (there) => mended(there, 'npx tsc', UNUSED)),
      'Run `npx tsc` in `web/` before',
    ],
    [
      'no worktree',
      (built) => inFolder(built, '.claude/worktrees/tax/web', (there) => mended(there, 'npx tsc', UNUSED)),
      'in `web/` before',
    ],
    [
      'the checker of a chain that complained',
      mending('npm run typecheck; npm run lint', UNUSED),
      'Run `npm run typecheck` before',
    ],
    [
      'a hook, even without a convention',
      (built) =>
        built
          .bash('git commit -am Tax', `a.ts(1,1): error TS2304: Cannot find name\n${HOOK}`, 1)
          .edit('a.ts')
          .bash('npx tsc'),
      '- Run `npx tsc` before you commit: a hook runs it too, and stops the commit.',
    ],
    [
      'the command that corrects the layout',
      (built) =>
        built
          .bash('npm run lint', 'a.ts\n  1:1  error  Delete `;`  prettier/prettier', 1)
          .bash('npm run format')
          .bash('npm run lint'),
      'so first run `npm run format`.',
    ],
    [
      'the form of a formatter that writes',
      mending('cargo fmt --check', 'Diff in /srv/a.rs:3:'),
      'After you edit, run `cargo fmt`,',
    ],
    [
      'Ruff’s formatter apart from its linter',
      mending('ruff format --check .', 'Would reformat: a.py'),
      'After you edit, run `ruff format .`,',
    ],
    [
      'the formatter that made a format script pass',
      (built) =>
        built
          .bash(
            'npm run format:check',
            '[warn] src/a.ts\n[warn] Code style issues found in the above file.',
            1,
          )
          .bash('npx prettier --write src/a.ts')
          .bash('npm run format:check'),
      'After you edit, run `npx prettier --write` on the files',
    ],
  ])('names %s', async (_, work, line) => {
    expect(await linesFor(work)).toEqual([expect.stringContaining(line)])
  })

  it.each(['/home/dev/shop/.worktrees/feat/tax', 'C:\\Users\\dev\\shop'])(
    'names a folder from the root of %s',
    async (cwd) => {
      expect(await linesFor(mending('cd web && npx tsc', UNUSED), { cwd })).toEqual([
        expect.stringContaining('in `web/` before'),
      ])
    },
  )

  it('only names the command after many errors that have nothing in common', async () => {
    const work: Work = (built) =>
      [2304, 2322].reduce(
        (on, code) => mended(on, 'npx tsc', `a.ts(1,1): error TS${code}: It is wrong`),
        built,
      )
    expect(await linesFor(work)).toEqual(['- Run `npx tsc` before you commit.'])
  })

  it('names the command that corrects, when the plain check is not run again', async () => {
    const work: Work = (built) =>
      built
        .bash('npm run lint', 'a.ts\n  1:1  error  Delete `;`  prettier/prettier', 1)
        .bash('npm run lint:fix')
    expect(await linesFor(work)).toEqual([
      '- After you edit, run `npm run lint:fix`, so that the format check passes.',
    ])
  })

  it('says to check before the end of a turn, when the errors came to light in the next', async () => {
    const work: Work = (built) =>
      mended(
        built.edit('a.ts').reply('Done').prompt('CI is red'),
        'npx tsc',
        'a.ts(1,1): error TS2304: Wrong',
      )
    expect(await linesFor(work)).toEqual([expect.stringContaining('before you say that a change is done')])
  })

  it('is not made of an old error that no session mends', async () => {
    const error = 'src/old.ts(4,1): error TS2554: Expected 2 arguments, but got 3.'
    const sessions = [0, 1, 2].map((n) =>
      day(n).prompt('Add the tax').bash('npx tsc', error, 1).reply('Done'),
    )
    expect(await linesOf(sessions)).toEqual([null])
  })

  it('is dropped once the failure has stopped', async () => {
    const failing = twice(mending('npx tsc', UNUSED))
    const quiet = [2, 3, 4, 5, 6].map((n) => otherWork(day(n).prompt('Add the cart'), 20).reply('Done'))
    expect(await linesOf([...failing, ...quiet.slice(0, 2)])).toEqual([expect.stringContaining('npx tsc')])
    expect(await linesOf([...failing, ...quiet])).toEqual([null])
  })

  it('is in Korean too', async () => {
    expect(await linesFor(mending('cd api && ruff check .', TOO_LONG), { language: 'ko' })).toEqual([
      '- 커밋하기 전에 `api/` 폴더에서 `ruff check .` 명령을 실행할 것. 한 번에 통과하려면: 한 줄은 100자 이내로 쓸 것.',
    ])
  })

  it.each<[string, Work]>([
    ['a few errors that teach nothing', mending('npx tsc', 'a.ts(1,1): error TS2304: It is wrong')],
    [
      'a checker that never passes',
      (built) => built.bash('npx tsc', UNUSED, 1).edit('a.ts').bash('npx tsc', UNUSED, 1),
    ],
    [
      'a rule that was turned off',
      (built) => built.bash('ruff check .', TOO_LONG, 1).edit('pyproject.toml').bash('ruff check .'),
    ],
    [
      'a rule that a comment silenced',
      (built) =>
        built.bash('ruff check .', TOO_LONG, 1).edit('cart.py', 'x', 'x  # noqa: E501').bash('ruff check .'),
    ],
    [
      'old errors that a run on fewer files left out',
      (built) => built.bash('ruff check .', TOO_LONG, 1).edit('tax.py').bash('ruff check tax.py'),
    ],
    [
      'a checker whose errors Claude says were there before',
      (built) =>
        built.bash('npx tsc', UNUSED, 1).reply('That error is pre-existing.').edit('a.ts').bash('npx tsc'),
    ],
    ['another project’s errors', mending('cd /srv/other && npx tsc', UNUSED)],
    [
      'a total from a chain of checkers',
      mending('ruff check . | tail -1; mypy . | tail -1', 'Found 2 errors.'),
    ],
    ['one package’s command', mending('pnpm --filter web typecheck', UNUSED)],
    ['a folder that is not known', mending('cd $APP && npx tsc', UNUSED)],
    ['a command that would lose an option’s value', mending('ruff check --cache-dir a/b/c', TOO_LONG)],
  ])('is not made of %s', async (_, work) => {
    expect(await linesFor(work)).toEqual([null])
  })

  it.each([
    ['npx tsc', 'npm run typecheck', UNUSED],
    ['npm run lint', 'make lint', SENTENCE],
  ])('is one for %s and %s', async (one, other, error) => {
    const lines = await linesFor((built) =>
      mended(mended(mended(built, one, error), other, error), 'golangci-lint run', UNCHECKED),
    )
    expect(lines).toHaveLength(3)
    expect(lines.filter(Boolean)).toHaveLength(2)
    expect(lines).toContainEqual(expect.stringContaining('golangci-lint run'))
  })
})
