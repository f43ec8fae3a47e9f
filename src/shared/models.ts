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
  /** This is set for a 200k model that the client compacts before its context window is full. */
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

/** A router's path, a region and the maker, as in `openrouter/anthropic/`, `bedrock/us.anthropic.` or an ARN. */
const ROUTE = /^(?:.*[/,])?(?:(?:[a-z-]{2,8}\.)?anthropic(?:[.:]|--?)|databricks-)?/
/** These endings do not change the price. Others, such as `:free` and `-fast`, do. */
const ENDING = /(?:-v\d(?::\d)?)?(?:[:-]thinking|:beta|[@-]latest|@default)?(?:\[1m\])?$/
const VERSION_FIRST = /^claude-(\d(?:-\d)?)-([a-z]+)/

/** A name must match an id or a declared alias in full, because a near match would give a new model an old price. */
function lookUp(spelling: string): Model | undefined {
  const exact = bySpelling.get(spelling)
  // Whoever makes an application profile chooses its name, which says nothing about the model.
  if (exact || spelling.includes('application-inference-profile/')) return exact
  const bare = spelling
    .toLowerCase()
    .replace(ROUTE, '')
    .replace(ENDING, '')
    .replace(/[.@_ ]/g, '-')
  return bySpelling.get(bare) ?? bySpelling.get(bare.replace(VERSION_FIRST, 'claude-$2-$1'))
}

/** An import asks for the same dated spelling on line after line. */
let latest: { spelling: string; model?: Model } = { spelling: '' }

export function findModel(spelling: string): Model | undefined {
  if (spelling !== latest.spelling) latest = { spelling, model: lookUp(spelling) }
  return latest.model
}

export const modelId = (spelling: string): string => findModel(spelling)?.id ?? spelling
export const modelName = (spelling: string): string => findModel(spelling)?.name ?? spelling

/** The prices that the user typed, by model id. A field that the user left empty is absent. */
export type OwnPrices = Record<string, Partial<Price>>

/** These are the usual multiples of the input price. They stand in for the prices of a model that is not listed. */
const USUAL: Price = { input: 1, output: 5, write5m: 1.25, write1h: 2, read: 0.1 }

const eachPrice = (priceOfField: (field: keyof Price) => number): Price => ({
  input: priceOfField('input'),
  output: priceOfField('output'),
  write5m: priceOfField('write5m'),
  write1h: priceOfField('write1h'),
  read: priceOfField('read'),
})

/** Returns the prices that apply where the user typed none. A model that is not listed needs an input price for that. */
export function defaultPrice(model: Model | undefined, { input }: Partial<Price> = {}): Price | undefined {
  return model?.price ?? (input === undefined ? undefined : eachPrice((field) => input * USUAL[field]))
}

/** The user may have entered a price under a router's spelling of the model. */
export const ownPriceOf = (model: string, overrides: OwnPrices): Partial<Price> | undefined =>
  Object.hasOwn(overrides, model)
    ? overrides[model]
    : Object.entries(overrides).find(([spelling]) => modelId(spelling) === model)?.[1]

export function priceOf(tariff: Tariff, overrides: OwnPrices): Price | undefined {
  const model = findModel(tariff.model)
  const own = ownPriceOf(tariff.model, overrides) ?? {}
  const standard = defaultPrice(model, own)
  if (!standard) return undefined
  const tier = (tariff.long && model?.longContext?.price) || standard
  const factor = (tariff.fast ? (model?.fast ?? 1) : 1) * (tariff.us ? table.usInference : 1)
  return eachPrice((field) => {
    const typed = own[field]
    if (typed === undefined) return tier[field] * factor
    // A long prompt costs the same multiple of the user's price as it does of the list price.
    return typed * (tier === standard ? 1 : tier[field] / standard[field]) * factor
  })
}
