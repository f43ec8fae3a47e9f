<script setup lang="ts">
import { until } from '@vueuse/core'
import { computed, nextTick, reactive, useTemplateRef, watch } from 'vue'
import type { SessionDetail, ShownFinding } from '../../../shared/results/session.ts'
import { api } from '../../api.ts'
import { useApp } from '../../stores/app.ts'
import { useThreadView } from '../../thread-view.ts'
import { t } from '../../words.ts'
import FindingCard from './FindingCard.vue'

const TOP = 3
/** A longer fold gets its cards only once it is opened, because a huge session has thousands. */
const MOST_READY = 30

const { session } = defineProps<{ session: SessionDetail }>()
const [app, { query, set, chosenCall }] = [useApp(), useThreadView()]
const list = useTemplateRef<HTMLElement>('list')

const active = computed(() => session.findings.filter(({ dismissed }) => !dismissed))
const folds = computed(() => {
  const dismissed = session.findings.filter((finding) => finding.dismissed)
  const rest = active.value.slice(TOP)
  return [
    { name: 'rest', title: t.value.detail.moreFindings(rest.length), findings: rest },
    { name: 'dismissed', title: t.value.detail.dismissed(dismissed.length), findings: dismissed },
  ].filter(({ findings }) => findings.length)
})

const leading = computed(
  () => active.value.find(({ key }) => key === session.verdict.lead?.finding) ?? active.value[0],
)

/** The open card is the chosen one, else the shortest that covers the selected call, else the verdict's. */
const opened = computed(() => {
  const at = query.value.agent ? undefined : chosenCall.value
  const covering = active.value.filter(
    (finding) => at !== undefined && finding.call <= at && at <= finding.lastCall,
  )
  return (
    query.value.finding ??
    (covering.sort((a, b) => a.lastCall - a.call - (b.lastCall - b.call))[0] ?? leading.value)?.key
  )
})

const unfolded = reactive(new Set<string>())
const holdsOpened = (name: string, findings: ShownFinding[]): boolean =>
  name === 'rest' && findings.some(({ key }) => key === opened.value)

watch(opened, async () => {
  await nextTick()
  const [pane, card] = [list.value, list.value?.querySelector<HTMLElement>('.open')]
  if (!pane || !card) return
  // Only this pane scrolls. `scrollIntoView` would also move the chart away from under the pointer.
  const lowest = card.offsetTop + card.offsetHeight - pane.clientHeight
  pane.scrollTop = Math.min(card.offsetTop, Math.max(pane.scrollTop, lowest))
})

/** The card moves to another list, which would drop the focus. It goes to the next card, or follows the one brought back. */
async function setDismissed(
  { key, kind }: Pick<ShownFinding, 'key' | 'kind'>,
  dismissed: boolean,
): Promise<void> {
  const at = active.value.findIndex((finding) => finding.key === key)
  await api.session.dismiss({ id: session.id, finding: key, dismissed })
  // Undo can come after the screen was left.
  if (!list.value) return
  await until(() => session.findings.find((finding) => finding.key === key)?.dismissed ?? dismissed).toBe(
    dismissed,
  )
  const next = dismissed ? (active.value[at] ?? active.value.at(-1))?.key : key
  set({ finding: next })
  // The next card may lie in a fold, which opens with it.
  await until(() => query.value.finding).toBe(next)
  await nextTick()
  list.value?.querySelector<HTMLElement>(next ? `[data-finding="${CSS.escape(next)}"]` : 'summary')?.focus()
  if (dismissed) {
    const undo = (): unknown => app.attempt(() => setDismissed({ key, kind }, false))
    app.offerUndo(t.value.conversation.dismissed(t.value.findings.kinds[kind].name), undo)
  }
}
const toggleDismissed = (finding: ShownFinding): unknown =>
  app.attempt(() => setDismissed(finding, !finding.dismissed))
</script>

<template>
  <section ref="list" class="stack" :aria-label="t.detail.findings">
    <h2>
      {{ t.detail.findings }} <span class="soft">{{ active.length || '' }}</span>
    </h2>
    <FindingCard
      v-for="finding in active.slice(0, TOP)"
      :key="finding.key"
      :finding="finding"
      :open="finding.key === opened"
      @toggle-dismissed="toggleDismissed(finding)"
    />
    <slot />
    <p v-if="!active.length" class="soft">{{ t.detail.noFindings }}</p>
    <details
      v-for="{ name, title, findings } in folds"
      :key="name"
      :open="holdsOpened(name, findings) || undefined"
      @toggle="unfolded.add(name)"
    >
      <summary>{{ title }}</summary>
      <div
        v-if="findings.length <= MOST_READY || unfolded.has(name) || holdsOpened(name, findings)"
        class="stack"
      >
        <FindingCard
          v-for="finding in findings"
          :key="finding.key"
          :finding="finding"
          :open="finding.key === opened"
          @toggle-dismissed="toggleDismissed(finding)"
        />
      </div>
    </details>
    <details v-if="session.checks.passed.length">
      <summary>{{ t.detail.passed(session.checks.passed.length) }}</summary>
      <ul class="soft small">
        <li v-for="kind in session.checks.passed" :key="kind">{{ t.findings.kinds[kind].name }}</li>
      </ul>
    </details>
    <details v-if="session.checks.unchecked.length">
      <summary>{{ t.detail.unchecked(session.checks.unchecked.length) }}</summary>
      <ul class="soft small">
        <li v-for="{ kind, why } in session.checks.unchecked" :key="kind">
          {{ t.findings.kinds[kind].name }}: {{ t.detail.why[why] }}
        </li>
      </ul>
    </details>
  </section>
</template>

<style scoped>
section {
  gap: 6px;
}
h2 {
  line-height: 28px;
}
summary {
  color: var(--soft);
  line-height: 24px;
}
summary:hover {
  color: var(--ink);
}
ul {
  padding: 0 0 4px 14px;
}
</style>
