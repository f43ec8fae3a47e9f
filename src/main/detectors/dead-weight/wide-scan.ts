import { estimated } from '../../../shared/content.ts'
import type { Finding } from '../../../shared/findings.ts'
import { oneLine } from '../../text/excerpt.ts'
import { tokensOf, type PromptItem, type Timeline, type ToolItem } from '../../analysis/timeline/timeline.ts'
import type { Detector } from '../../analysis/findings/detector.ts'
import { carried, evidence, tokensResent } from '../../analysis/findings/evidence.ts'
import { turnsOf, type Turn } from '../../analysis/timeline/turns.ts'

const MOST_PROMPT_CHARS = 200
/** Below this score, a prompt only answers or picks. */
const LEAST_REQUEST = 0.11
const LEAST_FILES = 10
const LEAST_UNUSED_SHARE = 0.7
const LEAST_TOKENS = 25_000
const LEAST_RESENT = 300_000

/** Matches a path, a file name, an identifier, an address or a ticket number. */
const NAMES_A_PLACE = /[`@/\\]|\w\.[a-z]{1,5}\b|[a-z][A-Z]|\w_\w|#\d|[A-Z]-\d/
/** When the prompt asks for a survey, reading many files is the task itself. */
const ASKS_FOR_A_SURVEY =
  /\b(?:review|audit|explore|analy[sz]e|overview|explain|summari[sz]e|document|survey|read)\b|리뷰|분석|설명|파악|검토|レビュー|分析|説明|調査|把握/i

function isVague({ route, length, text, scores }: PromptItem): boolean {
  if (route !== 'typed' || length > MOST_PROMPT_CHARS) return false
  if (NAMES_A_PLACE.test(text) || ASKS_FOR_A_SURVEY.test(text)) return false
  // "Yes, do it" is as exact as the proposal that it answers.
  return scores.request >= LEAST_REQUEST
}

function scanIn(timeline: Timeline, { prompt, tools }: Turn): Finding[] {
  if (tools.length < LEAST_FILES || !isVague(prompt)) return []
  const firstEdit = tools.findIndex((tool) => tool.group === 'edit')
  const scan = (firstEdit < 0 ? tools : tools.slice(0, firstEdit)).filter(
    (tool) => tool.group === 'read' || tool.group === 'search',
  )
  const filesOf = (of: ToolItem[]): number => new Set(of.flatMap((tool) => tool.path ?? [])).size
  const files = filesOf(scan)
  if (files < LEAST_FILES) return []

  const last = scan.at(-1)!
  const usedLater = new Set(
    timeline.items.flatMap((item) => (item.n > last.n && item.kind === 'tool' && item.path) || []),
  )
  const unused = scan.filter((tool) => !tool.path || !usedLater.has(tool.path))
  const tokens = estimated(tokensOf(unused))
  const waste = carried(timeline, unused, last.call + 1)
  if (
    filesOf(unused) < files * LEAST_UNUSED_SHARE ||
    tokens < LEAST_TOKENS ||
    tokensResent(waste) < LEAST_RESENT
  )
    return []
  const facts = { said: oneLine(prompt.text, 120), files, unused: filesOf(unused), tokens }
  return [{ kind: 'wide-scan', ...evidence([prompt, ...unused]), facts, waste }]
}

export const wideScan: Detector = {
  kind: 'wide-scan',
  bar: null,
  mergesInto: { causes: ['plan-on-exploration'], when: (effect, cause) => effect.turn === cause.turn },
  detect: (timeline) => turnsOf(timeline).flatMap((turn) => scanIn(timeline, turn)),
}
