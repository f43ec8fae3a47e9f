import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { dateFormats } from '../../src/shared/dates.ts'
import { LANGUAGES } from '../../src/shared/format.ts'

const DAY = { month: 'short', day: 'numeric' }
const DATE = { ...DAY, year: 'numeric' }
const TIME = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' }
const OF_INSTANTS = {
  date: DATE,
  dateTime: { ...DATE, ...TIME },
  dayTime: { ...DAY, ...TIME },
  time: TIME,
  exactTime: { ...TIME, second: '2-digit' },
}
const OF_DATES = { day: DAY, fullDay: DATE, weekday: { weekday: 'short' } }
const ZONES = ['', 'UTC', 'Asia/Seoul', 'America/St_Johns', 'Australia/Lord_Howe']
const instants = fc.integer({ min: 0, max: Date.UTC(2100, 0) })

test.each(LANGUAGES)('times are written in %s as Intl writes them', (language) => {
  for (const zone of ZONES)
    for (const [name, options] of Object.entries(OF_INSTANTS)) {
      const intl = new Intl.DateTimeFormat(language, { ...options, timeZone: zone || undefined })
      const write = dateFormats(language, zone)[name]
      fc.assert(fc.property(instants, (time) => void expect(write(time)).toBe(intl.format(time))))
    }
})

test.each(LANGUAGES)('dates are written in %s as Intl writes them, whatever the zone', (language) => {
  for (const [name, options] of Object.entries(OF_DATES)) {
    const intl = new Intl.DateTimeFormat(language, { ...options, timeZone: 'UTC' })
    const write = dateFormats(language, 'America/St_Johns')[name]
    fc.assert(
      fc.property(instants, (time) => {
        expect(write(new Date(time).toISOString().slice(0, 10))).toBe(intl.format(time))
      }),
    )
  }
})
