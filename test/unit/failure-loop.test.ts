import { describe, expect, it } from 'vitest'
import type { SessionBuilder } from '../../src/main/demo/session-builder.ts'
import { failureLoop } from '../../src/main/detectors/failure-loop/failure-loop.ts'
import { findLoops } from '../../src/main/advice/live/loops.ts'
import { Thread } from '../../src/main/analysis/timeline/thread.ts'
import { joinPages } from '../../src/main/analysis/timeline/timeline.ts'
import { followThread } from '../../src/main/hosts/claude-hooks/checkpoint.ts'
import { parseInput } from '../../src/main/hosts/claude-hooks/input.ts'
import { SessionFiles } from '../../src/main/hosts/claude-hooks/session-files.ts'
import { findingKey, type Finding } from '../../src/shared/findings.ts'
import { GrowingTranscript, statusInput } from '../support/claude-hooks.ts'
import { scratchHome } from '../support/history.ts'
import { session, timelineOf } from '../support/timeline.ts'

const loopsIn = (built: SessionBuilder) => failureLoop.detect(timelineOf(built)) as Finding<'failure-loop'>[]
const start = () => session().prompt('Make the build pass').read('src/cart.ts')
const typeError = (line: number, name = 'qty') =>
  `src/cart.ts(${line},5): error TS2339: Property '${name}' does not exist.`

/** Runs the command once for each output, with an edit before all but the first. */
function tried(outputs: string[], command = 'npx tsc', built = start()) {
  outputs.forEach((output, at) =>
    (at ? built.edit('src/cart.ts') : built).bash(command, output, command.includes('|') ? 0 : 1),
  )
  return built
}
const sameError = (times: number) => Array.from({ length: times }, (_, at) => typeError(10 + at))
function otherWork(built: SessionBuilder, calls: number) {
  for (let call = 0; call < calls; call++) built.read(`src/part${call}.ts`, 20)
  return built
}

describe('a failure loop', () => {
  it('is one error surviving two fixes, though its line moves', () => {
    const built = tried(sameError(3))
    const [loop, ...others] = loopsIn(built)
    expect(others).toEqual([])
    expect(loop).toMatchObject({
      outcome: 'open',
      move: { kind: 'clear' },
      facts: { times: 3, command: 'npx tsc', line: typeError(10) },
    })
    expect(loop!.records.at(-1)).toBe(built.last)
    expect(loop!.waste).toEqual([{ kind: 'calls', from: loop!.call, until: loop!.lastCall }])
  })

  it('is seen behind a pipe', () => {
    expect(loopsIn(tried(sameError(3), 'npx tsc 2>&1 | tail -5'))).toHaveLength(1)
  })

  it('is seen in a commit hook, among errors that come and go', () => {
    const outputs = ['a', 'b', 'c'].map((name) => `${typeError(1, name)}\n${typeError(9)}`)
    expect(loopsIn(tried(outputs, 'git commit -am "Add totals"'))).toHaveLength(1)
  })

  it.each([
    ['Korean', (got: number) => `FAIL 장바구니 합계: 기대값 13, 실제값 ${got}`],
    ['Japanese', (got: number) => `エラー: 合計が一致しません (${got})`],
  ])('is seen in %s output', (_, output) => {
    expect(loopsIn(tried([8, 9, 10].map(output), 'node cart.js'))).toHaveLength(1)
  })

  it('is followed through a run whose reason was cut off', () => {
    const named = '--- FAIL: TestTotal (0.01s)\nFAIL'
    expect(loopsIn(tried([named, 'FAIL', named], 'go test ./... | tail -3'))).toHaveLength(1)
  })

  it.each([
    ['latexmk paper.tex', '! Undefined control sequence.\nl.12 \\totl'],
    ['kubectl apply -f web.yaml', 'Error from server (BadRequest): unknown field "spec.replica"'],
    ['./smoke.sh', '[주문] 실패: 주문 합계가 맞지 않습니다\n정리 완료'],
    ['node sync.js', '同步失败：订单编号重复\n耗时 2 秒'],
    ['python load.py', 'Traceback (most recent call last):\nshop.models.Order.DoesNotExist: no such order'],
    ['dotnet build', "C:\\My Shop\\Cart.cs(4,9): error CS0103: 'qty' 이름이 없습니다.\n    오류 1개"],
    ['npx playwright test', '  1 failed\n    [webkit] › cart.spec.ts:9:3 › shows the total\n  4 passed (3s)'],
    ['pytest -q', 'ERROR tests/test_cart.py::test_total\n4 passed, 1 error in 0.20s'],
    ['conda run -n shop mypy .', 'cart.py:4: error: Name "qty" is not defined\nFound 1 error in 1 file'],
    ['curl -s localhost:3000/cart', '{"message":"Internal server error"}'],
    ['shopc cart.shop', 'reading cart.shop\nshopc: linking of cart failed'],
  ])('is seen when a pipe hides the status of %s', (command, output) => {
    expect(loopsIn(tried([output, output, output], `${command} 2>&1 | tail -20`))).toHaveLength(1)
  })

  it.each<[string, (built: SessionBuilder) => void]>([
    ['a script', (built) => built.bash("python3 - <<'PY'\nPath('src/cart.ts').write_text(fixed)\nPY")],
    ['an MCP tool', (built) => built.tool('mcp__editor__replace_symbol', { name: 'total' }, 'OK')],
  ])('counts an edit by %s as an attempt', (_, edit) => {
    const built = start()
    for (const output of sameError(3)) edit(built.bash('npx tsc', output, 1))
    expect(loopsIn(built)).toHaveLength(1)
  })

  it('is one guessed address after another', () => {
    const built = start()
    for (const page of ['tax', 'taxes', 'vat'])
      built.tool('WebFetch', { url: `https://shop.example/${page}` }, 'Request failed with status code 404', {
        isError: true,
      })
    expect(loopsIn(built)).toHaveLength(1)
  })

  it('is a script that is rewritten and fails again', () => {
    const built = start()
      .bash('python - <<PY\nprint(qty)\nPY', "NameError: name 'qty' is not defined", 1)
      .bash('python - <<PY\nprint(qty + 1)\nPY', "NameError: name 'qty' is not defined", 1)
      .bash('python - <<PY\nprint(row[key])\nPY', "KeyError: 'qty'", 1)
    expect(loopsIn(built)).toHaveLength(1)
  })

  it('counts a reworded command as an attempt', () => {
    const built = start()
    for (const flags of ['', '--force', '--legacy-peer-deps'])
      built.bash(`npm install ${flags}`, 'npm error ERESOLVE unable to resolve', 1)
    expect(loopsIn(built)).toMatchObject([{ facts: { times: 3 } }])
  })

  it('is one error that outlasts a fix which cured the others', () => {
    const outputs = [`${typeError(1, 'a')}\n${typeError(9)}`, typeError(9), typeError(9)]
    expect(loopsIn(tried(outputs))).toMatchObject([{ facts: { times: 3 } }])
  })

  it('is a command that is simply tried again', () => {
    const built = start()
    for (let time = 0; time < 3; time++)
      built.bash('git commit -m Totals', 'fatal: failed to write commit object', 128)
    expect(loopsIn(built)).toHaveLength(1)
  })

  it('is one aim that fails under other commands, in other words', () => {
    const built = start()
      .bash('psql -d shop', 'bash: psql: command not found', 127)
      .bash('docker exec db psql -d shop', 'Cannot connect to the Docker daemon', 1)
      .bash('node query.js', 'Error: connect ECONNREFUSED 127.0.0.1:5432', 1)
    expect(loopsIn(built)).toMatchObject([{ facts: { times: 3 } }])
  })

  it.each([
    ['tail -20 /tmp/server.log', 'Error: the tax table is empty'],
    [
      'gh run view --log-failed | tail',
      'test\tRun tests\t2026-01-02T03:04:05.678Z --- FAIL: TestTotal (0.01s)',
    ],
  ])('is seen in a log: %s', (command, output) => {
    const built = start()
    for (let time = 0; time < 3; time++) built.bash(command, output).edit('src/cart.ts')
    expect(loopsIn(built)).toHaveLength(1)
  })

  it('is one error that is worded differently after each fix', () => {
    const outputs = [18, 18, 19].map(
      (line, at) => `a.ts(${line},7): error TS2322: Type 'T${at}' is not assignable to type 'Path'.`,
    )
    expect(loopsIn(tried(outputs))).toHaveLength(1)
  })

  it.each([
    [
      'a query',
      ['.a[].title', '.b[].title', '.c[].title'].map((path) => `jq '${path}' audit.json`),
      'jq: error: Cannot index string',
    ],
    [
      'a check that cannot start',
      ['15', '16', '14'].map((phone) => `xcodebuild test -destination iPhone${phone}`),
      'xcodebuild: error: Unable to find a device',
    ],
  ])('is %s that is reworded in vain', (_, commands, output) => {
    const built = start()
    for (const command of commands) built.bash(command, output, 5)
    expect(loopsIn(built)).toHaveLength(1)
  })

  it('counts a cleared cache as a try', () => {
    const afresh = tried(sameError(2), 'npx jest')
      .bash('npx jest --clearCache')
      .bash('npx jest', typeError(9), 1)
    const clean = tried(sameError(2), './gradlew build').bash('./gradlew clean build', typeError(9), 1)
    expect([afresh, clean].map((built) => loopsIn(built).length)).toEqual([1, 1])
  })

  it('keeps its first record as it grows', () => {
    const firsts = [3, 4, 7].map((times) => loopsIn(tried(sameError(times)))[0]!.records[0])
    expect(new Set(firsts).size).toBe(1)
  })

  it('is recovered, with no move, when Claude soon gets past it', () => {
    const [loop] = loopsIn(tried(sameError(3)).edit('src/cart.ts').bash('npx tsc'))
    expect([loop!.outcome, loop!.move]).toEqual(['recovered', undefined])
  })

  it('calls for a clear where the user had to step in', () => {
    const built = tried(sameError(3)).reply('I could not fix it.').prompt('The field is called quantity')
    const userStepsIn = built.last
    expect(loopsIn(built.edit('src/cart.ts').bash('npx tsc'))).toMatchObject([
      { outcome: 'ended', move: { record: userStepsIn } },
    ])
  })

  it('stays open while only other checks pass', () => {
    expect(loopsIn(tried(sameError(3)).bash('npx eslint .'))).toMatchObject([{ outcome: 'open' }])
  })

  it('is no longer open once the session has moved on', () => {
    expect(loopsIn(otherWork(tried(sameError(5)), 40))).toMatchObject([{ outcome: 'ended' }])
  })
})

it.each([
  ['followed from the start', 20],
  ['met near its end', 200],
])('a long loop has the same key in the import and in the status line when it is %s', (_, every) => {
  const home = scratchHome()
  const built = start()
  const file = GrowingTranscript.of(home, built)
  let followed = new Thread()
  for (let time = 1; time <= 200; time++) {
    built.edit('src/cart.ts').bash('npx tsc', `${typeError(10)}\n${'.'.repeat(3000)}`, 1)
    if (time % every) continue
    const input = parseInput(JSON.stringify(statusInput(built.id, file.keepUp(built).path)))!
    followed = followThread(file.path, new SessionFiles(home.dataDir, input))
  }
  const [live] = findLoops(joinPages(followed.pages, followed.state.info))
  expect(followed.pages[0]!.calls[0]!.n).toBeGreaterThan(100)
  expect([findingKey(live!), live!.facts]).toEqual([findingKey(loopsIn(built)[0]!), loopsIn(built)[0]!.facts])
})

describe('no failure loop', () => {
  it('in a new error each time', () => {
    expect(loopsIn(tried(['a', 'b', 'c', 'd'].map((name) => typeError(10, name))))).toEqual([])
  })

  it('in one lint rule broken in one file after another', () => {
    const outputs = ['cart', 'tax', 'user'].map(
      (file) => `/app/${file}.ts\n  3:1  error  Missing return type  explicit-return`,
    )
    expect(loopsIn(tried(outputs, 'npx eslint .'))).toEqual([])
  })

  it.each<[string, (name: string) => string]>([
    [
      './gradlew assemble',
      (name) => `Execution failed for task ':app:bundle'.\n> The ${name} resource is missing`,
    ],
    [
      'make',
      (name) => `  "_${name}", referenced from:\nclang: error: linker command failed with exit code 1`,
    ],
    [
      'npx mocha',
      (name) => `  1 failing\n  1) Cart\n    adds ${name}:\n  AssertionError: expected 8 to equal 13`,
    ],
    [
      'javac Cart.java',
      (name) => `Cart.java:4: error: cannot find symbol\n  x();\n  ^\n  symbol: method ${name}()`,
    ],
    ['npm run build', (name) => `./src/${name}.tsx:4:7\nType error: Property 'id' does not exist.`],
    [
      'npx jest',
      (name) => `  ● Test suite failed to run\n\n    The ${name} mock is empty\nTest Suites: 1 failed`,
    ],
    ['./smoke.sh', (name) => `The ${name} page is blank\nCleaning up`],
  ])('in new errors that %s prints under one heading', (command, output) => {
    expect(loopsIn(tried(['tax', 'cart', 'user'].map(output), command))).toEqual([])
    expect(loopsIn(tried(['tax', 'tax', 'tax'].map(output), command))).toHaveLength(1)
  })

  it('in new errors that an MCP tool reports under one exit code', () => {
    const built = start()
    for (const error of ["KeyError: 'qty'", 'ValueError: no currency', 'OSError: the disk is full'])
      built.tool('mcp__box__execute', { code: 'load()' }, `Exit code: 1\n${error}`, { isError: true })
    expect(loopsIn(built)).toEqual([])
  })

  it('in one missing package after another', () => {
    const built = start()
    for (const name of ['numpy', 'pandas', 'scipy'])
      built
        .bash('python plot.py', `ModuleNotFoundError: No module named '${name}'`, 1)
        .bash(`pip install ${name}`)
    expect(loopsIn(built)).toEqual([])
  })

  it('in wrong paths under unrelated commands', () => {
    const built = start()
      .bash('./seed.sh', 'bash: ./seed.sh: No such file or directory', 127)
      .bash('tar xf logos.tar', 'tar: logos.tar: Cannot open: No such file or directory', 2)
      .bash('node old.js', "Error: ENOENT: no such file or directory, open 'rates.csv'", 1)
    expect(loopsIn(built)).toEqual([])
  })

  it.each([
    'git stash && npx tsc; git stash pop',
    'cp src/cart.ts /tmp/cart.ts && sed -i 4d src/cart.ts && npx tsc',
  ])('when one of three failures is an experiment: %s', (experiment) => {
    expect(loopsIn(tried(sameError(2)).bash(experiment, typeError(10), 1))).toEqual([])
  })

  it('in a rerun after long study and a single fix', () => {
    const built = otherWork(tried(sameError(1)), 6).bash('npx tsc', typeError(10), 1)
    expect(loopsIn(built.edit('src/cart.ts').bash('npx tsc', typeError(10), 1))).toEqual([])
  })

  it('in an old line of a log', () => {
    const built = start()
    for (let time = 0; time < 4; time++)
      built.bash('tail server.log', '10:02:04 ERROR: the tax table is empty').edit('src/cart.ts')
    expect(loopsIn(built)).toEqual([])
  })

  it('in a logged error that Claude leaves alone from turn to turn', () => {
    const built = start()
    for (const wish of ['Add a logo', 'Add a footer', 'Add a menu'])
      built.edit('src/page.ts').bash('tail server.log', 'Error: no icon cache').reply('Done.').prompt(wish)
    expect(loopsIn(built)).toEqual([])
  })

  it.each([
    ['curl -s localhost:3000/health | head', '{"status":"ok","error":{}}'],
    ['python sync.py | tail', 'Synced: 12, Failed: 0'],
    ['python audit.py | tail', '오류: 없음'],
    ['systemctl status shop | head', '● shop.service - Error reporter\n   Active: active (running)'],
  ])('in a healthy answer to %s', (command, output) => {
    expect(loopsIn(tried([output, output, output], command))).toEqual([])
  })

  it('in falling failure counts', () => {
    const outputs = [9, 5, 2, 1].map(
      (count) => `FAILED tests/test_cart.py::test_total\n${count} failed, 3 passed in 0.2s`,
    )
    expect(loopsIn(tried(outputs, 'pytest'))).toEqual([])
  })

  it('in one test failing for a new reason each time', () => {
    const causes = ["KeyError: 'qty'", "NameError: name 'tax' is not defined", 'ValueError: no currency']
    const outputs = causes.map(
      (cause) => `E   ${cause}\nFAILED tests/test_cart.py::test_total\n1 failed in 0.2s`,
    )
    expect(loopsIn(tried(outputs, 'pytest'))).toEqual([])
  })

  it('in a long list of errors that is worked through, of which the compiler prints only ten', () => {
    const from = (first: number) =>
      Array.from({ length: 10 }, (_, at) => typeError(1, `f${first + at}`)).join('\n')
    expect(loopsIn(tried([0, 2, 4, 6].map(from)))).toEqual([])
  })

  it('in falling counts whose tests a pipe cut off', () => {
    const outputs = [4, 2, 1].map((count) => `test result: FAILED. ${4 - count} passed; ${count} failed`)
    expect(loopsIn(tried(outputs, 'cargo test | tail -1'))).toEqual([])
  })

  it('in one subtest after another of a Go test', () => {
    const outputs = ['days', 'weeks', 'years'].map(
      (name) => `--- FAIL: TestSpan (0.00s)\n    --- FAIL: TestSpan/${name} (0.00s)\nFAIL`,
    )
    expect(loopsIn(tried(outputs, 'go test ./span'))).toEqual([])
  })

  it('in waiting for a device', () => {
    const built = start()
    for (const pause of [10, 15, 20, 30])
      built.bash(`sleep ${pause}; adb shell true`, 'adb: device offline', 1)
    expect(loopsIn(built)).toEqual([])
  })

  it('in reruns to see more output', () => {
    const built = start()
    for (const view of ['tail -5', 'tail -50', 'grep error', 'head -80'])
      built.bash(`npx tsc | ${view}`, typeError(10))
    expect(loopsIn(built)).toEqual([])
  })

  it('in an error that was fixed each time before it returned', () => {
    const built = start()
    for (const output of sameError(4))
      built.edit('src/cart.ts').bash('npx tsc', output, 1).edit('src/cart.ts').bash('npx tsc')
    expect(loopsIn(built)).toEqual([])
  })

  it('in searches with no match, or refusals', () => {
    expect(loopsIn(tried(['', '', '', ''], 'grep -r qty src'))).toEqual([])
    expect(loopsIn(start().refuse('rm a').edit('a').refuse('rm a').edit('a').refuse('rm a'))).toEqual([])
  })

  it('in far-apart slips', () => {
    const built = start()
    for (let slip = 0; slip < 4; slip++) {
      otherWork(built, 8).tool(
        'Edit',
        { file_path: '/app/cart.ts' },
        'String to replace not found in file.',
        { isError: true },
      )
    }
    expect(loopsIn(built)).toEqual([])
  })

  it.each(['That error is pre-existing.', 'It was already failing.', 'Cette erreur est préexistante.'])(
    'in a failure that Claude sets aside as not its own: %s',
    (remark) => {
      const built = start().bash('npx tsc', typeError(1), 1).reply(remark)
      expect(loopsIn(tried(sameError(4), 'npx tsc', built.edit('src/tax.ts')))).toEqual([])
    },
  )

  it('in a failing test that Claude commits over', () => {
    const built = start()
    for (const output of sameError(4))
      built.edit('src/tax.ts').bash('npx tsc', output, 1).commit('Add a rate')
    expect(loopsIn(built)).toEqual([])
  })

  it('in a log that is only watched, or in errors that are source code', () => {
    const [watching, reading] = [start(), start()]
    for (let time = 0; time < 4; time++) {
      watching.bash('sleep 5; tail server.log', 'Error: the tax table is empty')
      reading.edit('src/cart.ts').bash('cat src/errors.txt', 'Error: the tax table is empty')
    }
    expect([...loopsIn(watching), ...loopsIn(reading)]).toEqual([])
  })

  it('in attempts that the user rewound', () => {
    const built = session().prompt('Hello').reply('Hello.').prompt('Make the build pass')
    expect(
      loopsIn(tried(sameError(3), 'npx tsc', built).rewind().prompt('Rename the field').reply('Done.')),
    ).toEqual([])
  })
})
