import { writeFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { sliceOf } from '../../src/main/queries/slice.ts'
import { partsOf, usageBy } from '../../src/main/queries/usage.ts'
import { scratchHome } from '../support/history.ts'
import { afterSync } from '../support/results.ts'
import { scopeOf } from '../../src/main/engine/open-scope.ts'
import { session } from '../support/timeline.ts'

const NO_USAGE = {
  input_tokens: 0,
  output_tokens: 0,
  cache_read_input_tokens: 0,
  cache_creation_input_tokens: 0,
  cache_creation: {},
}
const calls = fc.array(fc.record({ minutes: fc.constantFrom(0, 0, 20, 700, 4000), isEmpty: fc.boolean() }), {
  minLength: 8,
  maxLength: 16,
})

// The table of one project is added up from quarter hours alone, and that of all projects from whole days too.
// In the same way, a range of dates is added up from quarter hours, and all of history from whole legs.
it('gives the same sums from whole days and legs as from quarter hours, as a session grows', async () => {
  await fc.assert(
    fc.asyncProperty(calls, async (steps) => {
      const built = session().prompt('Go on')
      for (const { minutes, isEmpty } of steps)
        built.pause(minutes).respond([{ type: 'text', text: 'Done.' }], { usage: isEmpty ? NO_USAGE : {} })
      const home = scratchHome()
      const path = built.writeTo(home.claudeDir)
      const lines = built.lines()
      for (let count = 2; count <= lines.length; count++) {
        writeFileSync(path, lines.slice(0, count).join(''))
        await afterSync(home, ({ store }) => {
          for (const timeZone of ['UTC', 'Asia/Kathmandu']) {
            const scope = scopeOf(store, { claudeDirs: [home.claudeDir], timeZone })
            for (const by of ['day', 'week', 'model'] as const)
              expect(usageBy(scope, by, sliceOf(scope, {}))).toEqual(
                usageBy(scope, by, sliceOf(scope, { project: built.cwd })),
              )
            const [all, bounded] = [sliceOf(scope, {}), sliceOf(scope, { since: '2000-01-01' })]
            for (const by of ['session', 'branch'] as const) {
              const slotsOf = (slice) => partsOf(scope, by, slice).rows.map((row) => row.slice(0, 4))
              expect(usageBy(scope, by, all)).toEqual(usageBy(scope, by, bounded))
              expect(slotsOf(all)).toEqual(slotsOf(bounded))
            }
          }
        })
      }
    }),
    { seed: 1, numRuns: 4 },
  )
})
