import { describe, expect, it } from 'vitest'
import type { SessionBuilder } from '../../src/main/demo/session-builder.ts'
import { failureDetail } from '../../src/main/queries/failures.ts'
import { failureGroups } from '../../src/main/queries/failure-groups.ts'
import { day, history } from '../support/days.ts'
import { inFolder, linesFor, twice, type Work } from '../support/lines.ts'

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
      'a set-up step of a launched tool',
      between('pnpm prisma generate'),
      'When you change a source of generated code, run `pnpm prisma generate` before',
    ],
    [
      'a launcher',
      (built, n) =>
        built.bash(`pytest test_${n}.py`, NO_YAML, 1).bash(`uv run pytest test_${n}.py | tail`, PASSED),
      'Use `uv run pytest` instead of `pytest`, which fails here with',
    ],
    [
      'a program that its wrapper does not know, for all its commands',
      (built) =>
        built.bash('rtk bun run test', "error: unrecognized subcommand 'bun'", 2).bash('bun run test'),
      'Use `bun` instead of `rtk bun`,',
    ],
    [
      'another program',
      (built, n) =>
        built.bash(`python ${n}.py`, 'zsh: command not found: python', 127).bash(`python3 ${n}.py`),
      'Use `python3` instead of `python`',
    ],
    [
      'the project’s Python, when the system’s lacks the packages too',
      (built) =>
        built.bash('python -m pytest', 'zsh: command not found: python', 127).bash('uv run pytest', PASSED),
      'Use `uv run python` instead of `python`',
    ],
    ...[
      ['gh api repos/a/b/pulls/7/comments/99', 'gh: Not Found (HTTP 404)', 'pulls/comments/<id>'],
      [
        'gh pr merge 7 --delete-branch',
        "fatal: 'main' is already used by worktree at '/srv/a'",
        'without `--delete-branch`',
      ],
      ['pytest -p no:cov', 'ERROR: usage: pytest [options]', '`--no-cov`'],
      [
        'for n in 1 2 3; do curl localhost; sleep 60; done',
        'Command timed out after 2m',
        'in the background',
      ],
      [
        'git commit -am Tax',
        'black..........Failed',
        'After you edit, run `black` on the files that you changed',
      ],
    ].map(([command, error, line]): [string, Work, string] => [
      `what \`${command}\` needs`,
      (built) => built.bash(command!, error, 1),
      line!,
    ]),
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
      'The shell is zsh, which stops',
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
      'fish, whose command substitution zsh takes for a pattern',
      (built) => built.bash('set ID (gh api user)', 'zsh: no matches found: (gh api user)', 1),
      'does not run fish',
    ],
    [
      'the Python that has a module',
      (built) =>
        built.bash('python3 -c "import yaml"', NO_YAML, 1).bash('uv run python -c "import yaml; print(1)"'),
      'Use `uv run python` instead of `python3`',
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
    [
      'a program that another machine lacks',
      (built) => built.bash('ssh box psql -l', 'bash: psql: command not found', 127),
    ],
    [
      'an ignored file that was then added by force',
      (built) =>
        built
          .bash(
            'git add dist/a.js',
            'The following paths are ignored by one of your .gitignore files:\ndist',
            1,
          )
          .bash('git add -f dist/a.js'),
    ],
    [
      'another subcommand that happened to work',
      (built) =>
        built
          .bash('git branch -d tax', "error: the branch 'tax' is not fully merged", 1)
          .bash('git fetch origin'),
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
  ])('is not made of %s', async (_, work) => {
    expect(new Set(await linesFor(work))).toEqual(new Set([null]))
  })

  it('names the habit behind a path that was not found', async () => {
    const work: Work = (built) =>
      inFolder(built.bash('cd web'), 'web', (there) =>
        there.bash('git add web/a.ts', "fatal: pathspec 'web/a.ts' did not match any files", 128),
      )
    const { groups } = failureGroups(...(await history(...twice(work))))
    expect(groups).toMatchObject([{ routine: false }])
    expect(await linesFor(work)).toEqual([expect.stringContaining('The shell stays in the folder')])
  })

  it('names the target of a symbolic link', async () => {
    const link = '/home/dev/shop/CLAUDE.md'
    const refusal = `Refusing to write through symlink: ${link}. Resolve it first.`
    const work: Work = (built) =>
      built
        .tool('Edit', { file_path: link, old_string: 'a', new_string: 'b' }, refusal, { isError: true })
        .edit('AGENTS.md', 'a', 'b')
    expect(await linesFor(work)).toEqual([
      '- `CLAUDE.md` is a symbolic link to `AGENTS.md`. Read and edit `AGENTS.md` instead.',
    ])
  })

  it('is given once, however many errors teach it', async () => {
    const lines = await linesFor((built) =>
      ['x509: certificate is unknown', 'Operation not permitted'].reduce(
        (on, error) =>
          on
            .bash('gh run list', `error: ${error}`, 1)
            .tool('Bash', { command: 'gh run list', dangerouslyDisableSandbox: true }, 'ok'),
        built,
      ),
    )
    expect(lines).toEqual([expect.stringContaining('sandbox'), null])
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
