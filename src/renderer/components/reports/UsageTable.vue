<script setup lang="ts">
import { ChartColumn } from '@lucide/vue'
import { computed, ref } from 'vue'
import { costText } from '../../../shared/report/figures.ts'
import type { Selection } from '../../../shared/results/sessions.ts'
import type { Grouping, Usage } from '../../../shared/results/usage.ts'
import { useAnswer } from '../../answer.ts'
import { api } from '../../api.ts'
import { format, t } from '../../words.ts'
import AnswerState from '../AnswerState.vue'
import EmptyState from '../EmptyState.vue'
import ReconciliationPanel from './ReconciliationPanel.vue'
import { isRest, nameOf, sessionsOf } from './usage-rows.ts'
import UsageBars from './UsageBars.vue'

const PAGE = 50

const { by, selection } = defineProps<{ by: Grouping; selection: Selection }>()
const most = ref(PAGE)
const usage = useAnswer(
  () => ({ ...selection, by, most: most.value }),
  async (asked) => ({ by: asked.by, ...(await api.history.usage(asked)) }),
)
// This is asked second, so the chart is worked out while the page draws the table.
const chart = useAnswer(() => ({ ...selection, by }), api.history.usageChart)
const explaining = ref(false)
const reconciled = useAnswer(() => (explaining.value ? selection : undefined), api.history.reconciliation)

const columns = computed((): { name: string; text: (of: Usage) => string; minor?: true }[] => {
  const [words, { tokens, percent, duration }] = [t.value, format.value]
  return [
    { name: words.input, text: (of) => tokens(of.input), minor: true },
    { name: words.output, text: (of) => tokens(of.output) },
    { name: words.cacheWrite, text: (of) => tokens(of.cacheWrite), minor: true },
    { name: words.cacheRead, text: (of) => tokens(of.cacheRead), minor: true },
    { name: words.tokens, text: (of) => tokens(of.tokens) },
    { name: words.cacheHits, text: (of) => percent(of.cacheHitRate) },
    { name: words.subagents, text: (of) => percent(of.subagentShare) },
    { name: words.activeTime, text: (of) => duration(of.activeMs) },
    { name: words.cost, text: (of) => costText(of, format.value) },
  ]
})
</script>

<template>
  <AnswerState v-slot="{ value: { rows, total, more, by: grouping } }" :of="usage">
    <EmptyState v-if="!rows.length" :icon="ChartColumn" :title="t.reports.noUsage" />
    <div v-else class="sheet">
      <div v-if="total.costUsd" class="chart">
        <UsageBars v-if="chart.value" :chart="chart.value" :selection="selection" />
      </div>
      <div class="stack">
        <p v-if="total.callsWithoutUsage" class="notice warning card">
          {{ t.noUsageNote(total.callsWithoutUsage) }}
        </p>
        <p v-if="total.unpricedTokens" class="notice warning card">
          {{ t.partialNote(format.tokens(total.unpricedTokens)) }}
          <RouterLink class="link fixed" :to="{ name: 'settings', hash: '#models' }">{{
            t.reports.setPrice
          }}</RouterLink>
        </p>
        <table class="table">
          <thead>
            <tr>
              <th>{{ t.groupings[grouping] }}</th>
              <th v-for="{ name, minor } in columns" :key="name" :class="{ minor }">{{ name }}</th>
            </tr>
          </thead>
          <tbody>
            <tr class="total">
              <th scope="row">{{ t.total }}</th>
              <td v-for="{ name, text, minor } in columns" :key="name" :class="{ minor }">
                {{ text(total) }}
              </td>
            </tr>
            <tr v-for="row in rows" :key="row.key">
              <th scope="row">
                <template v-if="isRest(grouping, row.key)">{{ nameOf(grouping, row) }}</template>
                <RouterLink v-else :to="sessionsOf(grouping, row.key, selection)" :title="row.label">{{
                  nameOf(grouping, row)
                }}</RouterLink>
              </th>
              <td v-for="{ name, text, minor } in columns" :key="name" :class="{ minor }">{{ text(row) }}</td>
            </tr>
          </tbody>
        </table>
        <p class="row">
          <span class="soft small grow"
            >{{ grouping === 'branch' || grouping === 'pull-request' ? t.changeRules[grouping] : '' }}
            {{ t.costNote }}</span
          >
          <button v-if="more" class="button" @click="most += 4 * PAGE">
            {{ t.reports.showMore(Math.min(more, 4 * PAGE)) }}
          </button>
        </p>
      </div>
      <ReconciliationPanel v-model:open="explaining" :reconciliation="reconciled.value" />
    </div>
  </AnswerState>
</template>

<style scoped>
.sheet {
  padding-top: 12px;
}
/* The chart comes after the table, which must not jump when it does. */
.chart {
  min-height: 280px;
}
.table .total > * {
  font-weight: 600;
}
.table td {
  min-width: 76px;
}
.notice {
  padding-inline: 12px;
}
@container main (max-width: 880px) {
  .minor {
    display: none;
  }
}
</style>
