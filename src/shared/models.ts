import table from '../../resources/models.json' with { type: 'json' }

/** USD per million tokens. */
export interface Price {
  input: number
  output: number
  write5m: number
  write1h: number
  read: number
}

export interface Model {
  id: string
  name: string
  window: number
  price: Price
  aliases?: string[]
  /** What fast mode multiplies the price by. */
  fast?: number
  longContext?: { above: number; price: Price }
  /** A 200k model that today's client still compacts ahead of its window. */
  reservesBuffer?: boolean
}

/** What decides the price of a call, besides its tokens. */
export interface Tariff {
  model: string
  fast: boolean
  us: boolean
  long: boolean
}

export const MODELS: Model[] = table.models
export const PRICES_DATE = table.date
export const WEB_SEARCH_USD = table.webSearchUsd

const bySpelling = new Map(
  MODELS.flatMap((model) => [model.id, ...(model.aliases ?? [])].map((id) => [id, model] as const)),
)

const BEDROCK = /^(?:[a-z-]{2,8}\.)?anthropic\.(.+?)(?:-v\d(?::\d)?)?$/

/** Exact ids and declared aliases only: a near match would give a new model an old price. */
export function findModel(spelling: string): Model | undefined {
  const exact = bySpelling.get(spelling)
  if (exact) return exact
  const bare = spelling.replace(/\[1m\]$/, '')
  return bySpelling.get((BEDROCK.exec(bare)?.[1] ?? bare).replace('@', '-'))
}

export const modelId = (spelling: string): string => findModel(spelling)?.id ?? spelling
export const modelName = (spelling: string): string => findModel(spelling)?.name ?? spelling

export function priceOf(tariff: Tariff, overrides: Record<string, Price>): Price | undefined {
  const model = findModel(tariff.model)
  const listed = tariff.long ? model?.longContext?.price : model?.price
  const base = Object.hasOwn(overrides, tariff.model) ? overrides[tariff.model] : listed
  if (!base) return undefined
  const factor = (tariff.fast ? (model?.fast ?? 1) : 1) * (tariff.us ? table.usInference : 1)
  return {
    input: base.input * factor,
    output: base.output * factor,
    write5m: base.write5m * factor,
    write1h: base.write1h * factor,
    read: base.read * factor,
  }
}
