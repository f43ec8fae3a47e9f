<script setup lang="ts">
import { Check, Copy } from '@lucide/vue'
import { refAutoReset } from '@vueuse/core'
import { useApp } from '../stores/app.ts'
import { t } from '../words.ts'

const { text, label } = defineProps<{ text: string; label?: string }>()
const app = useApp()
const copied = refAutoReset(false, 1500)

const copy = (): Promise<unknown> =>
  app.attempt(async () => {
    await navigator.clipboard.writeText(text)
    copied.value = true
  })
</script>

<template>
  <button
    :class="label ? 'button' : 'button quiet small icon'"
    :aria-label="label ?? t.shell.copy"
    :title="label ? text : t.shell.copy"
    @click="copy"
  >
    <component :is="copied ? Check : Copy" />
    <span v-if="label">{{ label }}</span>
    <span class="visually-hidden" role="status">{{ copied ? t.shell.copied : '' }}</span>
  </button>
</template>
