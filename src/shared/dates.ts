import { Calendar } from './calendar.ts'

const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ')

/** As `Intl` writes them. Loading its patterns would add a tenth to a report's time. */
const STYLES = {
  en: {
    day: (date: Date) => `${MONTHS[date.getUTCMonth()]} ${date.getUTCDate()}`,
    withYear: (day: string, year: number) => `${day}, ${year}`,
    beforeTime: ', ',
    weekdays: 'Sun Mon Tue Wed Thu Fri Sat'.split(' '),
  },
  ko: {
    day: (date: Date) => `${date.getUTCMonth() + 1}월 ${date.getUTCDate()}일`,
    withYear: (day: string, year: number) => `${year}년 ${day}`,
    beforeTime: ' ',
    weekdays: [...'일월화수목금토'],
  },
}

/** The first take an instant; the others a calendar date such as 2027-01-02, which has no zone. */
export type DateFormats = Record<
  'date' | 'dateTime' | 'dayTime' | 'time' | 'exactTime',
  (time: number) => string
> &
  Record<'day' | 'fullDay' | 'weekday', (date: string) => string>

export function dateFormats(language: keyof typeof STYLES, timeZone: string): DateFormats {
  const { day, withYear, beforeTime, weekdays } = STYLES[language]
  const calendar = new Calendar(timeZone)
  const local = (time: number): Date => new Date(calendar.wall(time))
  const fullDay = (date: Date): string => withYear(day(date), date.getUTCFullYear())
  const clock = (time: number, length = 5): string =>
    local(time)
      .toISOString()
      .slice(11, 11 + length)
  return {
    date: (time) => fullDay(local(time)),
    dateTime: (time) => fullDay(local(time)) + beforeTime + clock(time),
    dayTime: (time) => day(local(time)) + beforeTime + clock(time),
    time: (time) => clock(time),
    exactTime: (time) => clock(time, 8),
    day: (date) => day(new Date(date)),
    fullDay: (date) => fullDay(new Date(date)),
    weekday: (date) => weekdays[new Date(date).getUTCDay()]!,
  }
}
