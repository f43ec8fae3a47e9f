import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib'

export const CODEC = 'zstd'

const PARAMS = { [constants.ZSTD_c_compressionLevel]: 1, [constants.ZSTD_c_checksumFlag]: 1 }

/** Output buffers are sized to be filled once; Node's default of 16 kB costs a call and a copy for each. */
const atLeastMinimum = (bytes: number): number => Math.max(Math.ceil(bytes), constants.Z_MIN_CHUNK)

export const compress = (bytes: Buffer): Buffer =>
  zstdCompressSync(bytes, { params: PARAMS, chunkSize: atLeastMinimum(bytes.length / 3 + 1024) })

export const decompress = (packed: Buffer, length = packed.length * 8): Buffer =>
  zstdDecompressSync(packed, { chunkSize: atLeastMinimum(length + 1) })

export const pack = (value: unknown): Buffer => compress(Buffer.from(JSON.stringify(value)))
export const unpack = <Value>(packed: Buffer): Value => JSON.parse(decompress(packed).toString()) as Value
