<script setup lang="ts">
import { ChevronLeft, ChevronRight, Download, MessageSquareQuote } from '@lucide/vue'
import { useDropZone } from '@vueuse/core'
import { computed, ref, useTemplateRef } from 'vue'
import { Calendar } from '../../shared/calendar.ts'
import type { Selection } from '../../shared/results/sessions.ts'
import { GROUPINGS } from '../../shared/results/usage.ts'
import { OPINION_TEXT } from '../../shared/text/opinion.ts'
import { OVERHEAD_TEXT } from '../../shared/text/overhead.ts'
import { useAddress } from '../address.ts'
import { useAnswer } from '../answer.ts'
import { api } from '../api.ts'
import AnswerState from '../components/AnswerState.vue'
import DateRange from '../components/DateRange.vue'
import AskDialog from '../components/opinion/AskDialog.vue'
import ProjectSelect from '../components/ProjectSelect.vue'
import ExportDialog from '../components/reports/ExportDialog.vue'
import MyWeekDialog from '../components/reports/MyWeekDialog.vue'
import OverheadTable from '../components/reports/OverheadTable.vue'
import TeamReport from '../components/reports/TeamReport.vue'
import UsageTable from '../components/reports/UsageTable.vue'
import WeeklyReport from '../components/reports/WeeklyReport.vue'
import SegmentedChoice from '../components/SegmentedChoice.vue'
import { download } from '../download.ts'
import { useKeys } from '../keys.ts'
import { useApp } from '../stores/app.ts'
import { useTeam } from '../stores/team.ts'
import { language, t, timeZone } from '../words.ts'

const [app, { query, set }] = [useApp(), useAddress()]
const tab = computed(
  () => (['usage', 'overhead', 'team'] as const).find((name) => name === query.value.tab) ?? 'weekly',
)
const by = computed(() => GROUPINGS.find((grouping) => grouping === query.value.by) ?? 'week')
const [exporting, asking] = [ref(false), ref(false)]
// It stays the same object while its fields do, or a new grouping would first draw the old table and chart again.
const selection = computed<Selection>((last) => {
  const { project, since, until } = query.value
  const isSame = last && last.project === project && last.since === since && last.until === until
  return isSame ? last : { project, since, until }
})

const exportUsage = (): Promise<void> =>
  app.attempt(async () =>
    download(await api.history.exportUsage({ ...selection.value, by: by.value, language: language.value })),
  )

const team = useTeam()
const { isOverDropZone } = useDropZone(useTemplateRef<HTMLElement>('screen'), (files) => {
  if (!files?.length) return
  set({ tab: 'team' })
  void team.add(files)
})

// The screen is the user's own, so it has the details that an export leaves out.
const report = useAnswer(
  () =>
    tab.value === 'weekly'
      ? { week: query.value.week, project: query.value.project, details: true }
      : undefined,
  api.report.week,
)
const overview = useAnswer(
  () => (report.value?.totals.calls === 0 ? true : undefined),
  () => api.history.overview(),
)

const go = (week: string | null | undefined): void => void (week && set({ week }))
useKeys({ j: () => go(report.value?.previousWeek), k: () => go(report.value?.nextWeek) })

function goToDay(event: Event): void {
  const { value } = event.target as HTMLInputElement
  const calendar = new Calendar(timeZone.value, app.settings.weekStartDay, app.settings.weekStartHour)
  if (/^2\d{3}-/.test(value)) go(calendar.weekOf(calendar.day(value).to - 1))
}
</script>

<template>
  <div ref="screen" class="screen" :class="{ dropping: isOverDropZone }">
    <div class="bar">
      <h1>{{ t.shell.pages.reports }}</h1>
      <SegmentedChoice
        :label="t.shell.pages.reports"
        :options="{
          weekly: t.reports.weekly,
          usage: t.reports.usage,
          overhead: OVERHEAD_TEXT[language].tab,
          team: t.team.tab,
        }"
        :model-value="tab"
        @update:model-value="set({ tab: $event })"
      />
      <span class="grow" />
      <button v-if="tab === 'team'" class="button" @click="exporting = true">{{ t.team.mine }}</button>
      <ProjectSelect v-else :model-value="query.project" @update:model-value="set({ project: $event })" />
      <button
        v-if="tab === 'weekly'"
        class="button primary"
        :disabled="!report.value"
        @click="exporting = true"
      >
        <Download /> {{ t.reports.export }}
      </button>
      <button v-if="tab === 'usage'" class="button primary" @click="exportUsage">
        <Download /> {{ t.reports.exportCsv }}
      </button>
    </div>
    <div v-if="tab === 'usage'" class="bar second">
      <SegmentedChoice
        :label="t.reports.by"
        :options="t.groupings"
        :model-value="by"
        @update:model-value="set({ by: $event })"
      />
      <span class="grow" />
      <DateRange :since="query.since" :until="query.until" @change="set" />
    </div>
    <div v-else-if="tab === 'weekly'" class="bar second">
      <button
        class="button icon"
        :aria-label="t.reports.previous"
        :disabled="!report.value"
        @click="go(report.value?.previousWeek)"
      >
        <ChevronLeft />
      </button>
      <button
        class="button icon"
        :aria-label="t.reports.next"
        :disabled="!report.value?.nextWeek"
        @click="go(report.value?.nextWeek)"
      >
        <ChevronRight />
      </button>
      <h2 class="grow" aria-live="polite">{{ report.value?.week }}</h2>
      <button v-if="report.value?.totals.calls" class="button" @click="asking = true">
        <MessageSquareQuote /> {{ OPINION_TEXT[language].askWeek }}
      </button>
      <label class="row soft">{{ t.reports.pick }} <input type="date" @change="goToDay" /></label>
    </div>
    <div class="body">
      <UsageTable v-if="tab === 'usage'" :by="by" :selection="selection" />
      <OverheadTable v-else-if="tab === 'overhead'" />
      <TeamReport v-else-if="tab === 'team'" />
      <AnswerState v-else v-slot="{ value }" :of="report">
        <WeeklyReport :report="value" :project="query.project">
          <template #empty>
            <button
              v-if="overview.value?.lastActiveWeek"
              class="link"
              @click="go(overview.value.lastActiveWeek)"
            >
              {{ t.reports.latest }}
            </button>
          </template>
        </WeeklyReport>
      </AnswerState>
    </div>
    <AskDialog
      v-if="asking && report.value"
      :about="{ week: report.value.week, project: query.project }"
      @close="asking = false"
    />
    <MyWeekDialog v-if="exporting && tab === 'team'" @close="exporting = false" />
    <ExportDialog
      v-else-if="exporting && report.value"
      :name="report.value.week"
      :make="(choice) => api.report.export({ week: report.value!.week, project: query.project, ...choice })"
      @close="exporting = false"
    />
  </div>
</template>

<style scoped>
.dropping {
  outline: 2px dashed var(--accent);
  outline-offset: -6px;
}
.second {
  min-height: 44px;
  padding-block: 6px;
}
h2 {
  min-width: max-content;
  margin-left: 4px;
  font-size: 14px;
}
</style>
