/** This is apart from `codec.ts` because zlib takes 5 ms to load, and a repeat report unpacks nothing. */
import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import { codeOf } from '../../shared/user-error.ts'
import { Damaged } from './faults.ts'

export const CODEC = 'zstd'

const MOST_BUFFER_BYTES = 16 * 1024 * 1024

/**
 * Output buffers are made large enough for the whole result. Node's default needs a call and a copy for every 16 kB.
 */
const atLeastMinimum = (bytes: number): number => Math.max(Math.ceil(bytes), constants.Z_MIN_CHUNK)

export function compress(bytes: Buffer): Buffer {
  const params = { [constants.ZSTD_c_compressionLevel]: 1, [constants.ZSTD_c_checksumFlag]: 1 }
  return zstdCompressSync(bytes, { params, chunkSize: atLeastMinimum(bytes.length / 4 + 1024) })
}

/** Throws `Damaged` unless the bytes pass their checksum, and are `length` long if that is given. */
export function decompress(packed: Buffer, length?: number): Buffer {
  let bytes: Buffer
  try {
    const chunkSize = atLeastMinimum(Math.min(length ?? packed.length * 8, MOST_BUFFER_BYTES) + 1)
    bytes = zstdDecompressSync(packed, { chunkSize })
  } catch (error) {
    if (!/^(?:Z|ERR_INVALID_ARG)/.test(codeOf(error)) || codeOf(error).includes('memory')) throw error
    throw new Damaged(`packed data cannot be read: ${codeOf(error)}`)
  }
  if (length === undefined ? !bytes.length : bytes.length !== length)
    throw new Damaged('packed data is cut short')
  return bytes
}

export const pack = (value: unknown): Buffer => compress(Buffer.from(JSON.stringify(value)))
export const unpack = <Value>(packed: Buffer): Value => JSON.parse(decompress(packed).toString()) as Value
