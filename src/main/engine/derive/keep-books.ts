import { verdictOf, type Verdict } from '../../../shared/findings.ts'
import { review } from '../../advice/verdict/review.ts'
import {
  billedCalls,
  copiedCalls,
  PAGES_OF_INFLUENCE,
  SESSION_START,
  setBooked,
  unbookedFrom,
} from '../../store/derived/bills.ts'
import { lastReview, saveEntries } from '../../store/derived/books.ts'
import type { Changes } from '../../store/derived/changes.ts'
import { findingsAndMoments } from '../../store/derived/observations.ts'
import type { SessionRef } from '../../store/derived/sessions.ts'
import { dismissalsOf } from '../../store/dismissals.ts'
import { priceOverhead } from './overhead-costs.ts'

interface SessionTraits {
  startup: number
  headless: boolean
  hasCopies: boolean
}

/** Brings a session's books up to date, and returns its verdict. New lines cost only the last few stretches. */
export function keepBooks(
  { store, rates }: Changes,
  { key, id }: SessionRef,
  traits: SessionTraits,
): Verdict {
  const last = lastReview(store, key)
  // The owner of a copied call can change without any change to this session's pages.
  const allMayDiffer = traits.hasCopies || last.hasCopies || traits.headless !== last.headless
  const from = allMayDiffer ? SESSION_START : unbookedFrom(store, key)
  if (!from) return verdictOf(last.points)

  const copied = traits.hasCopies ? copiedCalls(store, key) : new Set()
  const calls = billedCalls(store, key, from).map((call) =>
    Object.assign(call, { own: !copied.has(call.checksum), price: rates.priceOf(call.tariff) }),
  )
  const findings = findingsAndMoments(store, key, from.page - PAGES_OF_INFLUENCE)
  const { points, entries } = review({ ...traits, calls, findings, dismissed: dismissalsOf(store, id) })

  saveEntries(store, key, from.call, entries)
  priceOverhead(store, key, calls, traits.startup)
  setBooked(store, key, true)
  return verdictOf([...last.points.filter(({ call }) => call < from.call), ...points])
}
