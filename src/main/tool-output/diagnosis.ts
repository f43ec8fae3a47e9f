/**
 * Decides from a tool's output whether it failed, passed a check or made a commit.
 *
 * The exit status is not enough. `npm test | tail` exits with 0 although tests fail, and `grep` exits with 1 when it
 * only found nothing. So the purpose of the command (`command.ts`) is weighed together with what it printed
 * (`diagnostics.ts`).
 */
import type { ToolGroup } from '../../shared/content.ts'
import type { ToolResult } from '../transcript/entry.ts'
import { plainlyLooks, readCommand, type Command } from './command.ts'
import { commandFailure, toolFailure, type Failure } from './failure.ts'
import { linesOf, readOutput, type Diagnostic, type ParsedOutput } from './diagnostics.ts'

/** The facts that are kept from a tool's output. The output itself is read only once, in this file. */
export interface Diagnosis {
  failure?: Failure
  /** An error that the output only shows, as a log does. It proves nothing alone, but a loop can consist of these. */
  symptom?: Failure
  /** The outcome of a test, build or lint run. It is absent when the output does not show it. */
  check?: 'passed' | 'failed'
  /** The command made a git commit. */
  committed?: true
  /** The id of the background task in which it is making one. A later notification says whether that worked. */
  committingIn?: string
}

/** A tool call. `text` is an excerpt of its command or target. */
interface Asked {
  name: string
  group: ToolGroup
  text: string
  commits?: true
}

const COMMIT_MADE = /^\[[^\s\]]{1,200}(?: HEAD| \(root-commit\))? [\da-f]{7,40}\] /m
const NOTHING_COMMITTED = /^(?:nothing (?:added )?to commit|no changes added to commit)/m
/** A pipe hides the exit code of a commit that a hook refused. */
const HOOK_REFUSED = /\.Failed$|\bscript failed\b|\bFound \d+ errors?\b/m
const COMMIT_WINDOW = 8000
const LONGEST_SCRIPT = 50_000
/** A background task's id and status come before its output. */
const TASK_REPORT_CHARS = 1500
const TASK_ID = /\bID: ([\w-]{1,40})/
/** A search that prints more lines than this has printed matches, even if they mention errors. */
const SHORT_COMPLAINT = 5
const STILL_RUNNING = /^Command (?:running in background|was manually backgrounded|did not complete within)/
/** Only their wording identifies these refusals. A bare question, such as "Answer questions?", is a prompt that went unanswered. */
const NOT_ALLOWED =
  /was blocked\. For security|requires? (?:explicit |manual )?approval|^User (?:chose|rejected|declined|denied|cancell?ed|dismissed)|denied by your permission settings|auto mode cannot determine|^(?:Exit code \d+\n)?BLOCKED\b|^[^\n]{1,40}\?\s*$/
/** After a pause, these programs only ask whether a server is up yet. */
const PROBE = /^(?:curl|wget|nc|ping|docker|kubectl)\b/

function isPolling({ steps, main }: Command): boolean {
  if (main?.purpose === 'wait') return true
  return PROBE.test(main?.activity ?? '') && main?.purpose === 'run' && steps[0]?.purpose === 'wait'
}

const has = ({ diagnostics }: ParsedOutput, ...kinds: Diagnostic['kind'][]): boolean =>
  diagnostics.some(({ kind }) => kinds.includes(kind))

/** Tells whether a command that exited 0 failed all the same, as `npm test | tail` does. */
function failedQuietly({ main, steps, masked, filtered }: Command, parsed: ParsedOutput): boolean {
  const { summary, diagnostics } = parsed
  if (main?.purpose === 'check') {
    if (summary) return summary === 'failed' && (masked || has(parsed, 'test'))
    return masked && has(parsed, 'test', 'located', 'fatal', 'error')
  }
  // If another step prints a log, the errors may come from that log and not from this command.
  if (
    !masked ||
    steps.some(({ activity }) =>
      /^(?:cat|tail|head|grep|rg|gh run view|git log|git show|docker logs)$/.test(activity),
    )
  )
    return false
  const complains = !filtered && diagnostics.some(({ line }) => /^error: /i.test(line))
  return summary === 'failed' || has(parsed, 'fatal') || complains
}

/** grep, diff, test and which answer "no" with status 1. */
function answeredNo(
  { main, steps, filtered }: Command,
  output: string,
  lines: string[],
  parsed: ParsedOutput,
): boolean {
  const last = steps.at(-1)
  const asks = filtered || (last?.purpose === 'look' && !/^(?:echo|printf|gh)\b/.test(last.activity))
  if (!asks || /^Exit code (?!1\b)/.test(output)) return false
  if (main?.purpose === 'look') return lines.length > SHORT_COMPLAINT || !has(parsed, 'fatal', 'error')
  return parsed.summary !== 'failed' && !has(parsed, 'test', 'located', 'fatal', 'error')
}

/** This reads the whole command, because the excerpt that is kept of a long script often lacks the commit. */
export const asksToCommit = (command: string): boolean =>
  /\bgit\b[^\n]{0,200} commit\b(?![^\n]{0,200}--dry-run)/.test(command.slice(0, LONGEST_SCRIPT)) &&
  readCommand(command.slice(0, LONGEST_SCRIPT)).steps.some(({ activity }) => activity === 'git commit')

/** Returns the id of the background task that a notification, or a look at a task, reports as having worked. */
export function taskThatWorked(report: string): string | undefined {
  const head = report.slice(0, TASK_REPORT_CHARS)
  const worked = /<status>completed</.test(head) && !/exit[ _]code[ >]*[1-9]/.test(head)
  return worked ? /<(?:task|shell)[-_]id>([\w-]{1,40})</.exec(head)?.[1] : undefined
}

/** Git's own line proves a commit even when a later step fails. `git commit -q` prints none. */
function madeCommit({ steps, masked }: Command, asked: boolean, output: string, wentWell: boolean): boolean {
  if (!asked && !steps.some(({ activity }) => activity.startsWith('git '))) return false
  const end = output.slice(-COMMIT_WINDOW)
  if (COMMIT_MADE.test(end) || COMMIT_MADE.test(output.slice(0, COMMIT_WINDOW))) return true
  return asked && wentWell && !NOTHING_COMMITTED.test(end) && !(masked && HOOK_REFUSED.test(end))
}

/** Errors in source code and in search results are only text, so of all that Claude looks at, only logs are read. */
const READS_LOG = /\.(?:log|out|output)\b|\b(?:logs|journalctl|run view)\b/
const SYMPTOM_WINDOW = { head: 1000, tail: 4000 }
const MAY_SHOW_ERROR =
  /rror|ERROR|FAIL|[Ff]ailed|fatal|panic|Exception|[✕✗✘×✖❌]|오류|에러|실패|エラー|失[败敗]|错误|錯誤|^! /m

/** A program that gives up says so within this many lines of its end. */
const LAST_WORDS = 4
/** The word must stand alone, because a branch's name or a JSON key can hold it too. */
const GIVES_UP = /(?:^|[ [])(?:error|failed|could not|cannot|unable to|denied|not allowed)(?:[ :\].]|$)/i

/** `mayHaveDied` says that a pipe hides the status of the program that printed last. A complaint in any form then counts. */
function symptomIn(output: string, mayHaveDied = false): Diagnosis {
  const { head, tail } = SYMPTOM_WINDOW
  const ends = output.length > head + tail ? `${output.slice(0, head)}\n${output.slice(-tail)}` : output
  if (!mayHaveDied && !MAY_SHOW_ERROR.test(ends)) return {}
  const lines = linesOf(ends.trimEnd())
  const parsed = readOutput(lines)
  const diagnostics = parsed.diagnostics.filter(
    ({ kind, line, at }) =>
      kind !== 'hint' ||
      /\bFAILED\b/.test(line) ||
      (mayHaveDied && at >= lines.length - LAST_WORDS && GIVES_UP.test(line)),
  )
  if (parsed.summary === 'passed' || !diagnostics.length) return {}
  return { symptom: commandFailure(undefined, lines, { ...parsed, diagnostics }) }
}

/** Git and its like print their own complaints among what they were asked to show, and still exit 0. */
const COMPLAINT = /^(?:error|fatal): .*/m

function symptomOfLook(text: string, output: string): Diagnosis {
  if (READS_LOG.test(text)) return symptomIn(output)
  return /\bgit /.test(text) ? symptomIn(COMPLAINT.exec(output.slice(0, SYMPTOM_WINDOW.tail))?.[0] ?? '') : {}
}

function diagnoseCommand({ text, commits }: Asked, { text: output, isError }: ToolResult): Diagnosis {
  if (!isError && !commits && plainlyLooks(text)) return symptomOfLook(text, output)
  const command = readCommand(text)
  const { main, masked, filtered } = command
  const onlyLooks = !main || main.purpose === 'look'
  if (STILL_RUNNING.test(output)) {
    const committingIn = commits && TASK_ID.exec(output.slice(0, 400))?.[1]
    return committingIn ? { committingIn } : {}
  }
  if (onlyLooks && !isError && !commits) return symptomOfLook(text, output)
  if (isPolling(command) && !commits) return symptomIn(output)

  const isCheck = main?.purpose === 'check'
  const lines = isError || isCheck || masked ? linesOf(output) : []
  const parsed = readOutput(lines)
  const failed = isError ? !answeredNo(command, output, lines, parsed) : failedQuietly(command, parsed)

  const diagnosis: Diagnosis = {}
  if (failed) diagnosis.failure = commandFailure(main, lines, parsed)
  if (isCheck && failed) diagnosis.check = 'failed'
  else if (
    isCheck &&
    (parsed.summary === 'passed' || (!isError && !(masked && (filtered || has(parsed, 'hint')))))
  )
    diagnosis.check = 'passed'
  const isKnownClean = lines.length > 0 && !parsed.diagnostics.length
  if (!failed && !diagnosis.check && !isKnownClean) {
    const mayHaveDied = masked && main === command.steps.at(-1)
    Object.assign(diagnosis, onlyLooks ? symptomOfLook(text, output) : symptomIn(output, mayHaveDied))
  }
  if (madeCommit(command, !!commits, output, !isError && !failed)) diagnosis.committed = true
  return diagnosis
}

export function diagnose(tool: Asked, result: ToolResult): Diagnosis {
  if (result.halt || (result.isError && NOT_ALLOWED.test(result.text.slice(0, 400)))) return {}
  if (tool.group === 'shell') return diagnoseCommand(tool, result)
  if (tool.group === 'poll') return symptomIn(result.text)
  if (!result.isError || tool.group === 'plan') return {}
  // Some MCP tools run a command, and pass on its status and output.
  if (/^Exit code:? \d/.test(result.text)) {
    const lines = linesOf(result.text)
    return { failure: commandFailure(undefined, lines, readOutput(lines)) }
  }
  const target = tool.group === 'mcp' ? tool.name : tool.text
  return { failure: toolFailure(tool.name || 'Tool', target, linesOf(result.text.slice(0, 2000))) }
}
