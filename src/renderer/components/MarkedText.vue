<script setup lang="ts">
import { computed } from 'vue'

const { text, query } = defineProps<{ text: string; query: string }>()

/** Odd pieces are the matches. */
const pieces = computed(() => {
  const terms = query
    .split(/[\s"]+/)
    .filter(Boolean)
    .map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
  return terms.length ? text.split(new RegExp(`(${terms.join('|')})`, 'i')) : [text]
})
</script>

<template>
  <template v-for="(piece, index) in pieces" :key="index">
    <mark v-if="index % 2">{{ piece }}</mark>
    <template v-else>{{ piece }}</template>
  </template>
</template>
