import { describe, expect, it } from 'vitest'
import type { ToolItem } from '../../src/main/analysis/timeline/timeline.ts'
import type { SessionBuilder } from '../../src/main/demo/session-builder.ts'
import { session, timelineOf } from '../support/timeline.ts'

const lastResult = (built: SessionBuilder) => (timelineOf(built).items.at(-1) as ToolItem).result!
const run = (command: string, output: string, exitCode = 0) =>
  lastResult(session().bash(command, output, exitCode))

// Command, output, the signature expected, and the runner's count where it is above one.
const TOOLCHAINS: [string, string, string, number?][] = [
  [
    'npx vitest run',
    ' FAIL  src/cart.test.ts > cart > sums\nAssertionError: expected 8 to be 13\n Tests  2 failed | 9 passed (11)',
    'FAIL <path> > cart > sums',
    2,
  ],
  [
    'yarn test',
    'FAIL src/cart.test.js\n  ● cart › sums\n\n    TypeError: items.map is not a function\nTests:       3 failed, 1 passed, 4 total',
    'TypeError: items.map is not a function',
    3,
  ],
  [
    'npm test',
    "FAIL src/cart.test.js\n  ● Test suite failed to run\n\n    Cannot find module 'zod' from 'src/cart.js'\nTest Suites: 1 failed, 1 total",
    "Cannot find module 'zod' from '<path>'",
  ],
  [
    'npx mocha',
    '  4 passing (9ms)\n  2 failing\n\n  1) cart\n       sums:\n     ReferenceError: qty is not defined',
    'ReferenceError: qty is not defined',
    2,
  ],
  ['node --test', '✖ sums the cart (1.2ms)\nℹ pass 3\nℹ fail 2', 'FAIL sums the cart', 2],
  [
    'npx tsc --noEmit',
    "src/cart.ts(12,5): error TS2339: Property 'qty' does not exist on type 'Item'.",
    "error TS2339: Property 'qty' does not exist on type 'Item'.",
  ],
  [
    'pnpm --filter web lint',
    "/app/src/cart.ts\n  12:5  error  'total' is never used  no-unused-vars\n\n✖ 4 problems (4 errors, 0 warnings)",
    "error 'total' is never used no-unused-vars",
    4,
  ],
  [
    'npm run build',
    "Failed to compile.\n\n./app/page.tsx:4:7\nType error: Cannot find name 'Cart'.",
    "Type error: Cannot find name 'Cart'.",
  ],
  [
    'uv run pytest -q',
    "E   KeyError: 'qty'\nFAILED tests/test_cart.py::test_total - KeyError: 'qty'\n2 failed, 5 passed in 0.31s",
    "KeyError: 'qty'",
    2,
  ],
  [
    'python -m unittest',
    'FAIL: test_total (tests.CartTest)\nAssertionError: 8 != 13\nFAILED (failures=2)',
    'FAIL test_total (tests.CartTest)',
    2,
  ],
  [
    'mypy .',
    'shop/cart.py:9: error: Missing return statement  [return]\nFound 2 errors in 1 file',
    'error: Missing return statement [return]',
    2,
  ],
  [
    'ruff check .',
    'F401 [*] `os` imported but unused\n --> shop/cart.py:1:8\nFound 1 error.',
    'F401 [*] `os` imported but unused',
  ],
  [
    'flake8',
    'shop/cart.py:3:80: E501 line too long (91 > 79 characters)',
    'E501 line too long (N > N characters)',
  ],
  [
    'go test ./...',
    '--- FAIL: TestTotal (0.00s)\n    cart_test.go:14: got 8, want 13\nFAIL\nFAIL\tshop/cart\t0.01s',
    'FAIL TestTotal',
  ],
  ['go build ./...', '# shop/cart\ncart/total.go:7:2: undefined: qty', 'undefined: qty'],
  [
    'cargo build',
    'error[E0308]: mismatched types\n --> src/main.rs:4:5\nerror: could not compile `shop` due to 3 previous errors',
    'error[E0308]: mismatched types',
    3,
  ],
  [
    'cargo test',
    'test cart::sums ... FAILED\ntest result: FAILED. 4 passed; 2 failed; 0 ignored',
    'FAIL cart::sums',
    2,
  ],
  [
    './gradlew test',
    'CartTest > sums() FAILED\n5 tests completed, 2 failed\nBUILD FAILED in 3s',
    'FAIL CartTest > sums()',
    2,
  ],
  [
    'mvn -q compile',
    '[ERROR] /app/src/Cart.java:[12,9] cannot find symbol\n[INFO] BUILD FAILURE',
    'cannot find symbol',
  ],
  [
    'dotnet build',
    "Cart.cs(8,13): error CS0103: The name 'qty' does not exist\n    2 Error(s)",
    "error CS0103: The name 'qty' does not exist",
    2,
  ],
  [
    'dotnet test',
    '  Failed Shop.CartTests.Sums [12 ms]\nFailed!  - Failed:     2, Passed:     7',
    'FAIL Shop.CartTests.Sums',
    2,
  ],
  [
    'bundle exec rspec',
    '9 examples, 2 failures\n\nrspec ./spec/cart_spec.rb:4 # Cart sums',
    'FAIL # Cart sums',
    2,
  ],
  [
    'mix test',
    '  1) test sums the cart (Shop.CartTest)\n12 tests, 2 failures',
    'FAIL test sums the cart (Shop.CartTest)',
    2,
  ],
  [
    'vendor/bin/phpunit',
    '1) CartTest::testSums\nFAILURES!\nTests: 5, Assertions: 9, Failures: 2.',
    'FAIL CartTest::testSums',
    2,
  ],
  [
    'swift build',
    "/app/Sources/Cart.swift:3:9: error: cannot find 'qty' in scope",
    "error: cannot find 'qty' in scope",
  ],
  [
    'make',
    "cart.c:4:3: warning: unused variable\ncart.c:9:5: error: 'qty' undeclared\nmake: *** [cart.o] Error 1",
    "error: 'qty' undeclared",
  ],
  [
    'docker compose exec web pytest',
    "E   ModuleNotFoundError: No module named 'redis'\nERROR tests/test_cart.py\n1 error in 0.2s",
    "ModuleNotFoundError: No module named 'redis'",
  ],
  [
    'docker build .',
    '#8 0.41 sh: 1: vite: not found\nERROR: failed to solve: exit code: 127',
    'command not found: vite',
  ],
]

describe.each(TOOLCHAINS)('%s', (command, output, signature, count) => {
  it('is read the same whether or not a pipe hides its status', () => {
    for (const result of [run(command, output, 1), run(`${command} 2>&1 | tail -30`, output)]) {
      expect([result.check, result.failure?.signature, result.failure?.count]).toEqual([
        'failed',
        signature,
        count,
      ])
    }
  })
})

describe('signatures', () => {
  it.each([
    [
      "\x1b[31mError: ENOSPC: write '/home/a/shop/out/1.js'\x1b[0m",
      "Error: ENOSPC: write 'C:\\work\\blog\\dist\\main.js'",
    ],
    ['2026-12-01T09:00:01Z ERROR lock held by 4412', '2026-12-09T17:30:44Z ERROR lock held by 98'],
    ['fatal: bad object 3fa9c01d', 'fatal: bad object 77be102aa'],
    ['(eval):1: command not found: pnpm', '/bin/bash: line 3: pnpm: command not found'],
    [
      'fatal: The current branch cart has no upstream branch.',
      'fatal: The current branch fix/tax has no upstream branch.',
    ],
  ])('are equal for %j and %j', (one, other) => {
    const [first, second] = [one, other].map((output) => run('./deploy', output, 1).failure!)
    expect(first!.signature).toBe(second!.signature)
    expect(first!.minor).toBeUndefined()
  })

  it.each([
    ["ModuleNotFoundError: No module named 'redis'", "ModuleNotFoundError: No module named 'yaml'"],
    ['Error: request failed with status 401', 'Error: request failed with status 503'],
    ["Error: Cannot find module '@shop/cart'", "Error: Cannot find module '@shop/tax'"],
  ])('differ for %j and %j', (one, other) => {
    expect(run('./deploy', one, 1).failure!.signature).not.toBe(run('./deploy', other, 1).failure!.signature)
  })

  it('name the command when the output says nothing', () => {
    expect(run('cd api && npm run migrate:up', '', 1).failure).toMatchObject({
      signature: 'npm migrate:up failed',
      minor: 'vague',
    })
  })

  it('come from the hook that stopped a commit', () => {
    const result = run(
      'git commit -m "Fix: error in totals"',
      "cart.ts:3:1: 'x' is never used\nhusky - pre-commit script failed (code 1)",
      1,
    )
    expect(result.failure?.signature).toBe("'x' is never used")
    expect(result.committed).toBeUndefined()
  })
})

describe('no failure', () => {
  it.each([
    ['cat ci.log | tail', 'Tests  3 failed | 9 passed\nTypeError: x is undefined', 0],
    ['grep -rn "Error" src', 'src/a.ts:3:1: error: boom', 0],
    ['git log --oneline | head', 'fatal: was a commit subject', 0],
    ['gh run view 12 --log-failed | tail', 'Error: expected 3\n2 failed', 0],
    ['docker logs api 2>&1 | tail', 'TypeError: x is undefined', 0],
    ['cd src && rg discount', '', 1],
    ['git diff --exit-code', '-a\n+b', 1],
    ['npm test 2>&1 | grep FAIL', '', 1],
    ['gh pr checks 12', 'e2e\tfail\t3m', 1],
    ['sleep 3 && curl localhost:3000', 'curl: (7) Failed to connect', 7],
    ['npm test | tail', 'TypeError: logged by a passing test\n Tests  9 passed (9)', 0],
    ['npx eslint . | tail', '  3:1  warning  no-console\n✖ 1 problem (0 errors, 1 warning)', 0],
  ])('in %s', (command, output, exitCode) => {
    expect(run(command, output, exitCode).failure).toBeUndefined()
  })

  it('in a refusal or a poll', () => {
    expect(lastResult(session().refuse('npm test')).failure).toBeUndefined()
    expect(lastResult(session().tool('BashOutput', {}, 'Tests  3 failed')).failure).toBeUndefined()
  })
})

describe('checks and commits', () => {
  it.each([
    ['npm test', 'Tests  9 passed', 0, 'passed'],
    ['npx tsc --noEmit | tail', '', 0, 'passed'],
    ['npm test && echo done', 'something broke', 1, 'failed'],
    ['npm test | grep cart', '', 0, undefined],
    ['npm test', 'Command running in background with ID: b1', 0, undefined],
    ['git commit -m "npm test"', '', 0, undefined],
  ])('%s printing %j', (command, output, exitCode, check) => {
    expect(run(command, output, exitCode).check).toBe(check)
  })

  it.each([
    ['git commit -qam fix', '', 0, true],
    ['git commit -am fix && git push', '[main 3fa9c01] fix\nfatal: no route', 128, true],
    [
      `git add ${'src/cart.ts '.repeat(40)}&& git commit -m "${'why '.repeat(60)}"`,
      '[main 3fa9c01] why',
      0,
      true,
    ],
    ['git commit -am fix | tail', 'nothing to commit, working tree clean', 0, undefined],
    ['echo "git commit"', 'git commit', 0, undefined],
    ['git commit -qm Tax 2>&1 | tail -3', 'black..........Failed', 0, undefined],
  ])('commit case %#', (command, output, exitCode, committed) => {
    expect(run(command, output, exitCode).committed).toBe(committed)
  })
})

it('quotes the total that failed, when a later command of the chain passes', () => {
  const { failure } = run(
    'ruff check . | tail -1; mypy . | tail -1',
    'Found 2 errors.\nSuccess: no issues found',
  )
  expect(failure?.line).toBe('Found 2 errors.')
})

it.each(['a', ' ', '1', '/a', 'a.', 'A', '"', '\x1b[', '\n', 'error: a\n', '1 a, ', '='])(
  'finds the last error after 5 MB of %j, and keeps little',
  (unit) => {
    const flood = unit.repeat(5_000_000 / unit.length)
    const { failure } = run(
      `npm test ${flood.slice(0, 9000)}`,
      `Error: ${flood}\nRangeError: too deep ${flood.slice(0, 9000)}`,
      1,
    )
    expect(failure?.signature).toMatch(/^RangeError: too deep/)
    expect(JSON.stringify(failure).length).toBeLessThan(2400)
  },
)
