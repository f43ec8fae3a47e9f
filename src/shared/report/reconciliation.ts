import type { Formats } from '../format.ts'
import type { Reconciliation } from '../results/report.ts'
import { REPORT_TEXT } from '../text/report.ts'

export type ReconciliationRow = [label: string, amount: string, note: string]

export function reconciliationRows(of: Reconciliation, format: Formats): ReconciliationRow[] {
  const words = REPORT_TEXT[format.language]
  const { count, tokens, usd } = format
  return [
    [words.usageLines, count(of.usageLines), ''],
    [words.duplicates, count(of.duplicatesMerged), words.duplicatesNote],
    ...(['main', 'subagent', 'advisor', 'compaction'] as const).map((kind): ReconciliationRow => {
      const used = of.kinds.find((each) => each.kind === kind)
      return [
        words.kinds[kind],
        count(used?.calls ?? 0),
        used ? `${tokens(used.tokens)} · ${usd(used.costUsd)}` : '',
      ]
    }),
    [words.floors, count(of.floorCalls), words.floorsNote],
    [words.unpriced, tokens(of.unpricedTokens), ''],
    [
      words.client,
      `${tokens(of.client.tokens)} · ${usd(of.client.costUsd)}`,
      words.clientNote(of.client.sessions),
    ],
    [words.linesRead, count(of.linesRead), ''],
    [words.skipped, count(of.skippedLines), ''],
  ]
}
