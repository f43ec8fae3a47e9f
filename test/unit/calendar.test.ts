import * as fc from 'fast-check'
import { Temporal } from 'temporal-polyfill'
import { expect, it } from 'vitest'
import { Calendar } from '../../src/shared/calendar.ts'

const ZONES = [
  'UTC',
  'Asia/Seoul',
  'America/Los_Angeles',
  'America/Santiago',
  'America/Havana',
  'Asia/Kathmandu',
  'Australia/Lord_Howe',
  'Pacific/Kiritimati',
]
const zone = fc.constantFrom(...ZONES)
const time = fc.integer({ min: Date.UTC(2024, 0), max: Date.UTC(2029, 0) })
const iso = ({ from, to }) => [from, to].map((instant) => new Date(instant).toISOString().slice(0, 16))

it('agrees with Temporal on days and ISO weeks', async () => {
  await fc.assert(
    fc.property(zone, time, (name, instant) => {
      const there = Temporal.Instant.fromEpochMilliseconds(instant).toZonedDateTimeISO(name)
      const calendar = new Calendar(name)
      expect(calendar.dayOf(instant)).toBe(there.toPlainDate().toString())
      expect(calendar.weekOf(instant)).toBe(
        `${there.yearOfWeek}-W${String(there.weekOfYear).padStart(2, '0')}`,
      )
    }),
    { seed: 1, numRuns: 500 },
  )
})

it.each(ZONES)('starts every day of a year when Temporal does in %s', (name) => {
  const calendar = new Calendar(name)
  for (let date = Temporal.PlainDate.from('2026-01-01'); date.year === 2026; date = date.add({ days: 1 })) {
    expect(calendar.day(date.toString()).from).toBe(date.toZonedDateTime(name).epochMilliseconds)
  }
})

it('puts each instant in the one week that it names, for any start day and hour', async () => {
  await fc.assert(
    fc.property(zone, time, fc.integer({ min: 1, max: 7 }), fc.nat(23), (name, instant, day, hour) => {
      const calendar = new Calendar(name, day, hour)
      const { from, to } = calendar.week(calendar.weekOf(instant))
      expect(from <= instant && instant < to).toBe(true)
      expect(calendar.week(calendar.weekOf(to)).from).toBe(to)
    }),
    { seed: 2, numRuns: 500 },
  )
})

it('bounds weeks at a year end, a change of the clocks and a chosen reset', () => {
  expect(iso(new Calendar('Asia/Seoul').week('2026-W53'))).toEqual(['2026-12-27T15:00', '2027-01-03T15:00'])
  expect(iso(new Calendar('America/Los_Angeles').week('2026-W10'))).toEqual([
    '2026-03-02T08:00',
    '2026-03-09T07:00',
  ])
  expect(iso(new Calendar('UTC', 7).week('2026-W10'))).toEqual(['2026-03-01T00:00', '2026-03-08T00:00'])
  expect(iso(new Calendar('UTC', 4, 9).week('2026-W10'))).toEqual(['2026-03-05T09:00', '2026-03-12T09:00'])
})

it('names the cause of a bad week, date, range or zone', () => {
  const calendar = new Calendar('UTC')
  expect(() => calendar.week('2025-W53')).toThrow('2025 has no week 53: its last is 2025-W52')
  expect(() => calendar.week('53')).toThrow('YYYY-Www')
  expect(() => calendar.day('2026-02-30')).toThrow('not a date')
  expect(() => calendar.between('2026-03-02', '2026-03-01')).toThrow('after its end')
  expect(() => new Calendar('Mars/Olympus')).toThrow('not a time zone')
})
