/** One transaction takes about this many bytes. That limits memory, the time under the lock, and the work that a kill wastes. */
export const STEP_BYTES = 12 * 1024 * 1024
/**
 * Each step reviews a session's last pages again, so a huge file goes in longer steps. Those need more memory, but
 * such files are too rare for every worker to have one.
 */
export const LONG_STEP_BYTES = 32 * 1024 * 1024

export const stepBytesOf = ({ size }: { size: number }): number =>
  size > 2 * LONG_STEP_BYTES ? LONG_STEP_BYTES : STEP_BYTES
