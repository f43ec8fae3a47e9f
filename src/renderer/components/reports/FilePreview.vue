<script setup lang="ts">
import { t } from '../../words.ts'

defineProps<{ text: string }>()
</script>

<template>
  <pre tabindex="0" role="region" :aria-label="t.reports.preview">{{ text }}</pre>
</template>

<style scoped>
pre {
  padding: 12px;
  overflow: auto;
  outline-offset: -2px;
}
</style>
