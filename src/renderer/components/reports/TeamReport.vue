<script setup lang="ts">
import { Download, Users } from '@lucide/vue'
import { useFileDialog } from '@vueuse/core'
import { computed, ref, watch } from 'vue'
import { teamPage } from '../../../shared/report/team-page.ts'
import { useAnswer } from '../../answer.ts'
import { api } from '../../api.ts'
import { useApp } from '../../stores/app.ts'
import { useTeam } from '../../stores/team.ts'
import { language, t } from '../../words.ts'
import AnswerState from '../AnswerState.vue'
import EmptyState from '../EmptyState.vue'
import BreakdownTable from './BreakdownTable.vue'
import ExportDialog from './ExportDialog.vue'

const MOST_FAULTS = 5

const [app, team] = [useApp(), useTeam()]
const picker = useFileDialog({ accept: '.json', reset: true })
picker.onChange((chosen) => void (chosen && team.add([...chosen])))

const sample = useAnswer(
  () => (app.about?.demo ? true : undefined),
  () => api.team.sample(),
)
const files = computed(() => (team.files.length ? team.files : (sample.value ?? [])))
const week = ref('')
watch(
  () => team.files,
  () => (week.value = ''),
)
const request = computed(() => ({ files: files.value, week: week.value || undefined }))

const report = useAnswer(() => (files.value.length ? request.value : undefined), api.team.merge, 'never')
const page = computed(() => report.value && teamPage(report.value, language.value))
const exporting = ref(false)
</script>

<template>
  <p v-for="fault in team.faults.slice(0, MOST_FAULTS)" :key="fault" class="notice warning" role="alert">
    {{ fault }}
  </p>
  <p v-if="team.faults.length > MOST_FAULTS" class="notice warning">
    {{ t.team.moreFaults(team.faults.length - MOST_FAULTS) }}
  </p>
  <EmptyState v-if="!files.length" :icon="Users" :title="t.team.drop" :note="t.team.dropNote">
    <button class="button" @click="picker.open()">{{ t.team.choose }}</button>
  </EmptyState>
  <AnswerState v-else v-slot="{ value }" :of="report">
    <div v-if="page" class="sheet">
      <div class="stack">
        <div class="row wrap">
          <h2>{{ page.title }}</h2>
          <span class="soft grow files">{{ t.team.files(files.length) }}</span>
          <select v-if="value.allWeeks.length > 1" v-model="week" :aria-label="t.groupings.week">
            <option value="">{{ t.team.allWeeks }}</option>
            <option v-for="name in value.allWeeks.toReversed()" :key="name">{{ name }}</option>
          </select>
          <button class="button" @click="picker.open()">{{ t.team.addFiles }}</button>
          <button v-if="team.files.length" class="button" @click="team.clear()">{{ t.team.clear }}</button>
          <button class="button primary" @click="exporting = true">
            <Download /> {{ t.reports.export }}
          </button>
        </div>
        <p class="summary">{{ page.summary }}</p>
        <ul v-if="page.notes.length" class="block soft">
          <li v-for="note in page.notes" :key="note">{{ note }}</li>
        </ul>
      </div>
      <div class="pair">
        <BreakdownTable
          v-for="table in page.tables"
          :key="table.title"
          v-slot="{ label }"
          :table="table"
          :aria-label="table.title"
        >
          <span :title="label">{{ label }}</span>
        </BreakdownTable>
      </div>
      <p class="soft small">{{ page.footnote }}</p>
    </div>
  </AnswerState>
  <ExportDialog
    v-if="exporting && page"
    :name="page.title"
    :note="t.team.mineNote"
    :make="(choice) => api.team.export({ ...request, ...choice })"
    @close="exporting = false"
  />
</template>

<style scoped src="./report-sheet.css"></style>

<style scoped>
.table:first-child {
  grid-column: 1 / -1;
}
.files {
  min-width: max-content;
}
@container main (min-width: 881px) {
  .table:first-child :deep(td) {
    min-width: 92px;
  }
}
@container main (max-width: 880px) {
  .pair {
    grid-template-columns: 1fr;
  }
  .table:first-child :deep(:is(th, td):not(:first-child)) {
    padding-left: 10px;
  }
  .table:first-child :deep(thead th) {
    white-space: normal;
    word-break: keep-all;
    overflow-wrap: normal;
  }
}
</style>
