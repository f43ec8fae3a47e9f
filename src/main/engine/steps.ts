/** One transaction takes about this many bytes. That limits memory, the time under the lock, and the work that a kill wastes. */
export const STEP_BYTES = 12 * 1024 * 1024
/** Each step reviews a session's last pages again, so a huge file is quicker in longer steps. Those need 40 MB more. */
export const LONG_STEP_BYTES = 32 * 1024 * 1024
