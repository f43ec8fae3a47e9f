<script setup lang="ts">
import { CircleCheck } from '@lucide/vue'
import { computed, nextTick, useTemplateRef, watch } from 'vue'
import type { FailureGroup, InstructionGroup } from '../../shared/results/failures.ts'
import { useAddress } from '../address.ts'
import { useAnswer } from '../answer.ts'
import { api } from '../api.ts'
import AnswerState from '../components/AnswerState.vue'
import CopyBlock from '../components/CopyBlock.vue'
import EmptyState from '../components/EmptyState.vue'
import FailurePane from '../components/failures/FailurePane.vue'
import OccurrenceList from '../components/failures/OccurrenceList.vue'
import ProjectSelect from '../components/ProjectSelect.vue'
import SegmentedChoice from '../components/SegmentedChoice.vue'
import { useKeys } from '../keys.ts'
import { format, t } from '../words.ts'

type Group = FailureGroup | InstructionGroup

const { query, set } = useAddress()
const pane = useTemplateRef<HTMLElement>('pane')
const tab = computed(() => (query.value.tab === 'instructions' ? 'instructions' : 'errors'))

const groups = useAnswer(
  () => ({ tab: tab.value, project: query.value.project }),
  ({ tab, project }): Promise<Group[]> =>
    tab === 'errors' ? api.history.failures({ project }) : api.history.instructions({ project }),
)
const keyOf = (group: Group): string => ('signature' in group ? group.signature : group.key)
const chosen = computed(
  () => groups.value?.find((group) => keyOf(group) === query.value.signature) ?? groups.value?.[0],
)
const firstRoutine = computed(() => groups.value?.find((group) => 'routine' in group && group.routine))

function step(by: number): void {
  const next = chosen.value && groups.value![groups.value!.indexOf(chosen.value) + by]
  if (next) set({ signature: keyOf(next) })
}
useKeys({
  j: () => step(1),
  k: () => step(-1),
  Enter: () => pane.value?.querySelector<HTMLElement>('.entry')?.click(),
})

watch(
  () => chosen.value && keyOf(chosen.value),
  async () => {
    await nextTick()
    document.querySelector('.group[aria-current]')?.scrollIntoView({ block: 'nearest' })
  },
)
</script>

<template>
  <div class="screen">
    <div class="bar">
      <h1>{{ t.failures.title }}</h1>
      <SegmentedChoice
        :label="t.failures.title"
        :options="{ errors: t.failures.errors, instructions: t.failures.instructions }"
        :model-value="tab"
        @update:model-value="set({ tab: $event, signature: '' })"
      />
      <span class="grow" />
      <ProjectSelect
        :model-value="query.project"
        @update:model-value="set({ project: $event, signature: '' })"
      />
    </div>
    <AnswerState v-slot="{ value }" :of="groups">
      <div v-if="chosen" class="split">
        <ul class="body">
          <li v-for="group in value" :key="keyOf(group)">
            <p v-if="group === firstRoutine" class="divider small soft">{{ t.failures.routine }}</p>
            <button
              class="group"
              :aria-current="group === chosen || undefined"
              @click="set({ signature: keyOf(group) })"
            >
              <span class="what clip" :class="{ mono: 'signature' in group }">{{
                'signature' in group ? group.signature : group.said
              }}</span>
              <span class="soft small clip">{{
                t.report.failureSpread(group.times, group.sessionCount)
              }}</span>
              <span class="soft small number">{{ format.date(group.last) }}</span>
            </button>
          </li>
        </ul>
        <div ref="pane" class="body pane">
          <FailurePane v-if="'signature' in chosen" :group="chosen" :project="query.project" />
          <template v-else>
            <h2>{{ chosen.said }}</h2>
            <section>
              <h3 class="heading">{{ t.failures.forClaudeMd }}</h3>
              <CopyBlock :text="`- ${chosen.said}`" />
            </section>
            <section>
              <h3 class="heading">{{ t.failures.where }}</h3>
              <OccurrenceList :occurrences="chosen.occurrences" />
            </section>
          </template>
        </div>
      </div>
      <EmptyState
        v-else-if="tab === 'errors'"
        :icon="CircleCheck"
        :title="t.failures.none"
        :note="t.failures.noneNote"
      />
      <EmptyState
        v-else
        :icon="CircleCheck"
        :title="t.failures.noInstructions"
        :note="t.failures.noInstructionsNote"
      />
    </AnswerState>
  </div>
</template>

<style scoped>
.split {
  display: grid;
  flex: 1;
  grid-template: 100% / 5fr 6fr;
  min-height: 0;
}
li {
  content-visibility: auto;
  contain-intrinsic-size: auto 56px;
}
.group {
  display: grid;
  grid-template-columns: 1fr auto;
  gap: 1px 12px;
  width: 100%;
  padding: 9px var(--gutter);
  border-bottom: 1px solid var(--line);
  outline-offset: -2px;
  text-align: left;
}
.group:hover {
  background: var(--sunken);
}
.group[aria-current] {
  background: var(--accent-wash);
  box-shadow: inset 2px 0 var(--accent);
}
.what {
  grid-column: 1 / -1;
}
.divider {
  padding: 5px var(--gutter);
  border-bottom: 1px solid var(--line);
  background: var(--sunken);
  font-weight: 500;
}
.pane {
  display: grid;
  align-content: start;
  gap: 22px;
  padding: 20px var(--gutter);
  border-left: 1px solid var(--line);
}
</style>
