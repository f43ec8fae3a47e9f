import { describe, expect, it } from 'vitest'
import { loopsIn, otherWork, sameError, start, tried, typeError } from '../support/failure-loops.ts'
import { session } from '../support/timeline.ts'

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
