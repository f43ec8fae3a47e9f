<script setup lang="ts">
import { ChevronLast, ChevronLeft, ChevronRight } from '@lucide/vue'
import { computed, ref } from 'vue'
import { SLICE_CHARS, type ConversationRow } from '../../../shared/results/conversation.ts'
import { api } from '../../api.ts'
import { useThreadView } from '../../thread-view.ts'
import { t } from '../../words.ts'
import RichText from './RichText.vue'

/** A row's body. A long one is read a part at a time, so that 5 MB cost no more than 30 kB. */
const { row, lines = Infinity } = defineProps<{
  row: ConversationRow
  as: 'markdown' | 'text' | 'code'
  language?: string
  lines?: number
}>()
const { ask } = useThreadView()

const part = ref<number>()
const parts = computed(() => Math.ceil(row.body.length / SLICE_CHARS))
const slice = ask(
  () => (part.value === undefined ? undefined : { item: row.item, from: part.value * SLICE_CHARS }),
  api.session.slice,
)

const start = computed(() =>
  lines === Infinity
    ? row.body.text
    : row.body.text
        .split('\n', lines)
        .join('\n')
        .slice(0, lines * 160),
)
const text = computed(() => slice.value?.text ?? start.value)
</script>

<template>
  <div class="stack">
    <RichText v-if="as === 'markdown'" :markdown="text" />
    <p v-else-if="as === 'text'" class="plain">{{ text }}</p>
    <RichText
      v-else
      class="block"
      :class="{ tall: part !== undefined }"
      :tabindex="part === undefined ? undefined : 0"
      :code="text"
      :language="language"
    />
    <div v-if="start.length < row.body.length - 1" class="row small">
      <button class="link" @click="part = part === undefined ? 0 : undefined">
        {{ part === undefined ? t.conversation.showAll : t.conversation.showLess }}
      </button>
      <template v-if="part !== undefined && parts > 1">
        <span class="soft grow number">{{ t.conversation.part(part + 1, parts) }}</span>
        <button
          class="button small icon"
          :aria-label="t.conversation.previousPart"
          :disabled="!part"
          @click="part--"
        >
          <ChevronLeft />
        </button>
        <button
          class="button small icon"
          :aria-label="t.conversation.nextPart"
          :disabled="part === parts - 1"
          @click="part++"
        >
          <ChevronRight />
        </button>
        <button
          class="button small icon"
          :aria-label="t.conversation.lastPart"
          :disabled="part === parts - 1"
          @click="part = parts - 1"
        >
          <ChevronLast />
        </button>
      </template>
    </div>
  </div>
</template>

<style scoped>
.stack {
  gap: 4px;
}
.plain {
  white-space: pre-wrap;
}
.tall {
  max-height: 420px;
  overflow: auto;
}
</style>
