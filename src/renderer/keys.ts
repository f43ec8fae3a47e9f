import { useEventListener } from '@vueuse/core'

const TYPING = 'input, textarea, select, [role=menu]'
const PRESSING = 'a, button, summary'

/** Single-key shortcuts. They rest while the user types or a dialog is open, and work on a Korean layout too. */
export function useKeys(actions: Record<string, () => void>): void {
  useEventListener(window, 'keydown', (event) => {
    const target = event.target as Element
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return
    if (target.closest(TYPING) || document.querySelector('dialog[open]')) return
    if (event.key === 'Enter' && target.closest(PRESSING)) return
    const latin = /^[ -~]+$/.test(event.key) && event.key !== 'Process'
    const action = actions[latin ? event.key : event.code.replace('Key', '').toLowerCase()]
    if (!action) return
    event.preventDefault()
    action()
  })
}

export const MODIFIER = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl '
