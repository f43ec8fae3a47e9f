import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { forget } from '../../src/main/engine/forget/forget.ts'
import { bundleUp, type SmallFile } from '../../src/main/engine/import/small-files.ts'
import type { Scope } from '../../src/main/queries/scope.ts'
import { allFiles, ArchiveReader } from '../../src/main/store/archive/archive.ts'
import { unpackBundle } from '../../src/main/store/archive/bundles.ts'
import { checkDatabase } from '../../src/main/store/recovery/check.ts'
import { filesHolding } from '../support/data-folder.ts'
import { scratchHome } from '../support/history.ts'
import { afterSync } from '../support/results.ts'
import { session } from '../support/timeline.ts'

const small = (name: string) => session({ name }).prompt(`Only ${name} says this`).reply('Noted.')
const bundles = ({ store }: Scope) =>
  store.column<Buffer>(`SELECT data FROM archive WHERE codec = 'bundle'`).map(unpackBundle)
const sizes = (scope: Scope) => bundles(scope).map(({ size }) => size)

test('a file leaves its bundle when it grows or is forgotten, and the others stay whole', async () => {
  const [grown, erased, last] = [small('grown'), small('erased'), small('last')]
  const home = scratchHome(grown, erased, last)
  const expectWhole = (scope: Scope) => {
    for (const { id, size, path } of allFiles(scope.store))
      expect(new ArchiveReader(scope.store).slice(id, 0, size)).toEqual(
        readFileSync(join(home.claudeDir, 'projects', path)),
      )
    expect(checkDatabase(scope.store).ok).toBe(true)
    return sizes(scope)
  }
  expect(await afterSync(home, expectWhole)).toEqual([3])

  grown.prompt('More').writeTo(home.claudeDir)
  expect(await afterSync(home, expectWhole)).toEqual([2])

  for (const { id } of [erased, grown]) await afterSync(home, ({ store }) => forget(store, { id }))
  expect(await afterSync(home, expectWhole)).toEqual([1])
  const holding = (name: string) => filesHolding(home.dataDir, `Only ${name} says`)
  expect([holding('grown'), holding('erased'), holding('last')]).toEqual([[], [], ['tidemark.db']])

  await afterSync(home, ({ store }) => forget(store, { id: last.id }))
  expect(await afterSync(home, expectWhole)).toEqual([])
})

test('a file that was read but then not saved is left out of its bundle', async () => {
  const files: SmallFile[] = ['first', 'refused', 'third'].map((text) => ({ bytes: Buffer.from(text) }))
  const [bundle] = await afterSync(scratchHome(small('other')), (scope) => {
    const save = bundleUp(scope.store, files)
    files[0]!.file = 101
    files[2]!.file = 102
    save()
    return bundles(scope).slice(1)
  })
  expect([...bundle!].map(String)).toEqual(['101,first', '102,third'])
})

test('a chunk that names the wrong bundle is damage, even if its neighbour leads to the right one', async () => {
  const home = scratchHome(small('one'))
  await afterSync(home, () => ['two', 'three'].map((name) => small(name).writeTo(home.claudeDir)))
  const { problems } = await afterSync(home, ({ store }) => {
    store.run(`UPDATE archive SET data = CAST('1' AS BLOB) WHERE file = 3`)
    return checkDatabase(store)
  })
  expect(problems).toEqual([expect.stringContaining('checksum')])
})

test('a bundled file that is rewritten keeps both versions, and is forgotten with both', async () => {
  const [rewritten, other] = [small('first version'), small('other')]
  const home = scratchHome(rewritten, other)
  await afterSync(home, () => {})
  const second = session({ id: rewritten.id }).prompt('Only the second version says this')
  second.writeTo(home.claudeDir)
  const stream = await afterSync(home, ({ store }) => {
    const { id, size } = allFiles(store).find(({ session }) => session === rewritten.id)!
    return String(new ArchiveReader(store).slice(id, 0, size))
  })
  expect(stream).toBe([...rewritten.lines(), ...second.lines()].join(''))
  await afterSync(home, ({ store }) => forget(store, { id: rewritten.id }))
  expect(filesHolding(home.dataDir, 'version says')).toEqual([])
  expect(await afterSync(home, sizes)).toEqual([1])
})
