import type { Download } from '../shared/results/report.ts'

/** The browser, or Electron's save dialog, takes it from here. */
export function download({ name, mediaType, text }: Download): void {
  const href = URL.createObjectURL(new Blob([text], { type: `${mediaType};charset=utf-8` }))
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}
