import type { Selection } from '../../../../shared/results/sessions.ts'
import type { Grouping } from '../../../../shared/results/usage.ts'
import { sliceOf } from '../../../queries/slice.ts'
import { usageBy } from '../../../queries/usage.ts'
import { ask, type CommonOptions } from '../history.ts'
import { printJson } from '../terminal.ts'

export async function run(options: CommonOptions & Selection & { by: Grouping }): Promise<void> {
  const { answer } = await ask(options, 'ledger', (scope) =>
    usageBy(scope, options.by, sliceOf(scope, options)),
  )
  printJson(answer)
}
