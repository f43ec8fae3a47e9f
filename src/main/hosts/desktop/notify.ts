import { Notification } from 'electron'
import type { Notice } from '../../../shared/results/live.ts'
import { showWindow } from './window.ts'

const MOST_HELD = 20
/** A notification that nothing refers to is collected, and its click with it. */
const held: Notification[] = []

export function notify({ title, body, sessionId }: Notice): void {
  if (!Notification.isSupported()) return
  // Linux's notification servers read markup in the body.
  const text = process.platform === 'linux' ? body.replaceAll('<', '‹').replaceAll('>', '›') : body
  const notification = new Notification({ title, body: text }).on('click', () => showWindow(sessionId))
  if (held.push(notification) > MOST_HELD) held.shift()
  notification.show()
}
