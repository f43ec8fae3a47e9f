/**
 * Days, weeks and months in a time zone. A "wall" time is an instant moved by the zone's offset, so that
 * UTC arithmetic on it gives local dates. Temporal would do this, but loading it takes longer than a report.
 */
import { UserError } from './user-error.ts'

export const MINUTE = 60_000
export const HOUR = 60 * MINUTE
export const DAY = 24 * HOUR
/** Usage is rolled up by quarter hours, because the days of every time zone start on one. */
export const SLOT_MS = 15 * 60_000
export const SLOTS_PER_DAY = DAY / SLOT_MS
const WEEK = 7 * DAY

/** A span starts at `from`, and ends just before `to`. */
export interface Span {
  from: number
  to: number
}

export const ALL_TIME: Span = { from: 0, to: Date.UTC(2200, 0) }

const dateOf = (wall: number): string => new Date(wall).toISOString().slice(0, 10)
const mondayOf = (wall: number): number => Math.floor((wall - 4 * DAY) / WEEK) * WEEK + 4 * DAY

function isoWeekOf(wall: number): string {
  const thursday = mondayOf(wall) + 3 * DAY
  const year = new Date(thursday).getUTCFullYear()
  return `${year}-W${String(Math.floor((thursday - Date.UTC(year, 0)) / WEEK) + 1).padStart(2, '0')}`
}

function offsetsIn(zone: string): (time: number) => number {
  if (!zone) return (time) => new Date(time).getTimezoneOffset() * -60_000
  if (zone === 'UTC') return () => 0
  let format: Intl.DateTimeFormat
  try {
    format = new Intl.DateTimeFormat('en', { timeZone: zone, timeZoneName: 'longOffset' })
  } catch {
    throw new UserError('usage', {
      en: `"${zone}" is not a time zone. Use an IANA name, such as Asia/Seoul or UTC.`,
      ko: `알 수 없는 시간대입니다: ${zone}. Asia/Seoul이나 UTC 같은 IANA 이름을 쓰세요.`,
    })
  }
  return (time) => {
    const [, sign, hours = 0, minutes = 0] = /GMT(?:(.)(\d+):(\d+))?/.exec(format.format(time))!
    return (sign === '+' ? 1 : -1) * (Number(hours) * HOUR + Number(minutes) * 60_000)
  }
}

export class Calendar {
  readonly #lookUp: (time: number) => number
  readonly #offsetsAtMidnight = new Map<number, number>()
  /** The time from an ISO week's start to the start of the user's week of that name, which shares most of its days. */
  readonly #weekShift: number

  /** An empty zone is the system's. Day 1 is Monday. */
  constructor(zone: string, weekStartDay = 1, weekStartHour = 0) {
    this.#lookUp = offsetsIn(zone)
    this.#weekShift = (weekStartDay - 1 - (weekStartDay > 4 ? 7 : 0)) * DAY + weekStartHour * HOUR
  }

  #offsetOn(day: number): number {
    let offset = this.#offsetsAtMidnight.get(day)
    if (offset === undefined) this.#offsetsAtMidnight.set(day, (offset = this.#lookUp(day * DAY)))
    return offset
  }

  wall(time: number): number {
    const day = Math.floor(time / DAY)
    const offset = this.#offsetOn(day)
    return time + (offset === this.#offsetOn(day + 1) ? offset : this.#lookUp(time))
  }

  /** Returns the first instant at which the clock shows `wall` or later. */
  instant(wall: number): number {
    const [early, late] = [wall - DAY, wall + DAY]
      .map((near) => wall - this.#lookUp(near))
      .sort((a, b) => a - b)
    return this.wall(early!) >= wall ? early! : late!
  }

  /** Days are counted from 1970, because numbers are quicker to compare than dates. */
  dayNumber(time: number): number {
    return Math.floor(this.wall(time) / DAY)
  }

  weekNumber(time: number): number {
    return mondayOf(this.wall(time) - this.#weekShift) / DAY
  }

  dayOf(time: number): string {
    return dateOf(this.wall(time))
  }

  weekOf(time: number): string {
    return isoWeekOf(this.wall(time) - this.#weekShift)
  }

  day(date: string): Span {
    const wall = /^\d{4}-\d\d-\d\d$/.test(date) ? Date.parse(date) : NaN
    if (Number.isNaN(wall) || dateOf(wall) !== date) {
      throw new UserError('usage', {
        en: `"${date}" is not a date. Write it as YYYY-MM-DD, such as 2027-01-02.`,
        ko: `올바른 날짜가 아닙니다: ${date}. 2027-01-02처럼 YYYY-MM-DD 형식으로 입력하세요.`,
      })
    }
    return { from: this.instant(wall), to: this.instant(wall + DAY) }
  }

  week(name: string): Span {
    const [, year, week] = /^([12]\d{3})-W(\d\d)$/.exec(name) ?? []
    if (!year)
      throw new UserError('usage', {
        en: `"${name}" is not a week. Write it as YYYY-Www, such as 2026-W53.`,
        ko: `올바른 주가 아닙니다: ${name}. 2026-W53처럼 YYYY-Www 형식으로 입력하세요.`,
      })
    const monday = mondayOf(Date.UTC(Number(year), 0, 4)) + (Number(week) - 1) * WEEK
    if (isoWeekOf(monday) !== name) {
      throw new UserError('usage', {
        en: `${year} has no week ${week}: its last is ${isoWeekOf(Date.UTC(Number(year), 11, 28))}.`,
        ko: `${year}년에는 ${week}주 차가 없습니다. 마지막 주는 ${isoWeekOf(Date.UTC(Number(year), 11, 28))}입니다.`,
      })
    }
    return {
      from: this.instant(monday + this.#weekShift),
      to: this.instant(monday + WEEK + this.#weekShift),
    }
  }

  /** The same time on the clock, a week earlier. */
  weekBefore(time: number): number {
    return this.instant(this.wall(time) - WEEK)
  }

  /** Both dates are included, and either may be left out. */
  between(since?: string, until?: string): Span {
    const span = {
      from: since ? this.day(since).from : ALL_TIME.from,
      to: until ? this.day(until).to : ALL_TIME.to,
    }
    if (since && until && span.from >= span.to) {
      throw new UserError('usage', {
        en: `The range starts on ${since}, which is after its end on ${until}.`,
        ko: `시작일(${since})이 종료일(${until})보다 늦습니다.`,
      })
    }
    return span
  }

  /** The dates that a span touches. */
  daysOf({ from, to }: Span): string[] {
    const first = this.dayNumber(from)
    return Array.from({ length: this.dayNumber(to - 1) - first + 1 }, (_, index) =>
      dateOf((first + index) * DAY),
    )
  }
}

/** Returns the full name of a zone. An empty one is the system's. */
export const zoneName = (zone: string): string =>
  new Intl.DateTimeFormat('en', { timeZone: zone || undefined }).resolvedOptions().timeZone
