import type { Finding, FindingKind } from '../findings.ts'
import type { Formats } from '../format.ts'
import { FINDING_TEXT } from './findings/index.ts'

export interface Described {
  name: string
  what: string
  remedy: string
  copy: string | undefined
}

export function describeFinding<Kind extends FindingKind>(
  finding: Finding<Kind>,
  format: Formats,
): Described {
  const { name, what, remedy, copy } = FINDING_TEXT[format.language].kinds[finding.kind]
  return { name, what: what(finding, format), remedy, copy: copy?.(finding) }
}
