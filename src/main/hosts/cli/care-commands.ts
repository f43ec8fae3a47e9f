import type { Command } from 'commander'

export function addCareCommands(program: Command): void {
  void program
}
