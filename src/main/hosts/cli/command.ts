/** What a command takes. The help, the checks and the reading of a command line all follow from this description. */

export interface OptionSpec {
  /** The long name, without its dashes. One that starts with `no-` turns something off. */
  name: string
  /** What the help calls the option's value. A switch has none. */
  value?: string
  description?: string
  choices?: readonly string[]
  default?: string
  /** The value is a number that passes this test. `hint` is shown when it does not. */
  number?: { accepts: (given: string) => boolean; hint: string }
  repeatable?: boolean
  /** The names of the options that it cannot be used with. */
  conflicts?: string[]
}

export interface CommandModule {
  run(options: never, ...operands: never[]): void | Promise<void>
}

export interface CommandSpec {
  name: string
  /** `<id>` is required, `[id]` is optional, and `<id...>` takes several. */
  operand?: string
  description: string
  options?: OptionSpec[]
  examples?: string[]
  /** A command's code is loaded only when it runs, because start-up is most of a repeat report's time. */
  load: () => Promise<CommandModule>
}

/** A command line that was understood. */
export interface Invocation {
  command: CommandSpec
  options: Record<string, unknown>
  operands: unknown[]
}

export const isCount = (given: string): boolean => /^[1-9]\d{0,8}$/.test(given)
