/** `npm run train -- CORPUS [--test] [--write]`. docs/prompts.md says what each option is for. */
import { createHash } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { encodeModels } from '../src/main/prompts/weights.ts'
import { readCorpus } from './corpus.ts'
import { splitByAuthor } from './groups.ts'
import { measure, tableOf } from './measure.ts'
import { train } from './train.ts'

const RESOURCES = join(import.meta.dirname, '../resources')

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { test: { type: 'boolean' }, write: { type: 'boolean' } },
})
if (positionals.length !== 1) throw new Error('Name one folder that holds projects/ and labels.json.')

const { models, heldOut } = train(splitByAuthor(readCorpus(positionals[0]!)))

function report(title: string, isSetAside: boolean): void {
  const outcomes = heldOut
    .filter((group) => group.isSetAside === isSetAside)
    .flatMap((group) => group.sessions.flatMap((session) => measure(session, group.models)))
  console.log(`${title}, each measured with models that never saw them:\n${tableOf(outcomes)}\n`)
}

report('The authors on whom signals and thresholds are chosen', false)
if (values.test) report('The authors who are set aside', true)

if (values.write) {
  const bytes = encodeModels(models)
  writeFileSync(join(RESOURCES, 'prompt-weights.bin'), bytes)
  const sha256 = createHash('sha256').update(bytes).digest('hex')
  writeFileSync(join(RESOURCES, 'prompt-weights.json'), `${JSON.stringify({ sha256 }, null, 2)}\n`)
}
