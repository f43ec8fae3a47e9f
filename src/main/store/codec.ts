import { Damaged } from './faults.ts'

/** Parses JSON that was stored as text. SQLite does not notice when a byte of it changes. */
export function fromJson<Value>(stored: string): Value {
  try {
    return JSON.parse(stored) as Value
  } catch {
    throw new Damaged('a stored value is garbled')
  }
}
