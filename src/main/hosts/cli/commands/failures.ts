import type { Selection } from '../../../../shared/results/sessions.ts'
import { claudeMdLine, FAILURE_TEXT, fixPhrase } from '../../../../shared/text/failures.ts'
import { REPORT_TEXT } from '../../../../shared/text/report.ts'
import { failureDetail, failureGroups, instructionGroups } from '../../../queries/failures.ts'
import { projectNames } from '../../../queries/projects.ts'
import { sliceOf } from '../../../queries/slice.ts'
import { ask, type CommonOptions } from '../history.ts'
import { plainLine, print, printJson, style } from '../terminal.ts'

const idsOf = (occurrences: { sessionId: string }[]): string[] =>
  occurrences.map(({ sessionId }) => sessionId)

export async function run(options: CommonOptions & Selection & { limit?: number }): Promise<void> {
  const { json, limit = json ? undefined : 10 } = options
  const { answer, format } = await ask(options, 'analysis', (scope) => {
    const slice = sliceOf(scope, options)
    const nameOf = projectNames(scope)
    const groups = failureGroups(scope, slice, 2, limit).map((group) => ({
      ...group,
      ...failureDetail(scope, group.signature, slice, nameOf),
    }))
    return { groups, instructions: instructionGroups(scope, slice, limit) }
  })
  const { language } = format
  if (json) {
    return printJson({
      groups: answer.groups.map((group) => {
        const { occurrences, ...rest } = group
        return {
          ...rest,
          sessions: idsOf(occurrences),
          fix: fixPhrase(group, language),
          claudeMd: claudeMdLine(group, language),
        }
      }),
      instructions: answer.instructions.map(({ occurrences, ...rest }) => ({
        ...rest,
        sessions: idsOf(occurrences),
        claudeMd: `- ${rest.said}`,
      })),
    })
  }

  const words = FAILURE_TEXT[language]
  const { failureSpread } = REPORT_TEXT[language]
  if (!answer.groups.length) print(`${words.none}.`)
  for (const group of answer.groups) {
    const facts = [
      failureSpread(group.times, group.sessionCount),
      `${words.lastSeen} ${format.date(group.last)} (${group.occurrences[0]!.sessionId.slice(0, 8)})`,
      format.usdEstimate(group.costUsd),
      group.routine ? words.routine : group.cameBack && words.cameBack,
    ]
    print(style('bold', plainLine(group.signature)))
    print(
      `  ${style('dim', plainLine(facts.filter(Boolean).join(' · ')))}\n  ${plainLine(claudeMdLine(group, language))}\n`,
    )
  }
  if (answer.instructions.length) print(style('bold', words.instructions))
  for (const { said, times, sessionCount } of answer.instructions)
    print(`  - ${plainLine(said)} ${style('dim', `(${failureSpread(times, sessionCount)})`)}`)
}
