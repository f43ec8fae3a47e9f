import * as z from 'zod'
import { LANGUAGES } from '../../../shared/format.ts'
import { SHOWN_OCCURRENCES } from '../../../shared/results/failures.ts'
import { SESSION_SORTS } from '../../../shared/results/sessions.ts'
import { GROUPINGS } from '../../../shared/results/usage.ts'
import { failureDetail } from '../../queries/failures.ts'
import { failureGroups } from '../../queries/failure-groups.ts'
import { instructionGroups } from '../../queries/instructions.ts'
import { overheadOf } from '../../queries/overhead.ts'
import { overview } from '../../queries/overview.ts'
import { listProjects } from '../../queries/projects.ts'
import { reconcile } from '../../queries/reconciliation.ts'
import { shareableLabels } from '../../queries/report/shareable-names.ts'
import { search } from '../../queries/search.ts'
import { branchesOf, orderSessions, sessionRows } from '../../queries/sessions.ts'
import { sliceOf } from '../../queries/slice.ts'
import { usageChart } from '../../queries/usage-chart.ts'
import { leadingUsage, usageBy, usedModels } from '../../queries/usage.ts'
import { exportUsage } from '../../report/usage-csv.ts'
import { index, method, question, selection, steadyQuestion, text } from '../method.ts'

const MOST_INSTRUCTIONS = 30

const sessionFilter = selection.extend(
  z
    .object({
      verdict: z.enum(['clear', 'compact', 'fine']),
      branch: text,
      pullRequest: text,
      model: text,
      failure: text,
      text,
      starred: z.boolean(),
      withEmpty: z.boolean(),
      sort: z.enum(SESSION_SORTS),
      ascending: z.boolean(),
    })
    .partial().shape,
)

/** These methods answer questions about the whole history. */
export const historyMethods = {
  overview: question(z.void(), (scope) => overview(scope)),
  projects: steadyQuestion(z.void(), listProjects),
  branches: steadyQuestion(selection, branchesOf),
  order: steadyQuestion(sessionFilter, orderSessions),
  rows: question(z.array(text).max(500), sessionRows),
  search: question(z.object({ text, before: index.optional() }), (scope, input) =>
    search(scope, { ...input, limit: 20, mostPassages: 24, mostTitles: 8 }),
  ),
  models: steadyQuestion(z.void(), usedModels),
  usage: steadyQuestion(selection.extend({ by: z.enum(GROUPINGS), most: index }), (scope, input) =>
    leadingUsage(scope, input.by, sliceOf(scope, input), input.most),
  ),
  overhead: steadyQuestion(selection, (scope, input) => overheadOf(scope, sliceOf(scope, input).project)),
  usageChart: steadyQuestion(selection.extend({ by: z.enum(GROUPINGS) }), (scope, input) =>
    usageChart(scope, input.by, sliceOf(scope, input)),
  ),
  exportUsage: method
    .input(selection.extend({ by: z.enum(GROUPINGS), language: z.enum(LANGUAGES) }))
    .handler(({ context, input: { by, language, ...selected } }) => {
      const rows = context.app.engine.askOfWhole((scope) => {
        const labelOf = shareableLabels(scope, by)
        return usageBy(scope, by, sliceOf(scope, selected)).rows.map((row) => ({
          ...row,
          label: labelOf(row.key),
        }))
      })
      return exportUsage(rows, by, language, context.app.inDemo)
    }),
  reconciliation: question(selection, (scope, input) => reconcile(scope, sliceOf(scope, input))),
  failures: steadyQuestion(selection.extend({ most: index }), (scope, input) =>
    failureGroups(scope, sliceOf(scope, input), input.most),
  ),
  failure: steadyQuestion(selection.extend({ signature: text }), (scope, input) =>
    failureDetail(scope, input.signature, sliceOf(scope, input), SHOWN_OCCURRENCES),
  ),
  instructions: steadyQuestion(selection, (scope, input) =>
    instructionGroups(scope, sliceOf(scope, input), MOST_INSTRUCTIONS, SHOWN_OCCURRENCES),
  ),
}
