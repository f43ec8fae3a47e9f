import type * as Zlib from 'node:zlib'

let loaded: typeof Zlib | undefined

/** Loaded on first use: it brings Node's streams with it, and a repeat report needs neither. */
export const zlib = (): typeof Zlib => (loaded ??= process.getBuiltinModule('node:zlib'))

export const crc32 = (data: string | Buffer): number => zlib().crc32(data)
