import { Store } from '../store.ts'
import { Rates } from './rates.ts'
import type { PlacedPassage } from './search-index.ts'
import { UsageWriter } from './usage-writer.ts'

/**
 * Collects the changes of one transaction, so that the sums, the index and each session's row are written only once.
 */
export interface Changes {
  store: Store
  rates: Rates
  calls: UsageWriter
  passages: PlacedPassage[]
  sessions: Set<number>
  /** The project of each working directory that was looked up. */
  projects: Map<string, string>
}
