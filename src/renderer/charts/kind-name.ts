import { CONTENT_KINDS, type ContentKind, type Stack } from '../../shared/content.ts'
import { t } from '../words.ts'

/** Old transcripts do not say what the start-up context is made of, so there its one band has the wider name. */
export const kindName = (kind: ContentKind, stack: Stack): string =>
  kind === 'system' && !stack[CONTENT_KINDS.indexOf('tools')]
    ? t.value.chart.startup
    : t.value.chart.kinds[kind]
