import { describe, expect, it } from 'vitest'
import { findLoops } from '../../src/main/advice/live/loops.ts'
import { Thread } from '../../src/main/analysis/timeline/thread.ts'
import { joinPages } from '../../src/main/analysis/timeline/timeline.ts'
import { followThread } from '../../src/main/hosts/claude-hooks/checkpoint.ts'
import { parseInput } from '../../src/main/hosts/claude-hooks/input.ts'
import { SessionFiles } from '../../src/main/hosts/claude-hooks/session-files.ts'
import { findingKey } from '../../src/shared/findings.ts'
import { GrowingTranscript, statusInput } from '../support/claude-hooks.ts'
import { loopsIn, otherWork, sameError, start, tried, typeError } from '../support/failure-loops.ts'
import { scratchHome } from '../support/history.ts'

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
