<script setup lang="ts">
import { always, useAnswer } from '../answer.ts'
import { api } from '../api.ts'
import { t } from '../words.ts'

defineProps<{ placeholder?: string }>()
const chosen = defineModel<string>({ default: '' })
const projects = useAnswer(always, () => api.history.projects())
</script>

<template>
  <select v-model="chosen" :aria-label="t.project">
    <option value="">{{ placeholder ?? t.shell.allProjects }}</option>
    <option v-for="{ key, name } in projects.value" :key="key" :value="key">{{ name }}</option>
  </select>
</template>
