<script setup lang="ts">
import { CircleCheck, SearchX } from '@lucide/vue'
import { useScroll } from '@vueuse/core'
import { computed, nextTick, ref, useTemplateRef, watch } from 'vue'
import { useRouter } from 'vue-router'
import type { FailureGroup, InstructionGroup, Ranking } from '../../shared/results/failures.ts'
import { periodText } from '../../shared/text/failures.ts'
import { toSession, useAddress } from '../address.ts'
import { useAnswer } from '../answer.ts'
import { api } from '../api.ts'
import AnswerState from '../components/AnswerState.vue'
import DateRange from '../components/DateRange.vue'
import EmptyState from '../components/EmptyState.vue'
import FailurePane from '../components/failures/FailurePane.vue'
import GroupRow from '../components/failures/GroupRow.vue'
import InstructionPane from '../components/failures/InstructionPane.vue'
import ProjectSelect from '../components/ProjectSelect.vue'
import SegmentedChoice from '../components/SegmentedChoice.vue'
import { useKeys } from '../keys.ts'
import { format, t } from '../words.ts'

type Group = FailureGroup | InstructionGroup

/** Finding an error's line for CLAUDE.md takes time, so the list starts with as many as fill a tall window. */
const MOST_ERRORS = { atFirst: 30, inAll: 200 }

const router = useRouter()
const { query, set } = useAddress()
const list = useTemplateRef<HTMLElement>('list')
const tab = computed(() => (query.value.tab === 'instructions' ? 'instructions' : 'errors'))
const days = computed(() => ({ since: query.value.since, until: query.value.until }))

const needsAll = ref(false)
const most = computed(() => MOST_ERRORS[needsAll.value || query.value.signature ? 'inAll' : 'atFirst'])
const ranking = useAnswer(
  () => ({
    tab: tab.value,
    project: query.value.project,
    ...days.value,
    most: tab.value === 'errors' ? most.value : 0,
  }),
  ({ tab, most, ...selection }): Promise<Ranking<Group>> =>
    tab === 'errors' ? api.history.failures({ ...selection, most }) : api.history.instructions(selection),
)
const groups = computed(() => ranking.value?.groups ?? [])

/** Two projects can have the same error, so the address of an error names its project too. */
const addressOf = (group: Group): { signature: string; in?: string } =>
  'signature' in group
    ? { signature: group.signature, in: group.project }
    : { signature: group.key, in: undefined }
const keyOf = (group: Group): string => Object.values(addressOf(group)).join('\n')
const NO_CHOICE = { signature: '', in: '' }

const chosen = computed(() => {
  const { signature, in: project } = query.value
  if (!signature) return groups.value[0]
  return groups.value.find(
    (group) => addressOf(group).signature === signature && (!project || addressOf(group).in === project),
  )
})
const chosenKey = computed(() => chosen.value && keyOf(chosen.value))

const { y: scrolled } = useScroll(list)
// The rest is fetched as soon as the list is scrolled, or if it is too short for that.
watch(
  [scrolled, groups],
  () => {
    const shown = list.value
    if (!shown || tab.value !== 'errors' || !ranking.value?.more) return
    if (shown.scrollTop || shown.scrollHeight <= shown.clientHeight) needsAll.value = true
  },
  { flush: 'post' },
)

const firstRoutine = computed(() => groups.value.find((group) => 'routine' in group && group.routine))

function step(by: number): void {
  const next = groups.value[chosen.value ? groups.value.indexOf(chosen.value) + by : 0]
  if (next) set(addressOf(next))
}

/** The pane may still show the row before, so the session is looked up for the row that is chosen now. */
async function openLatest(): Promise<void> {
  const group = chosen.value
  if (!group) return
  const { occurrences } =
    'signature' in group
      ? await api.history.failure({ signature: group.signature, project: group.project, ...days.value })
      : group
  const { sessionId, record } = occurrences[0]!
  // The list may have been fetched again meanwhile, so the row is known by its key.
  if (keyOf(group) === chosenKey.value) await router.push(toSession(sessionId, { record }))
}
useKeys({ j: () => step(1), k: () => step(-1), Enter: () => void openLatest() })

/** Enter on the chosen row opens its session. On any other row, it chooses that row. */
function enter(event: KeyboardEvent, group: Group): void {
  if (group !== chosen.value) return
  event.preventDefault()
  void openLatest()
}

watch(chosenKey, async () => {
  await nextTick()
  const row = list.value?.querySelector<HTMLElement>('[aria-current]')
  row?.scrollIntoView({ block: 'nearest' })
  // Enter goes to the row that has the focus, so the focus has to move along with the choice.
  if (list.value?.contains(document.activeElement)) row?.focus()
})
</script>

<template>
  <div class="screen">
    <div class="bar">
      <h1>{{ t.failures.title }}</h1>
      <SegmentedChoice
        :label="t.failures.title"
        :options="{ errors: t.failures.errors, instructions: t.failures.instructions }"
        :model-value="tab"
        @update:model-value="set({ tab: $event, ...NO_CHOICE })"
      />
      <span class="grow" />
      <ProjectSelect
        :model-value="query.project"
        @update:model-value="set({ project: $event, ...NO_CHOICE })"
      />
      <DateRange v-bind="days" @change="set({ ...$event, ...NO_CHOICE })" />
    </div>
    <AnswerState v-slot="{ value }" :of="ranking">
      <div v-if="groups.length" class="split">
        <ul ref="list" class="body">
          <li class="divider small soft">
            {{ periodText(value.period, format) }}
            <template v-if="tab === 'errors'"> · {{ t.failures.costliestFirst }}</template>
          </li>
          <li v-for="group in groups" :key="keyOf(group)">
            <p v-if="group === firstRoutine" class="divider small soft">{{ t.failures.routine }}</p>
            <GroupRow
              :group="group"
              :aria-current="group === chosen || undefined"
              @click="set(addressOf(group))"
              @keydown.enter="enter($event, group)"
            />
          </li>
          <li v-if="value.more" class="divider small soft">
            {{ t.failures.cut(groups.length, groups.length + value.more) }}
          </li>
        </ul>
        <div class="body pane">
          <EmptyState
            v-if="!chosen && !ranking.stale"
            role="status"
            :icon="SearchX"
            :title="t.failures.unknown"
            :note="t.failures.unknownNote"
          />
          <FailurePane v-else-if="chosen && 'signature' in chosen" :group="chosen" v-bind="days" />
          <InstructionPane v-else-if="chosen" :group="chosen" />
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
li:not(.divider) {
  content-visibility: auto;
  contain-intrinsic-size: auto 56px;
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
