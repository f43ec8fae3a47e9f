<script setup lang="ts">
import type { Occurrence } from '../../../shared/results/failures.ts'
import { toSession } from '../../address.ts'
import { format, t } from '../../words.ts'

defineProps<{ occurrences: Occurrence[]; sessionCount: number }>()
</script>

<template>
  <ul class="entries">
    <li v-for="{ sessionId, record, title, projectName, time, times } in occurrences" :key="sessionId">
      <RouterLink class="entry" :to="toSession(sessionId, { record })">
        <span class="clip">{{ title || t.untitled }}</span>
        <span class="number">{{ t.times(times) }}</span>
        <span class="soft small clip">{{ projectName }}</span>
        <span class="soft small number">{{ format.date(time) }}</span>
      </RouterLink>
    </li>
    <li v-if="sessionCount > occurrences.length" class="cut soft small">
      {{ t.failures.cut(occurrences.length, sessionCount) }}
    </li>
  </ul>
</template>

<style scoped>
.cut {
  padding: 8px 0;
}
</style>
