<script setup lang="ts">
import { diffLines } from 'diff'
import { computed } from 'vue'
import type { Edit } from '../../../shared/content.ts'

const { edit } = defineProps<{ edit: Edit }>()

const hunks = computed(() => {
  const changes = diffLines(edit.before, edit.after, { ignoreNewlineAtEof: true, timeout: 20 })
  // Too tangled to compare in time: all out, all in.
  const whole = [
    { value: edit.before, removed: true, added: false },
    { value: edit.after, removed: false, added: true },
  ]
  return (changes ?? whole).map(({ value, added, removed }) => ({
    tag: added ? 'ins' : removed ? 'del' : 'span',
    text: value.replace(/\n$/, '').replace(/^/gm, added ? '+ ' : removed ? '− ' : '  '),
  }))
})
</script>

<template>
  <pre
    class="diff"
  ><component :is="tag" v-for="({ tag, text }, index) in hunks" :key="index">{{ text }}</component></pre>
</template>

<style scoped>
.diff {
  padding: 6px 0;
  border-radius: 6px;
  background: var(--sunken);
}
.diff > * {
  display: block;
  padding: 0 10px;
  text-decoration: none;
}
ins {
  background: var(--good-wash);
  color: var(--good);
}
del {
  background: var(--act-wash);
  color: var(--act);
}
</style>
