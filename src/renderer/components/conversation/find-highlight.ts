import { useMutationObserver } from '@vueuse/core'
import { onScopeDispose, watch, type Ref } from 'vue'

const NAME = 'found'

/** Marks a text wherever it shows inside an element, without touching what Vue rendered. */
export function useFindHighlight(root: Readonly<Ref<HTMLElement | null>>, text: Ref<string>): void {
  function paint(): void {
    const needle = text.value.trim().toLowerCase()
    if (!needle || !root.value) return void CSS.highlights.delete(NAME)
    const highlight = new Highlight()
    const walker = document.createTreeWalker(root.value, NodeFilter.SHOW_TEXT)
    for (let node; (node = walker.nextNode());) {
      const content = node.textContent!.toLowerCase()
      for (let at = content.indexOf(needle); at >= 0; at = content.indexOf(needle, at + needle.length)) {
        highlight.add(
          new StaticRange({
            startContainer: node,
            startOffset: at,
            endContainer: node,
            endOffset: at + needle.length,
          }),
        )
      }
    }
    CSS.highlights.set(NAME, highlight)
  }
  watch(text, paint)
  useMutationObserver(root, paint, { childList: true, subtree: true })
  onScopeDispose(() => CSS.highlights.delete(NAME))
}
