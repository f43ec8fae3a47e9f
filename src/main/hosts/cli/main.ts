import { messageOf, UserError } from '../../../shared/user-error.ts'
import { readCommandLine } from './command-line.ts'
import { warn } from './terminal.ts'

async function main(args: string[]): Promise<void> {
  const request = readCommandLine(args)
  if ('command' in request) {
    const loaded = await request.command.load()
    return loaded.run(request.options as never, ...(request.operands as never[]))
  }
  const { printHelp, printVersion } = await import('./help.ts')
  if (request.asks === 'help') printHelp(request.topic)
  else printVersion()
}

main(process.argv.slice(2)).catch((error: unknown) => {
  warn(messageOf(error))
  process.exitCode = error instanceof UserError && error.kind === 'usage' ? 2 : 1
})
