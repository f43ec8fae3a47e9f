import { messageOf, UserError } from '../../../shared/user-error.ts'
import { readPlainLine } from './plain-line.ts'
import { warn } from './terminal.ts'

async function main(args: string[]): Promise<void> {
  const read = readPlainLine(args) ?? (await import('./any-line.ts')).readAnyLine(args)
  if (typeof read === 'number') process.exitCode = read
  else await (await read.command.load()).run(read.options as never, ...(read.operands as never[]))
}

main(process.argv.slice(2)).catch((error: unknown) => {
  warn(messageOf(error))
  process.exitCode = error instanceof UserError && error.kind === 'usage' ? 2 : 1
})
