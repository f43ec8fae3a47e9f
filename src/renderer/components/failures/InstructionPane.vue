<script setup lang="ts">
import { computed } from 'vue'
import type { InstructionGroup } from '../../../shared/results/failures.ts'
import { instructionLine } from '../../../shared/text/claude-md.ts'
import { t } from '../../words.ts'
import CopyBlock from '../CopyBlock.vue'
import OccurrenceList from './OccurrenceList.vue'

const { group } = defineProps<{ group: InstructionGroup }>()
const line = computed(() => instructionLine(group))
</script>

<template>
  <h2>{{ group.said }}</h2>
  <section v-if="group.slashCommand">
    <h3 class="heading">{{ t.failures.asCommand }}</h3>
    <p class="how soft">{{ t.failures.saveAs(group.slashCommand.path, group.slashCommand.name) }}</p>
    <CopyBlock :text="group.slashCommand.text" />
  </section>
  <section v-if="line">
    <h3 class="heading">{{ t.failures.forClaudeMd }}</h3>
    <CopyBlock :text="line" />
  </section>
  <section v-if="group.alsoSaid.length">
    <h3 class="heading">{{ t.failures.alsoSaid }}</h3>
    <p v-for="said in group.alsoSaid" :key="said" class="soft clip" :title="said">“{{ said }}”</p>
  </section>
  <section>
    <h3 class="heading">{{ t.failures.where }}</h3>
    <OccurrenceList :occurrences="group.occurrences" :session-count="group.sessionCount" />
  </section>
</template>

<style scoped>
.how {
  margin-bottom: 8px;
}
</style>
