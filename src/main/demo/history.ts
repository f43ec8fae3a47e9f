import { SessionBuilder } from './session-builder.ts'

export function writeDemoHistory(claudeDir: string, now: number): void {
  new SessionBuilder({ start: now - 60_000 }).prompt('Hello').reply('Hello').writeTo(claudeDir)
}
