/** The formats of the first group take an instant. The others take a date such as 2027-01-02, which has no zone. */
export type DateFormats = Record<
  'date' | 'dateTime' | 'dayTime' | 'time' | 'exactTime',
  (time: number) => string
> &
  Record<'day' | 'fullDay' | 'weekday', (date: string) => string> & {
    days: (first: string, last: string) => string
  }

const DAY = { month: 'short', day: 'numeric' } as const
const DATE = { ...DAY, year: 'numeric' } as const
const TIME = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const

/** An empty `zone` is the system's. */
export function dateFormats(language: string, zone: string): DateFormats {
  // A formatter is slow to make, and most commands use one or none.
  const formatter = (
    options: Intl.DateTimeFormatOptions,
    timeZone = zone || undefined,
  ): ((time: number | string) => string) => {
    let made: Intl.DateTimeFormat | undefined
    return (time: number | string): string =>
      (made ??= new Intl.DateTimeFormat(language, { ...options, timeZone })).format(new Date(time))
  }
  const [day, fullDay] = [formatter(DAY, 'UTC'), formatter(DATE, 'UTC')]
  return {
    // Within one year, the year is written once: first in Korean, and last in English.
    days: (first, last) => {
      if (first === last) return fullDay(first)
      const [from, to] =
        first.slice(0, 4) !== last.slice(0, 4)
          ? [fullDay, fullDay]
          : language === 'ko'
            ? [fullDay, day]
            : [day, fullDay]
      return `${from(first)} – ${to(last)}`
    },
    date: formatter(DATE),
    dateTime: formatter({ ...DATE, ...TIME }),
    dayTime: formatter({ ...DAY, ...TIME }),
    time: formatter(TIME),
    exactTime: formatter({ ...TIME, second: '2-digit' }),
    day,
    fullDay,
    weekday: formatter({ weekday: 'short' }, 'UTC'),
  }
}
