import type { Formats } from '../../../shared/format.ts'
import { modelName } from '../../../shared/models.ts'
import { clockFrom, contentsParts, contentsSentences, currentLines } from '../../../shared/report/limits.ts'
import type {
  Contents,
  CurrentLimits,
  LimitWindow,
  Lockout,
  LockoutSummary,
} from '../../../shared/results/limits.ts'
import { GAUGE_TEXT } from '../../../shared/text/gauge.ts'
import { LIMITS_TEXT } from '../../../shared/text/limits.ts'
import { REPORT_TEXT } from '../../../shared/text/report.ts'
import { TERMS } from '../../../shared/text/terms.ts'
import { table } from './table.ts'
import { plainLine, style } from './terminal.ts'

const MOST_SESSIONS = 5
const BAR_CELLS = 16
const TITLE_LENGTH = 60

interface Answer {
  onPlan: boolean
  /** The lockouts and the windows are only the latest ones. */
  lockouts: (Lockout & Contents)[]
  summary: LockoutSummary
  windows: LimitWindow[]
  windowCount: number
  current: CurrentLimits | null
}

const nameOf = ({ id, title }: { id: string; title: string }): string =>
  `${id.slice(0, 8)} ${title.length > TITLE_LENGTH ? `${title.slice(0, TITLE_LENGTH).toWellFormed()}…` : title}`

function lockoutText(lockout: Lockout & Contents, format: Formats): string {
  const [terms, words] = [TERMS[format.language], LIMITS_TEXT[format.language]]
  const share = (usd: number): string => (lockout.costUsd ? format.percent(usd / lockout.costUsd) : '')
  const { sessions } = lockout
  const row = (name: string, of: Contents['sessions']): string[] => {
    const sum = (field: 'costUsd' | 'savedUsd'): number => of.reduce((all, each) => all + each[field], 0)
    return [
      name,
      format.usd(sum('costUsd')),
      share(sum('costUsd')),
      sum('savedUsd') ? format.usdEstimate(sum('savedUsd')) : '',
    ]
  }
  const rest = sessions.slice(MOST_SESSIONS)
  return [
    style(
      'bold',
      `${format.dateTime(lockout.start)} · ${words.kinds[lockout.kind]} · ${words.hits(lockout.hits)}`,
    ),
    words.blocked(lockout, format),
    contentsSentences(lockout, format, lockout).join(' '),
    sessions.length &&
      table(
        [
          { head: terms.session, flexible: true },
          ...[terms.cost, terms.share, terms.avoidable].map((head) => ({ head, right: true as const })),
        ],
        [
          ...sessions.slice(0, MOST_SESSIONS).map((session) => row(nameOf(session), [session])),
          ...(rest.length ? [row(REPORT_TEXT[format.language].others(rest.length), rest)] : []),
        ],
      ),
    lockout.models
      .map(({ model, costUsd }) => `${plainLine(modelName(model))} ${share(costUsd)}`)
      .join(' · '),
    ...contentsParts(lockout, format).map(
      ({ name, note, costUsd }) => `${name}: ${format.usd(costUsd)} ${share(costUsd)} (${note})`,
    ),
  ]
    .filter(Boolean)
    .join('\n')
}

function windowsText(windows: LimitWindow[], format: Formats): string {
  const [terms, words] = [TERMS[format.language], LIMITS_TEXT[format.language]]
  const most = Math.max(...windows.map(({ costUsd }) => costUsd))
  return table(
    [
      { head: words.windows },
      { head: terms.cost, right: true },
      { head: words.used, right: true },
      { head: terms.sessions, right: true },
      { head: '', optional: true },
    ],
    windows.map(({ start, end, guessed, costUsd, usedPercent, sessions }) => [
      `${format.dateTime(start)} – ${format.time(end)}${guessed ? ` (${words.guessed})` : ''}`,
      format.usd(costUsd),
      usedPercent === null ? '–' : GAUGE_TEXT[format.language].percent(usedPercent),
      format.count(sessions.length),
      '█'.repeat(most && Math.ceil((costUsd / most) * BAR_CELLS)),
    ]),
  )
}

function currentText(current: CurrentLimits, format: Formats, now: number): string {
  const words = LIMITS_TEXT[format.language]
  const { lockout } = current
  return [
    lockout &&
      style('red', words.lockedUntil(words.kinds[lockout.kind], clockFrom(now, format)(lockout.resetsAt!))),
    ...currentLines(current, format, now).map(({ name, used, byline, warning }) =>
      [`${style('bold', name)}: ${used}`, byline, warning].filter(Boolean).join(' · '),
    ),
  ]
    .filter(Boolean)
    .join('\n')
}

export function limitsText(
  { onPlan, lockouts, summary, windows, windowCount, current }: Answer,
  format: Formats,
  now: number,
): string {
  const words = LIMITS_TEXT[format.language]
  if (!onPlan) return words.noPlanNote
  const hidden = (shown: number, all: number, name: string): string =>
    all > shown ? style('dim', `${name}: ${shown} / ${format.count(all)} (--since, --until, --json)`) : ''
  return [
    current && currentText(current, format, now),
    summary.count ? words.summary(summary, format) : words.noLockouts,
    ...lockouts.map((lockout) => lockoutText(lockout, format)),
    hidden(lockouts.length, summary.count, words.lockouts),
    windows.length && windowsText(windows, format),
    hidden(windows.length, windowCount, words.windows),
    style('dim', words.shareNote),
  ]
    .filter(Boolean)
    .join('\n\n')
}
