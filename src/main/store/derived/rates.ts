import { priceOf, type Price, type Tariff } from '../../../shared/models.ts'
import { readSettings } from '../settings.ts'
import type { Store } from '../store.ts'

export const standardTariff = (model: string): Tariff => ({ model, fast: false, us: false, long: false })

function savePrice(store: Store, id: number, price: Price | undefined): void {
  const { input = null, output = null, write5m = null, write1h = null, read = null } = price ?? {}
  store.run(
    'UPDATE rates SET input = ?, output = ?, write5m = ?, write1h = ?, read = ? WHERE id = ?',
    input,
    output,
    write5m,
    write1h,
    read,
    id,
  )
}

/** Maps tariffs to their rows in `rates`. An instance lasts for one transaction. */
export class Rates {
  readonly #store: Store
  readonly #ids = new Map<string, number>()
  readonly #tariffs = new Map<number, Tariff>()
  readonly #prices = new Map<string, Price | undefined>()

  constructor(store: Store) {
    this.#store = store
    for (const [id, model, fast, us, long] of store.tuples<[number, string, number, number, number]>(
      'SELECT id, model, fast, us, long FROM rates',
    )) {
      this.#note(id, { model, fast: fast === 1, us: us === 1, long: long === 1 })
    }
  }

  #note(id: number, tariff: Tariff): void {
    this.#ids.set(keyOf(tariff), id)
    this.#tariffs.set(id, tariff)
  }

  idOf(tariff: Tariff): number {
    let id = this.#ids.get(keyOf(tariff))
    if (id === undefined) {
      const { model, fast, us, long } = tariff
      const added = this.#store.run(
        'INSERT INTO rates (model, fast, us, long) VALUES (?, ?, ?, ?)',
        model,
        +fast,
        +us,
        +long,
      )
      this.#note((id = Number(added.lastInsertRowid)), tariff)
      savePrice(this.#store, id, this.priceOf(tariff))
    }
    return id
  }

  tariffOf(id: number): Tariff {
    return this.#tariffs.get(id)!
  }

  priceOf(tariff: Tariff): Price | undefined {
    const key = keyOf(tariff)
    if (!this.#prices.has(key)) this.#prices.set(key, priceOf(tariff, readSettings(this.#store).prices))
    return this.#prices.get(key)
  }

  /** Costs are worked out when asked for, so this reprices all history. */
  reprice(): void {
    for (const [id, tariff] of this.#tariffs) savePrice(this.#store, id, this.priceOf(tariff))
  }
}

const keyOf = ({ model, fast, us, long }: Tariff): string =>
  fast || us || long ? `${+fast}${+us}${+long} ${model}` : model
