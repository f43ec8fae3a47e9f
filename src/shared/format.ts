import { dateFormats, type DateFormats } from './dates.ts'

export const LANGUAGES = ['en', 'ko'] as const
export type Language = (typeof LANGUAGES)[number]

export const languageOf = (locale: string): Language => (/^ko(?![a-z])/i.test(locale) ? 'ko' : 'en')

type OfAmount = 'count' | 'tokens' | 'estimate' | 'usd' | 'usdEstimate' | 'percent' | 'bytes' | 'duration'

export type Formats = { language: Language } & Record<OfAmount, (amount: number) => string> & DateFormats

const UNITS = {
  en: { second: 's', minute: 'm', hour: 'h' },
  ko: { second: '초', minute: '분', hour: '시간' },
}

export const grouped = (whole: string | number): string =>
  String(whole).replace(/\B(?=(?:\d{3})+(?!\d))/g, ',')

function scaled(amount: number, suffixes: string[]): string {
  let step = 0
  while (Math.abs(amount) >= 999.5 && step < suffixes.length - 1) {
    amount /= 1000
    step++
  }
  return `${step && Math.abs(amount) < 9.95 ? amount.toFixed(1).replace(/\.0$/, '') : Math.round(amount)}${suffixes[step]}`
}

/** Every number that a person reads comes from here. Tokens are "168k" in both languages, as in Claude Code. */
export function formatsFor(language: Language, timeZone = ''): Formats {
  const units = UNITS[language]
  const tokens = (amount: number): string => scaled(amount, ['', 'k', 'M', 'B', 'T'])
  const usd = (amount: number): string =>
    amount > 0 && amount < 0.005
      ? '<$0.01'
      : `${amount < 0 ? '-' : ''}$${grouped(Math.abs(amount).toFixed(2))}`

  return {
    language,
    count: (amount: number): string => grouped(Math.round(amount)),
    tokens,
    estimate: (amount: number): string => `~${tokens(amount)}`,
    usd,
    usdEstimate: (amount: number): string => (amount > 0 && amount < 0.005 ? usd(amount) : `~${usd(amount)}`),
    percent: (share: number): string =>
      share > 0 && share < 0.005 ? '<1%' : `${grouped(Math.round(share * 100))}%`,
    bytes: (amount: number): string => scaled(amount, [' B', ' kB', ' MB', ' GB', ' TB']),
    duration(ms: number): string {
      const minutes = Math.round(ms / 60_000)
      if (ms > 0 && ms < 59_500) return `${Math.round(ms / 1000)}${units.second}`
      if (minutes < 60) return `${minutes}${units.minute}`
      return `${grouped(Math.floor(minutes / 60))}${units.hour}${minutes % 60 ? ` ${minutes % 60}${units.minute}` : ''}`
    },
    ...dateFormats(language, timeZone),
  }
}
