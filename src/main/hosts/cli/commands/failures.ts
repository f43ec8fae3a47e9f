import type { Formats } from '../../../../shared/format.ts'
import type {
  FailureDetail,
  FailureGroup,
  InstructionGroup,
  Ranking,
} from '../../../../shared/results/failures.ts'
import type { Selection } from '../../../../shared/results/sessions.ts'
import { failureLine, instructionLine } from '../../../../shared/text/claude-md.ts'
import { FAILURE_TEXT, fixPhrase, periodText } from '../../../../shared/text/failures.ts'
import { REPORT_TEXT } from '../../../../shared/text/report.ts'
import { failureDetail } from '../../../queries/failures.ts'
import { failureGroups } from '../../../queries/failure-groups.ts'
import { instructionGroups } from '../../../queries/instructions.ts'
import { sliceOf } from '../../../queries/slice.ts'
import { ask, type CommonOptions } from '../history.ts'
import { plainLine, print, printJson, style } from '../terminal.ts'

const SHOWN_IN_TEXT = 10

const idsOf = (occurrences: { sessionId: string }[]): string[] =>
  occurrences.map(({ sessionId }) => sessionId)

const printByline = (byline: (string | false)[]): void =>
  print(`  ${style('dim', plainLine(byline.filter(Boolean).join(' · ')))}`)

function printList<Group>(
  title: string,
  list: Ranking<Group>,
  format: Formats,
  printOne: (group: Group) => void,
): void {
  const words = FAILURE_TEXT[format.language]
  print(`${style('bold', title)} ${style('dim', `· ${periodText(list.period, format)}`)}\n`)
  for (const group of list.groups) {
    printOne(group)
    print('')
  }
  const shown = list.groups.length
  if (list.more)
    print(style('dim', `${words.cut(shown, shown + list.more)} ${words.showAll(shown + list.more)}\n`))
}

function printFailure(group: FailureGroup & FailureDetail, format: Formats): void {
  const { language } = format
  const words = FAILURE_TEXT[language]
  print(plainLine(group.heading))
  printByline([
    format.usdEstimate(group.costUsd),
    REPORT_TEXT[language].failureSpread(group.times, group.sessionCount),
    group.projectName,
    `${words.lastSeen} ${format.date(group.last)} (${group.occurrences[0]!.sessionId.slice(0, 8)})`,
    group.routine ? words.routine : group.cameBack && words.cameBack,
  ])
  const line = failureLine(group.prevention, language)
  if (line) print(`  ${plainLine(line)}`)
}

function printInstruction(group: InstructionGroup, format: Formats): void {
  const { language } = format
  const { said, slashCommand, times, sessionCount, last } = group
  const words = FAILURE_TEXT[language]
  print(plainLine(said))
  printByline([
    REPORT_TEXT[language].failureSpread(times, sessionCount),
    `${words.lastSeen} ${format.date(last)}`,
  ])
  if (!slashCommand) return print(`  ${plainLine(instructionLine(group)!)}`)
  print(`  ${plainLine(words.saveAs(slashCommand.path, slashCommand.name))}`)
  for (const line of slashCommand.text.trim().split('\n')) print(`    ${plainLine(line)}`)
}

export async function run(options: CommonOptions & Selection & { limit?: number }): Promise<void> {
  const { json, limit = json ? undefined : SHOWN_IN_TEXT } = options
  const { answer, format } = await ask(options, 'analysis', (scope) => {
    const slice = sliceOf(scope, options)
    // The text names only the latest session of each group.
    const sessions = json ? Infinity : 1
    const ranking = failureGroups(scope, slice, limit)
    const groups = ranking.groups.map((group) => ({
      ...group,
      ...failureDetail(scope, group.signature, { ...slice, project: group.project }, sessions),
    }))
    return {
      failures: { ...ranking, groups },
      instructions: instructionGroups(scope, slice, limit, sessions),
    }
  })
  const { failures, instructions } = answer
  const { language } = format
  if (json) {
    return printJson({
      period: failures.period,
      groups: failures.groups.map((group) => {
        const { occurrences, prevention, ...rest } = group
        const claudeMd = failureLine(prevention, language)
        return { ...rest, sessions: idsOf(occurrences), fix: fixPhrase(group, language), claudeMd }
      }),
      instructions: instructions.groups.map((group) => {
        const { occurrences, ...rest } = group
        return { ...rest, sessions: idsOf(occurrences), claudeMd: instructionLine(group) }
      }),
      more: { groups: failures.more, instructions: instructions.more },
    })
  }

  const words = FAILURE_TEXT[language]
  if (!failures.groups.length) print(`${words.none}.\n`)
  else printList(words.costliestErrors, failures, format, (group) => printFailure(group, format))
  if (instructions.groups.length)
    printList(words.instructions, instructions, format, (group) => printInstruction(group, format))
}
