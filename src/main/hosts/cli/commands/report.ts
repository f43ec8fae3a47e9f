import { REPORT_FORMATS, type ReportFormat } from '../../../../shared/results/report.ts'
import { weekReport, type ReportRequest } from '../../../queries/report/week.ts'
import { exportReport } from '../../../report/export.ts'
import { ask, type CommonOptions } from '../history.ts'
import { write } from '../terminal.ts'

export async function run(
  options: CommonOptions & ReportRequest & { format?: ReportFormat; out?: string },
): Promise<void> {
  const { out, json } = options
  const byEnding = REPORT_FORMATS.find((format) => out?.toLowerCase().endsWith(`.${format}`))
  const { answer, format } = await ask(options, 'analysis', (scope) => weekReport(scope, options))
  const { text } = await exportReport(
    answer,
    options.format ?? (json ? 'json' : (byEnding ?? 'md')),
    format.language,
  )
  if (out === undefined) write(text)
  else await (await import('../../../report/save.ts')).saveFile(out, text)
}
