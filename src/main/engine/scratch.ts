/**
 * Memory that is read into again at every step. With new buffers each time,
 * V8 ran a full collection for every 20 MB of transcript.
 */
export class Scratch {
  readonly #memory: Buffer
  #used = 0

  constructor(bytes: number) {
    this.#memory = Buffer.allocUnsafeSlow(bytes)
  }

  take(bytes: number): Buffer {
    if (this.#used + bytes > this.#memory.length) return Buffer.allocUnsafe(bytes)
    return this.#memory.subarray(this.#used, (this.#used += bytes))
  }

  /** Whatever was taken before is no longer to be read. */
  reset(): void {
    this.#used = 0
  }
}
