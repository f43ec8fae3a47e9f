/**
 * The file that holds the trained models: a line of JSON with the small ones, then a table of signed bytes for each
 * text model, and one for the commonness of terms.
 */
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { COMMONNESS_BUCKETS, TEXTS, type PromptModels } from './models.ts'
import type { TextModel } from './text-model.ts'

/** In the line of JSON, a table's length stands in for the table. */
type Head = Pick<PromptModels, 'signal'> & { text: TextModel<number>[] }

export function encodeModels({ text, signal, commonness }: PromptModels): Buffer {
  const head: Head = {
    text: TEXTS.map((name) => ({ ...text[name], weights: text[name].weights.length })),
    signal,
  }
  const tables = [...TEXTS.map((name) => text[name].weights), commonness]
  return Buffer.concat([
    Buffer.from(`${JSON.stringify(head)}\n`),
    ...tables.map((table) => Buffer.from(table)),
  ])
}

export function decodeModels(bytes: Buffer): PromptModels {
  let at = bytes.indexOf('\n') + 1
  const head = JSON.parse(bytes.toString('utf8', 0, at)) as Head
  function nextTable(length: number): Int8Array {
    at += length
    return new Int8Array(bytes.buffer, bytes.byteOffset + at - length, length)
  }
  const text = Object.fromEntries(
    head.text.map((model, n) => [TEXTS[n], { ...model, weights: nextTable(model.weights) }]),
  ) as PromptModels['text']
  return { text, signal: head.signal, commonness: nextTable(COMMONNESS_BUCKETS) }
}

let loaded: PromptModels | undefined

/**
 * Reads the models on first use. `imports` in package.json names the file, so the source and the build both find it.
 */
export const trainedModels = (): PromptModels =>
  (loaded ??= decodeModels(readFileSync(createRequire(import.meta.url).resolve('#prompt-weights'))))
