import { EventPublisher } from '@orpc/server'
import type { About, Change } from '../../shared/results/status.ts'
import { Engine, type EngineOptions } from '../engine/engine.ts'

export interface AppOptions extends EngineOptions {
  host: About['host']
  demo?: boolean
}

/** What a page talks to: the user's history, or the demo, which has a database of its own. */
export class App {
  readonly options: AppOptions
  readonly changes = new EventPublisher<{ change: Change }>({ maxBufferedEvents: 200 })
  /** The user's own history. A host that was started on the demo leaves it alone until the demo is left. */
  own: Engine | undefined
  #demo: Engine | undefined

  private constructor(options: AppOptions) {
    this.options = options
  }

  static async start(options: AppOptions): Promise<App> {
    const app = new App(options)
    await app.showDemo(options.demo ?? false)
    return app
  }

  get engine(): Engine {
    return (this.#demo ?? this.own)!
  }

  get inDemo(): boolean {
    return this.#demo !== undefined
  }

  async showDemo(shown: boolean): Promise<void> {
    if (shown) {
      const { prepareDemo } = await import('../demo/demo.ts')
      this.#demo ??= this.#start({ ...this.options, ...prepareDemo(this.options.dataDir) })
      const { language, theme } = (this.own ?? this.#demo).scope.settings
      this.#demo.updateSettings({ language, theme, welcomed: true })
    } else {
      const demo = this.#demo
      this.own ??= this.#start(this.options)
      this.#demo = undefined
      await demo?.close()
    }
    this.changes.publish('change', { status: this.engine.status, sessions: 'all' })
  }

  async close(): Promise<void> {
    await Promise.all([this.own?.close(), this.#demo?.close()])
  }

  #start(options: EngineOptions): Engine {
    const engine = new Engine(options)
    return engine.on('change', (change) => engine === this.engine && this.changes.publish('change', change))
  }
}
