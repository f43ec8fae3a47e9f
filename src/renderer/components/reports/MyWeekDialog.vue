<script setup lang="ts">
import { computed, ref } from 'vue'
import { Calendar } from '../../../shared/calendar.ts'
import { TEAM_LIMITS } from '../../../shared/results/team.ts'
import { useAnswer } from '../../answer.ts'
import { api } from '../../api.ts'
import { download } from '../../download.ts'
import { useApp } from '../../stores/app.ts'
import { t, timeZone } from '../../words.ts'
import AnswerState from '../AnswerState.vue'
import ModalDialog from '../ModalDialog.vue'
import FilePreview from './FilePreview.vue'

const WEEKS = 8

const emit = defineEmits<{ close: [] }>()
const app = useApp()
const calendar = new Calendar(timeZone.value, app.settings.weekStartDay, app.settings.weekStartHour)
const weeks = [calendar.weekOf(Date.now())]
while (weeks.length < WEEKS) weeks.push(calendar.weekOf(calendar.week(weeks.at(-1)!).from - 1))

const [name, week] = [ref(app.settings.teamName), ref(weeks[1]!)]
const file = useAnswer(
  () => (name.value.trim() ? { as: name.value, week: week.value } : undefined),
  api.team.exportMine,
)
const preview = computed(() => file.value && JSON.stringify(JSON.parse(file.value.text), null, 2))

function save(): void {
  download(file.value!)
  void app.change({ teamName: name.value.trim() })
  emit('close')
}
</script>

<template>
  <ModalDialog :title="t.team.mine" :width="640" @close="emit('close')">
    <div class="row">
      <input
        v-model="name"
        class="grow"
        autofocus
        :maxlength="TEAM_LIMITS.nameLength"
        :aria-label="t.team.asName"
        :placeholder="t.team.asName"
      />
      <select v-model="week" :aria-label="t.groupings.week">
        <option v-for="each in weeks" :key="each">{{ each }}</option>
      </select>
    </div>
    <div class="preview card">
      <AnswerState v-if="name.trim()" :of="file">
        <FilePreview :text="preview ?? ''" />
      </AnswerState>
      <p v-else class="soft">{{ t.team.nameFirst }}</p>
    </div>
    <template #actions>
      <p class="grow soft small">{{ t.team.mineNote }}</p>
      <button class="button primary" :disabled="!file.value || file.stale || !!file.error" @click="save">
        {{ t.reports.save }}
      </button>
    </template>
  </ModalDialog>
</template>

<style scoped>
.preview {
  display: grid;
  height: 40vh;
  overflow: hidden;
}
.preview > p {
  place-self: center;
}
</style>
