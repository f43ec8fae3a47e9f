import { join } from 'node:path'
import { expect, it, onTestFinished, vi } from 'vitest'
import { App } from '../../src/main/api/app.ts'
import { createHandler } from '../../src/main/api/handler.ts'
import { scratchHome } from '../support/history.ts'

it("answers on the desktop's scheme, and ends an event stream when its body is cancelled", async () => {
  const home = scratchHome()
  const app = await App.start({ host: 'desktop', dataDir: home.dataDir, claudeDirs: [home.claudeDir] })
  onTestFinished(() => app.close())
  const handle = createHandler(app, join(import.meta.dirname, '../../out/renderer'))
  const post = (method) => handle(new Request(`tidemark://app/api/app/${method}`, { method: 'POST' }))

  const page = await handle(new Request('tidemark://app/#/sessions'))
  expect(page.headers.get('content-security-policy')).toContain("script-src 'self'")
  const [, script] = /src="\.(\/assets\/[^"]+\.js)"/.exec(await page.text())
  expect((await handle(new Request(`tidemark://app${script}`))).headers.get('content-type')).toContain(
    'text/javascript',
  )
  expect((await (await post('about')).json()).json.host).toBe('desktop')

  const stream = (await post('changes')).body.getReader()
  await stream.read()
  expect(app.changes.size).toBe(1)
  await stream.cancel()
  await vi.waitFor(() => expect(app.changes.size).toBe(0))
})
