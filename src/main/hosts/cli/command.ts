import type { Command } from 'commander'

interface CommandModule {
  run(options: never, ...args: never[]): Promise<void>
}

/** An action that loads its code when it runs: start-up is most of a repeat report's time. */
export const lazily = (load: () => Promise<CommandModule>) =>
  async function (this: Command): Promise<void> {
    await (await load()).run(this.optsWithGlobals<never>(), ...(this.processedArgs as never[]))
  }

export const examples = (...lines: string[]): string =>
  `\nExamples:\n${lines.map((line) => `  tidemark ${line}`.trimEnd()).join('\n')}`
