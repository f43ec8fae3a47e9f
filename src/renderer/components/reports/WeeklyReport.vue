<script setup lang="ts">
import { computed } from 'vue'
import { reportPage } from '../../../shared/report/page.ts'
import type { WeekReport } from '../../../shared/results/report.ts'
import { UNKNOWN_KEY } from '../../../shared/results/usage.ts'
import { toSession, toSessions } from '../../address.ts'
import DayBars from '../../charts/DayBars.vue'
import { language, t } from '../../words.ts'
import FigureRow from '../FigureRow.vue'
import BreakdownTable from './BreakdownTable.vue'
import ChangeList from './ChangeList.vue'
import ReconciliationPanel from './ReconciliationPanel.vue'
import WeekTrend from './WeekTrend.vue'

const { report } = defineProps<{ report: WeekReport; project?: string }>()
const page = computed(() => reportPage(report, language.value))
</script>

<template>
  <div class="sheet">
    <div>
      <p class="soft">{{ page.period }}</p>
      <p class="summary">{{ page.summary }}</p>
      <p v-if="page.lockouts" class="lockouts">
        {{ page.lockouts }}
        <RouterLink class="link" :to="{ name: 'limits', query: { until: report.days.at(-1)!.date } }">{{
          t.limits.seeLimits
        }}</RouterLink>
      </p>
      <slot v-if="page.empty" name="empty" />
    </div>
    <ChangeList v-if="!page.empty" :changes="page.changes" :note="page.changesNote" />
    <FigureRow :figures="report" :project="project" />
    <section>
      <h2 class="heading">{{ t.report.byDay }}</h2>
      <DayBars :days="report.days" :project="project" />
    </section>
    <template v-if="!page.empty">
      <WeekTrend :table="page.weeks" />
      <div class="pair">
        <BreakdownTable
          v-for="(table, filter) in { model: page.models, project: page.projects }"
          :key="filter"
          v-slot="{ label, rowKey }"
          :table="table"
        >
          <RouterLink
            v-if="rowKey && rowKey !== UNKNOWN_KEY"
            :to="toSessions({ week: report.week, project, [filter]: rowKey, sort: 'cost' })"
            >{{ label }}</RouterLink
          >
          <template v-else>{{ label }}</template>
        </BreakdownTable>
        <table class="table">
          <thead>
            <tr>
              <th v-for="cell in page.health.head" :key="cell">{{ cell }}</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="[name, now, before] in page.health.rows" :key="name">
              <th scope="row" class="wraps">{{ name }}</th>
              <td>{{ now }}</td>
              <td class="soft">{{ before }}</td>
            </tr>
          </tbody>
        </table>
      </div>
      <section v-if="page.sessions.length">
        <h2 class="heading">{{ t.report.worthALook }}</h2>
        <ol class="entries">
          <li v-for="{ id, name, byline, sentence, act } in page.sessions" :key="id">
            <RouterLink class="entry" :to="toSession(id)">
              <b class="clip">{{ name }}</b>
              <span class="soft small clip byline">{{ byline }}</span>
              <span class="sentence" :class="act ? 'act' : 'soft'">{{ sentence }}</span>
            </RouterLink>
          </li>
        </ol>
      </section>
      <section>
        <div class="heading">
          <h2>{{ t.report.failures }}</h2>
          <span class="soft grow">{{ page.failureSummary }}</span>
          <RouterLink class="link" :to="{ name: 'failures', query: { project } }">{{
            t.overview.seeAll
          }}</RouterLink>
        </div>
        <ul class="entries">
          <li v-for="({ state, what, spread }, index) in page.failures" :key="index" class="failure row">
            <span class="state"
              ><span class="tag">{{ state }}</span></span
            >
            <code class="clip grow" :title="what">{{ what }}</code>
            <span class="soft small fixed">{{ spread }}</span>
          </li>
        </ul>
      </section>
      <ReconciliationPanel :reconciliation="report.reconciliation" />
    </template>
    <p class="soft small">{{ page.footnote }}</p>
  </div>
</template>

<style scoped src="./report-sheet.css"></style>

<style scoped>
.summary {
  margin: 2px 0;
}
.lockouts {
  max-width: 820px;
  margin-top: 8px;
}
.lockouts .link {
  text-decoration: underline;
}
.table .wraps {
  white-space: normal;
}
.byline {
  max-width: 45cqw;
}
.sentence {
  grid-column: 1 / -1;
}
.failure {
  gap: 12px;
  padding: 7px 0;
}
.state {
  flex: none;
  width: 72px;
}
</style>
