import { describe, expect, it } from 'vitest'
import type { SessionBuilder } from '../../src/main/demo/session-builder.ts'
import { failureDetail } from '../../src/main/queries/failures.ts'
import { failureGroups } from '../../src/main/queries/failure-groups.ts'
import { failureLine } from '../../src/shared/text/claude-md.ts'
import { day, history } from '../support/days.ts'

type Work = (built: SessionBuilder, day: number) => SessionBuilder

const twice = (work: Work) => [0, 1].map((n) => work(day(n).prompt('Add the tax'), n).reply('Done'))

async function linesFor(work: Work) {
  const { groups } = failureGroups(...(await history(...twice(work))))
  return groups.map(({ prevention }) => failureLine(prevention, 'en'))
}

const NO_YAML = "ModuleNotFoundError: No module named 'yaml'"
const PASSED = '3 passed in 0.1s'
const between =
  (command: string, output = '', exit = 0): Work =>
  (built) =>
    built.bash('pytest', NO_YAML, 1).bash(command, output, exit).bash('pytest', PASSED)

describe('a line for CLAUDE.md', () => {
  it.each<[string, Work, string]>([
    [
      'a set-up step',
      between('uv sync 2>&1 | tail -3'),
      `Run \`uv sync\` before \`pytest\`, which otherwise fails with \`${NO_YAML}\`.`,
    ],
    [
      'one step of several lines',
      between('rm -rf dir\nuv sync\ngit add -A && git status'),
      'Run `uv sync` before',
    ],
    [
      'a launcher',
      (built, n) =>
        built.bash(`pytest test_${n}.py`, NO_YAML, 1).bash(`uv run pytest test_${n}.py | tail`, PASSED),
      'Use `uv run pytest` instead of `pytest`, which fails here with',
    ],
    [
      'another program',
      (built, n) =>
        built.bash(`python ${n}.py`, 'zsh: command not found: python', 127).bash(`python3 ${n}.py`),
      'Use `python3` instead of `python`',
    ],
    [
      'a missing program',
      (built) => built.bash('psql -l', 'bash: psql: command not found', 127),
      '`psql` is not on the PATH',
    ],
    [
      'a missing option',
      (built) => built.bash('gh pr diff 1 --stat', 'unknown flag: --stat', 1),
      'Do not pass `--stat` to `gh pr diff`',
    ],
    [
      'the shell, whatever pattern it refused',
      (built, n) => built.bash(`curl x?page=${'ab'[n]}`, `zsh: no matches found: x?page=${'ab'[n]}`, 1),
      'The shell is zsh.',
    ],
    [
      'an ignored folder',
      (built) =>
        built.bash(
          'git add dist/a.js',
          'The following paths are ignored by one of your .gitignore files:\ndist\nhint: Use -f',
          1,
        ),
      'Git ignores `dist`.',
    ],
    [
      'the right folder',
      (built) =>
        built
          .bash('cargo test', 'error: could not find `Cargo.toml` in `/srv` or any parent directory', 101)
          .bash('cd engine && cargo test', 'test result: ok'),
      'Run `cargo` from `engine/`',
    ],
    [
      'the sandbox',
      (built) =>
        built
          .bash('gh run list', 'tls: failed to verify certificate: x509: OSStatus -26276', 1)
          .tool('Bash', { command: 'gh run list', dangerouslyDisableSandbox: true }, 'ok'),
      '`gh` fails inside the sandbox',
    ],
    [
      'the launcher of a checker that did not start',
      (built) => built.bash('pnpm biome check', 'Command "biome" not found', 254).bash('npx biome check'),
      'Use `npx biome` instead of `pnpm biome`',
    ],
    [
      'a complaint without the names that differ',
      (built, n) =>
        built
          .bash(
            'npx tsc',
            `a.ts(1,1): error TS6133: 'v${'ab'[n]}' is declared but its value is never read.`,
            1,
          )
          .edit('a.ts')
          .bash('npx tsc'),
      '`… is declared but its value is never read`',
    ],
    [
      'fish, whose command substitution zsh takes for a pattern',
      (built) => built.bash('set ID (gh api user)', 'zsh: no matches found: (gh api user)', 1),
      'does not run fish',
    ],
    [
      'a script that only some packages have',
      (built) =>
        built.bash(
          'pnpm --filter web check',
          'ERR_PNPM_RECURSIVE_RUN_NO_SCRIPT None of the selected packages has a "check" script',
          1,
        ),
      'Not every package has a `check` script',
    ],
    [
      'the Python that has a module',
      (built) =>
        built.bash('python3 -c "import yaml"', NO_YAML, 1).bash('uv run python -c "import yaml; print(1)"'),
      'Use `uv run python` instead of `python3`',
    ],
    [
      'the form of a formatter that writes',
      (built) =>
        built.bash('cargo fmt --check', 'Diff in /srv/a.rs:3:', 1).edit('a.rs').bash('cargo fmt --check'),
      'After you edit, run `cargo fmt`,',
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
    [
      'the rule of a complaint that is cut at a path',
      (built) =>
        built
          .bash(
            'mise run lint',
            'cart/a.go:1:2: NewCart returns interface (example.com/shop/cart/store.Store) (ireturn)',
            1,
          )
          .edit('cart/a.go')
          .bash('mise run lint'),
      'returns interface (ireturn)`',
    ],
    [
      'whole packages for a Go linter',
      (built) =>
        built
          .bash('golangci-lint run ./cart/', 'cart/a.go:1:2: Error return value is not checked (errcheck)', 1)
          .edit('cart/a.go')
          .bash('golangci-lint run ./cart/'),
      'Run `golangci-lint run ./...` before',
    ],
    [
      'the folder of a checker, and that its errors are in tests',
      (built) =>
        built
          .bash('cd /home/dev/shop/web')
          .bash('npx tsc', 'tests/a.ts(1,1): error TS2741: Property is missing', 1)
          .bash('npx tsc', 'tests/b.ts(1,1): error TS2741: Property is missing', 1)
          .edit('web/tests/a.ts')
          .bash('npx tsc'),
      'Run `npx tsc` in `web/` before you commit, and fix what it reports. Most of its errors are in tests',
    ],
    [
      'a rejected push, without the force that got past it',
      (built) =>
        built.bash('git push', '! [rejected] main -> main (fetch first)', 1).bash('git push --force'),
      'Run `git pull --rebase` before you push.',
    ],
  ])('names %s', async (_, work, line) => {
    expect(await linesFor(work)).toEqual([expect.stringContaining(line)])
  })

  it.each<[string, Work]>([
    [
      'an install that happened to follow another kind of error',
      (built, n) =>
        built
          .bash('git merge main', 'CONFLICT (content): Merge conflict in a.ts', 1)
          .bash(n ? 'pnpm install' : 'ls')
          .bash('git merge main'),
    ],
    [
      'a module that is found from another folder',
      (built) => built.bash('python3 -c "import yaml"', NO_YAML, 1).bash('cd .. && python3 -c "import yaml"'),
    ],
    ['git bookkeeping', between('git add -A && git stash')],
    ['a command that failed too', between('uv sync', 'error: no lock file', 1)],
    ['a command that was cut', between(`uv add ${'package '.repeat(80)}`)],
    ['a command with a variable', between('pip install $WANTED')],
    ['a command with a secret', between(`pip install --index-url https://me:${'x7Kq2'.repeat(4)}@a.b yaml`)],
    [
      'an install that shares the credit with an edit',
      (built) => built.bash('pytest', NO_YAML, 1).bash('uv sync').edit('a.py').bash('pytest', PASSED),
    ],
    [
      'a force push',
      (built) => built.bash('git push', '! [rejected] a -> a (non-fast-forward)', 1).bash('git push -f'),
    ],
    [
      'a skipped hook',
      (built) =>
        built.bash('git commit -am Tax', 'error: the hook said no', 1).bash('git commit -am Tax --no-verify'),
    ],
    [
      'a failing test',
      (built) =>
        built.bash('pytest', 'FAILED t.py::test_tax\n1 failed', 1).edit('a.py').bash('pytest', PASSED),
    ],
    [
      'two errors that name no rule',
      (built) =>
        built.bash('npx tsc', 'a.ts(1,1): error TS2304: Cannot find name', 1).edit('a.ts').bash('npx tsc'),
    ],
    [
      'a checker that never passes',
      (built) => built.bash('npx tsc', 'a.ts(1,1): error TS2304: Cannot find name', 1),
    ],
  ])('is not made of %s', async (_, work) => {
    expect(new Set(await linesFor(work))).toEqual(new Set([null]))
  })

  it('is one for all the errors of a checker, and keeps their constants', async () => {
    const lines = await linesFor((built, n) =>
      built
        .bash('npm run lint', `a${n}.md:3:1: Exceeds the maximum sentence length of 100`, 1)
        .bash('npm run lint', 'c.md:1:1: Formatter would have printed the following content', 1)
        .bash('npm run lint', 'd.md:1:1: No files were processed in the specified paths', 1)
        .bash('npm run lint', `b.md:9:1: Another rule, ${n ? 'this' : 'that'} one`, 1)
        .edit('a.md')
        .bash('npm run lint 2>&1'),
    )
    expect(lines).toEqual([
      '- Run `npm run lint` before you commit, and fix what it reports. Write code that avoids what it has rejected before: `Exceeds the maximum sentence length of 100`; `Another rule, this one`; `Another rule, that one`.',
    ])
  })

  it('names a lint of Clippy, whose errors look like any other', async () => {
    const output = 'error: this `if` statement can be collapsed\n  --> src/tax.rs:9:5'
    const lines = await linesFor((built) =>
      built.bash('cargo clippy', output, 101).edit('src/tax.rs').bash('cargo clippy'),
    )
    expect(lines).toEqual([expect.stringContaining('this `if` statement can be collapsed')])
  })

  const mended = (built: SessionBuilder, command: string, error: string, file = 'src/a.ts') =>
    built.bash(command, error, 1).edit(file).bash(command)
  const UNUSED = "src/a.ts(1,1): error TS6133: 'tax' is declared but its value is never read."

  it.each([
    [1, null],
    [4, expect.stringContaining('`npx tsc` before you commit')],
  ])('only names a checker after many errors: %i in each session', async (times, line) => {
    const lines = await linesFor((built) => {
      for (let n = 0; n < times; n++)
        mended(built, 'npx tsc', 'src/a.ts(1,1): error TS2741: Property is missing')
      return built
    })
    expect(lines).toEqual([line])
  })

  it('is one for a checker under two names', async () => {
    const lines = await linesFor((built) => {
      mended(built, 'npx tsc', UNUSED)
      mended(built, 'npm run typecheck', "src/a.ts(1,1): error TS2532: Object is possibly 'undefined'.")
      return mended(built, 'npm run lint', 'src/a.ts:1:1: error Unexpected empty class')
    })
    expect(lines).toHaveLength(3)
    expect(lines.filter(Boolean)).toHaveLength(2)
    expect(lines).toContainEqual(expect.stringContaining('npm run lint'))
  })

  it.each([
    ['web/src/a.ts', true],
    ['api/a.ts', false],
  ])('names a folder that one session showed, if the fix in %s agrees: %s', async (file, named) => {
    const [line] = await linesFor((built, n) =>
      mended(built.bash(n ? 'ls' : 'cd /home/dev/shop/web'), 'npx tsc', UNUSED, file),
    )
    expect(line!.includes('in `web/`')).toBe(named)
  })
})

describe('groups of failures', () => {
  const failing = (built: SessionBuilder, error = NO_YAML) =>
    built.prompt('Add the tax').bash('pytest', error, 1)

  it('keep projects apart', async () => {
    const [shop, blog] = ['/srv/shop', '/srv/blog'].map((cwd, at) =>
      [0, 1].map((n) => failing(day(2 * at + n, { cwd }))),
    )
    const { groups } = failureGroups(
      ...(await history(...shop!, ...blog!, failing(day(5, { cwd: '/srv/wiki' })))),
    )
    expect(groups.map(({ projectName, times }) => [projectName, times]).sort()).toEqual([
      ['blog', 2],
      ['shop', 2],
    ])
  })

  it('leave out refusals', async () => {
    const ask: Work = (built) =>
      built.tool('AskUserQuestion', {}, 'Answer questions?', { isError: true }).refuse('rm a')
    expect(await linesFor(ask)).toEqual([])
  })

  it('come costliest first and slips last, with their period and what was cut', async () => {
    const [scope, all] = await history(
      ...twice((built) =>
        between('uv sync')(
          built.bash('make', 'fatal: no tax table', 1).bash('make', 'fatal: no tax table', 1).grow(300_000),
          0,
        )
          .grow(300_000)
          .tool('Edit', { file_path: '/a.ts' }, 'File has not been read yet.', { isError: true }),
      ),
    )
    expect(failureGroups(scope, all).groups.map(({ heading }) => heading)).toEqual([
      NO_YAML,
      'fatal: no tax table',
      'File has not been read yet.',
    ])
    expect(failureGroups(scope, all, 1)).toMatchObject({
      more: 2,
      period: { since: '2026-11-10', until: '2026-11-11' },
    })
    expect(failureDetail(scope, NO_YAML, all)).toMatchObject({ cameBack: true, fix: { command: 'uv sync' } })
  })
})
