import type { ToolResult } from '../transcript/entry.ts'
import { readCommand, type Command } from './failure/command.ts'
import { commandFailure, toolFailure, type Failure } from './failure/describe.ts'
import { linesOf, readOutput, type Reading } from './failure/output.ts'
import type { ToolItem } from './timeline.ts'

/** What is kept of a tool's output. The output itself is seen once, here. */
export interface Diagnosis {
  failure?: Failure
  /** How a test, build or lint run went. Absent when its output does not show. */
  check?: 'passed' | 'failed'
  /** The command made a git commit. */
  committed?: true
}

const COMMIT_MADE = /^\[[^\s\]]{1,200}(?: HEAD| \(root-commit\))? [\da-f]{7,40}\] /
const NOTHING_COMMITTED = /^(?:nothing (?:added )?to commit|no changes added to commit)/
const STILL_RUNNING = /^Command (?:running in background|was manually backgrounded|did not complete within)/
/** Refusals in a wording of their own, which carry no mark of one. */
const NOT_ALLOWED =
  /was blocked\. For security|requires? (?:explicit |manual )?approval|^User (?:chose|rejected|declined)/
/** Asking whether a server is up yet. */
const PROBE = /^(?:curl|wget|nc|ping|docker|kubectl)\b/

function isPolling({ steps, main }: Command): boolean {
  if (main?.purpose === 'wait') return true
  return PROBE.test(main?.activity ?? '') && main?.purpose === 'run' && steps[0]?.purpose === 'wait'
}

/** Whether a command that exited 0 failed all the same, as `npm test | tail` does. */
function failedQuietly({ main, masked }: Command, { summary, diagnostics }: Reading): boolean {
  const has = (...kinds: string[]): boolean => diagnostics.some(({ kind }) => kinds.includes(kind))
  if (main?.purpose !== 'check') return masked && (summary === 'failed' || has('fatal'))
  if (summary) return summary === 'failed' && (masked || has('test'))
  return masked && has('test', 'located', 'fatal')
}

function diagnoseCommand(text: string, { text: output, isError }: ToolResult): Diagnosis {
  const command = readCommand(text)
  const { main, steps } = command
  const onlyLooks = !main || main.purpose === 'look'
  if ((onlyLooks && !isError) || isPolling(command) || STILL_RUNNING.test(output)) return {}

  const isCheck = main?.purpose === 'check'
  const lines = linesOf(output)
  const reading: Reading =
    isError || isCheck || command.masked ? readOutput(lines) : { diagnostics: [], count: 0 }
  // grep, diff, test and which answer "no" with status 1.
  const mayBeNoMatch =
    (steps.at(-1)?.purpose === 'look' || command.filtered) && !/^Exit code (?!1\b)/.test(output)
  const complains = reading.diagnostics.some(({ kind }) => kind === 'error' || kind === 'fatal')
  const failed =
    isError && (!mayBeNoMatch || (complains && lines.length < 6))
      ? true
      : !onlyLooks && failedQuietly(command, reading)

  const diagnosis: Diagnosis = {}
  if (failed) diagnosis.failure = commandFailure(main, lines, reading)
  if (isCheck && failed) diagnosis.check = 'failed'
  else if (
    isCheck &&
    (reading.summary === 'passed' || (!isError && !(command.masked && (command.filtered || complains))))
  )
    diagnosis.check = 'passed'

  if (steps.some(({ activity }) => activity.startsWith('git '))) {
    const quietly = !isError && !failed && steps.some(({ activity }) => activity === 'git commit')
    const says = (pattern: RegExp): boolean => lines.some((line) => pattern.test(line))
    if (says(COMMIT_MADE) || (quietly && !says(NOTHING_COMMITTED) && !text.includes('--dry-run')))
      diagnosis.committed = true
  }
  return diagnosis
}

export function diagnose(tool: ToolItem, result: ToolResult): Diagnosis {
  if (result.halt || (result.isError && NOT_ALLOWED.test(result.text.slice(0, 400)))) return {}
  if (tool.group === 'shell') return diagnoseCommand(tool.text, result)
  if (!result.isError || tool.group === 'poll' || tool.group === 'plan') return {}
  const target = tool.group === 'mcp' ? tool.name : tool.text
  return { failure: toolFailure(tool.name || 'Tool', target, linesOf(result.text.slice(0, 2000))) }
}
