/** Reserving the memory itself causes one full collection, which a command that reads a few new lines is spared. */
const WORTH_RESERVING_BYTES = 2 * 1024 * 1024

/**
 * Memory that every step reads into again. With new buffers each time, V8 runs a full garbage collection for every 20
 * MB of transcript.
 */
export class Scratch {
  readonly #bytes: number
  #memory: Buffer | undefined
  #used = 0

  constructor(bytes: number) {
    this.#bytes = bytes
  }

  take(bytes: number): Buffer {
    const from = this.#used
    if (from + bytes > this.#bytes) return Buffer.allocUnsafe(bytes)
    this.#used += bytes
    if (this.#used > WORTH_RESERVING_BYTES) this.#memory ??= Buffer.allocUnsafeSlow(this.#bytes)
    return this.#memory?.subarray(from, this.#used) ?? Buffer.allocUnsafe(bytes)
  }

  /** After this, the buffers that were taken earlier must not be read. */
  reset(): void {
    this.#used = 0
  }
}
