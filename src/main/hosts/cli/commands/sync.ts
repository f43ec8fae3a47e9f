import { countHistory } from '../../../queries/counts.ts'
import { ask, type CommonOptions } from '../history.ts'
import { print, printJson } from '../terminal.ts'

export async function run(options: CommonOptions): Promise<void> {
  const { answer, format } = await ask(options, 'analysis', countHistory)
  if (options.json) return printJson(answer)
  const { files, sessions, skippedLines } = answer
  print(`Up to date. Sessions: ${format.count(sessions)}. Files: ${format.count(files)}.`)
  if (skippedLines) print(`Lines skipped: ${format.count(skippedLines)}. \`tidemark doctor\` says where.`)
}
