<script setup lang="ts">
import { ChevronDown, ChevronUp } from '@lucide/vue'
import { watchDebounced } from '@vueuse/core'
import { computed, onScopeDispose, shallowRef } from 'vue'
import { api } from '../../api.ts'
import { useApp } from '../../stores/app.ts'
import { useThreadView } from '../../thread-view.ts'
import { t } from '../../words.ts'

const text = defineModel<string>({ required: true })
defineEmits<{ leave: [] }>()
const [app, { address, place, select }] = [useApp(), useThreadView()]
const found = shallowRef<number[]>()
const at = computed(() => found.value?.indexOf(place.value?.item ?? -1) ?? -1)

let latest = 0
onScopeDispose(() => latest++)

/** A long session is gone through in steps, and matches show as they come. */
async function find(): Promise<void> {
  const turn = ++latest
  const wanted = text.value.trim()
  let items: number[] = []
  found.value = undefined
  for (let from: number | null = 0; wanted && from !== null;) {
    const step: { items: number[]; next: number | null } = await api.session.find({
      ...address.value,
      text: wanted,
      from,
    })
    if (turn !== latest) return
    if (!items.length && step.items.length) select({ item: step.items[0] })
    found.value = items = [...items, ...step.items]
    from = step.next
  }
}
watchDebounced(text, () => app.attempt(find), { debounce: 120 })

function go(forward: boolean): void {
  const [items, here] = [found.value ?? [], place.value?.item ?? -1]
  const item = forward
    ? (items.find((n) => n > here) ?? items[0])
    : (items.findLast((n) => n < here) ?? items.at(-1))
  if (item !== undefined) select({ item })
}
</script>

<template>
  <input
    v-model="text"
    type="search"
    :aria-label="t.conversation.find"
    :placeholder="t.conversation.findHint"
    @keydown.enter="go(!$event.shiftKey)"
    @keydown.esc="$emit('leave')"
  />
  <template v-if="found">
    <span class="soft small number fixed" role="status">{{
      t.conversation.matches(at + 1, found.length)
    }}</span>
    <button class="button quiet small icon" :aria-label="t.conversation.previous" @click="go(false)">
      <ChevronUp />
    </button>
    <button class="button quiet small icon" :aria-label="t.conversation.next" @click="go(true)">
      <ChevronDown />
    </button>
  </template>
</template>

<style scoped>
input {
  flex: 1 1 90px;
  width: 90px;
}
</style>
