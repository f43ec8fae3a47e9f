import { createHash } from 'node:crypto'
import { zstdDecompressSync } from 'node:zlib'
import { expect, test } from 'vitest'
import prices from '../../resources/models.json' with { type: 'json' }
import { DERIVED_TABLES, DERIVED_VERSION, WEIGHTS_HASH } from '../../src/main/store/derived/schema.ts'
import { failAgain, finishedTask, GREEN, NEW_TASK } from '../support/claude-hooks.ts'
import { scratchHome, synced } from '../support/history.ts'
import { session } from '../support/timeline.ts'
import { forkOf, workday } from '../support/workday.ts'

/**
 * What each version derives from the sessions below. If this test fails, users' stored results are out of date:
 * raise `DERIVED_VERSION`, and add a line here.
 */
const DIGESTS = {
  2: 'f2b2175be784150f',
  3: 'c0ac05041c620807',
  4: '8e601636c439f0f9',
}

function sessions() {
  const day = workday('digest', {}, 2)
  const long = finishedTask(session({ name: 'long' })).prompt(`${NEW_TASK} Never push to main.`)
  for (let n = 0; n < 60; n++) long.read(`src/part${n % 25}.ts`, n === 5 ? 20_000 : 4000)
  long
    .edit('src/theme.ts')
    .reply('Added.')
    .pause(90)
    .prompt("It doesn't work")
    .edit('src/theme.ts')
    .reply('Fixed.')
  failAgain(long.prompt('여전히 안 돼요'), 5).bash('npm test', GREEN).commit('Add the toggle').reply('Done.')
  long.compact('auto').prompt('Write the docs').refuse('git push', 'Not yet').reply('Written.')
  return [day, forkOf(day, 'fork', 'named'), long]
}

const ZSTD_MAGIC = 0xfd2fb528
/** Another zstd release may pack the same bytes differently. */
const unpacked = (value) =>
  Buffer.isBuffer(value) && value.length > 4 && value.readUInt32LE() === ZSTD_MAGIC
    ? zstdDecompressSync(value).toString()
    : value

test('derived results change only together with the derived version', async () => {
  const home = scratchHome()
  const hash = createHash('sha256').update(JSON.stringify([DERIVED_TABLES, prices, WEIGHTS_HASH]))
  // Files are imported newest first, so one at a time gives them the same numbers in every run.
  let scope
  for (const built of sessions()) {
    built.writeTo(home.claudeDir)
    scope = await synced(home)
  }
  for (const [table, sql] of Object.entries(DERIVED_TABLES)) {
    if (sql.includes('VIRTUAL')) continue
    const rows = scope.store.tuples(`SELECT * FROM ${table}`).map((row) => JSON.stringify(row.map(unpacked)))
    hash.update(rows.sort().join())
  }
  expect(hash.digest('hex').slice(0, 16), 'Raise DERIVED_VERSION').toBe(DIGESTS[DERIVED_VERSION])
})
