<script setup lang="ts">
import { useApp } from '../../stores/app.ts'
import { t } from '../../words.ts'

const { also = [] } = defineProps<{ also?: 'notificationText'[] }>()
const app = useApp()
</script>

<template>
  <label
    v-for="key in ['notifications', ...also, 'startAtLogin', 'stayInTray'] as const"
    :key="key"
    class="row"
  >
    <input type="checkbox" :checked="app.settings[key]" @change="app.change({ [key]: !app.settings[key] })" />
    {{ t.settings[key] }}
  </label>
</template>
