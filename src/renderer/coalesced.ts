import { promiseTimeout } from '@vueuse/core'

/** Runs `work` one at a time. Any number of calls during a run lead to one more, after `restMs`. */
export function coalesced(work: () => Promise<void>, restMs: () => number): () => Promise<void> {
  let running: Promise<void> | undefined
  let again = false
  async function run(): Promise<void> {
    try {
      do {
        again = false
        await work()
        if (restMs()) await promiseTimeout(restMs())
      } while (again)
    } finally {
      running = undefined
    }
  }
  return () => {
    again = true
    return (running ??= run())
  }
}
