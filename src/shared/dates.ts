/**
 * Dates as `Intl.DateTimeFormat` writes them, which the tests check. Making the first such formatter takes an eighth
 * of a repeat report's time.
 */
import { Calendar } from './calendar.ts'

/** The formats of the first group take an instant. The others take a date such as 2027-01-02, which has no zone. */
export type DateFormats = Record<
  'date' | 'dateTime' | 'dayTime' | 'time' | 'exactTime',
  (time: number) => string
> &
  Record<'day' | 'fullDay' | 'weekday', (date: string) => string> & {
    days: (first: string, last: string) => string
  }

interface Wording {
  /** Sunday comes first. */
  weekdays: string[]
  /** January is month 0. */
  day: (month: number, day: number) => string
  withYear: (day: string, year: number) => string
  withTime: (day: string, time: string) => string
}

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec']

const WORDINGS = {
  en: {
    weekdays: ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'],
    day: (month, day) => `${MONTHS[month]} ${day}`,
    withYear: (day, year) => `${day}, ${year}`,
    withTime: (day, time) => `${day}, ${time}`,
  },
  ko: {
    weekdays: ['일', '월', '화', '수', '목', '금', '토'],
    day: (month, day) => `${month + 1}월 ${day}일`,
    withYear: (day, year) => `${year}년 ${day}`,
    withTime: (day, time) => `${day} ${time}`,
  },
} satisfies Record<string, Wording>

const twoDigits = (amount: number): string => String(amount).padStart(2, '0')

/** An empty `zone` is the system's. */
export function dateFormats(language: keyof typeof WORDINGS, zone: string): DateFormats {
  const words: Wording = WORDINGS[language]
  // These take a date whose UTC fields are what the clock on the wall shows.
  const dayOf = (wall: Date): string => words.day(wall.getUTCMonth(), wall.getUTCDate())
  const fullDayOf = (wall: Date): string => words.withYear(dayOf(wall), wall.getUTCFullYear())
  const timeOf = (wall: Date): string => `${twoDigits(wall.getUTCHours())}:${twoDigits(wall.getUTCMinutes())}`

  let calendar: Calendar | undefined
  const ofInstant =
    (write: (wall: Date) => string) =>
    (time: number): string =>
      write(new Date((calendar ??= new Calendar(zone)).wall(time)))
  const day = (date: string): string => dayOf(new Date(date))
  const fullDay = (date: string): string => fullDayOf(new Date(date))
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
    date: ofInstant(fullDayOf),
    dateTime: ofInstant((wall) => words.withTime(fullDayOf(wall), timeOf(wall))),
    dayTime: ofInstant((wall) => words.withTime(dayOf(wall), timeOf(wall))),
    time: ofInstant(timeOf),
    exactTime: ofInstant((wall) => `${timeOf(wall)}:${twoDigits(wall.getUTCSeconds())}`),
    day,
    fullDay,
    weekday: (date) => words.weekdays[new Date(date).getUTCDay()]!,
  }
}
