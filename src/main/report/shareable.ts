/** Takes out of a report what must not leave the machine. Text is left out where possible, and masked where not. */
import type { ReportFailure, SessionTitle, WeekReport } from '../../shared/results/report.ts'
import { CONTROLS, plain } from '../text/terminal.ts'

/** An ARN names the AWS account that a model belongs to. */
const hasArn = (text: string): boolean => text.includes('arn:aws')

/** JSON escapes the C0 controls, and leaves the others as they are. */
const mayHoldControls = (json: string): boolean => /\\[ubfr]/.test(json) || json.search(CONTROLS) >= 0

/** Returns a copy whose strings hold no control codes and no AWS account. */
export async function withPlainNames<Value>(value: Value): Promise<Value> {
  const json = JSON.stringify(value)
  if (!hasArn(json) && !mayHoldControls(json)) return JSON.parse(json) as Value
  // The patterns are loaded only when there is something to mask, so that a repeat report starts quickly.
  const mask = hasArn(json) ? (await import('../text/secrets.ts')).maskSecrets : String
  return JSON.parse(json, (_, each: unknown) =>
    typeof each === 'string' ? plain(hasArn(each) ? mask(each) : each) : each,
  ) as Value
}

export async function shareable(report: WeekReport): Promise<WeekReport> {
  const copy = await withPlainNames(report)
  if (!report.details) return copy
  const { maskSecrets } = await import('../text/secrets.ts')
  const { programAndSubcommand, withoutArguments } = await import('./commands.ts')

  const shareableFailure = ({ line, command = '', ...failure }: ReportFailure): ReportFailure => ({
    ...failure,
    line: line && maskSecrets(withoutArguments(line, command)),
    command: line && (/^(?:Bash|PowerShell)$/.test(failure.tool) ? programAndSubcommand(command) : ''),
  })
  const shareableTitle = <Named extends SessionTitle>(named: Named): Named => ({
    ...named,
    title: named.title && (named.titleIsPrompt ? '' : maskSecrets(named.title)),
    titleIsPrompt: undefined,
  })
  const { sessions, changes, failures, ...rest } = copy
  return {
    ...rest,
    sessions: sessions.map(shareableTitle),
    changes: changes.map((change) => ({ ...change, costliest: shareableTitle(change.costliest) })),
    failures: failures.map(shareableFailure),
  }
}
