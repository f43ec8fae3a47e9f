import { showSession } from '../../../queries/show.ts'
import { ask, type CommonOptions } from '../history.ts'
import { printJson } from '../terminal.ts'

export async function run(options: CommonOptions, ids: string[]): Promise<void> {
  const { answer } = await ask(options, 'analysis', (scope) => ids.map((id) => showSession(scope, id)))
  answer.forEach(printJson)
}
