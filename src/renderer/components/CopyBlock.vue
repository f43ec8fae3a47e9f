<script setup lang="ts">
import CopyButton from './CopyButton.vue'

defineProps<{ text: string }>()
</script>

<template>
  <div class="copy">
    <pre class="grow">{{ text }}</pre>
    <CopyButton :text="text" />
  </div>
</template>

<style scoped>
.copy {
  display: flex;
  align-items: start;
  gap: 4px;
  padding: 3px 3px 3px 10px;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--sunken);
}
pre {
  padding: 3px 0;
}
</style>
