<script setup lang="ts">
import { computed } from 'vue'
import { costText } from '../../shared/report/figures.ts'
import type { ReportDay } from '../../shared/results/report.ts'
import { toSessions } from '../address.ts'
import { format, t } from '../words.ts'

const { days } = defineProps<{ days: ReportDay[]; project?: string }>()
const tallest = computed(() => Math.max(1, ...days.map(({ usage }) => usage?.tokens ?? 0)))
const roomy = computed(() => days.length <= 8)

function describe({ date, state, usage }: ReportDay): string {
  const amount = usage
    ? `${format.value.tokens(usage.tokens)} · ${costText(usage, format.value)}`
    : state === 'gap'
      ? t.value.report.noHistory
      : '–'
  return `${format.value.day(date)}: ${amount}`
}
</script>

<template>
  <ol class="days small" :class="{ roomy }">
    <li v-for="(day, index) in days" :key="day.date">
      <component
        :is="day.usage?.tokens ? 'RouterLink' : 'div'"
        :to="
          day.usage?.tokens
            ? toSessions({ since: day.date, until: day.date, project, sort: 'cost' })
            : undefined
        "
        :title="describe(day)"
        class="day"
      >
        <span class="visually-hidden">{{ describe(day) }}</span>
        <span class="column" :class="day.state" aria-hidden="true">
          <span v-if="day.state === 'gap'" class="soft">{{ roomy ? t.report.noHistory : '' }}</span>
          <template v-else-if="day.usage?.tokens">
            <span class="amount" :class="{ tallest: day.usage.tokens === tallest }">{{
              format.tokens(day.usage.tokens)
            }}</span>
            <i :style="{ height: `${(day.usage.tokens / tallest) * 84}%` }" />
          </template>
        </span>
        <template v-if="roomy">
          <span aria-hidden="true">{{ format.weekday(day.date) }} {{ Number(day.date.slice(8)) }}</span>
          <span class="soft" aria-hidden="true">{{ day.usage ? costText(day.usage, format) : '' }}</span>
        </template>
        <span v-else class="soft" aria-hidden="true">{{
          (days.length - 1 - index) % 7 === 3 ? format.day(day.date) : ''
        }}</span>
      </component>
    </li>
  </ol>
</template>

<style scoped>
.days {
  display: grid;
  grid-auto-columns: 1fr;
  grid-auto-flow: column;
  font-variant-numeric: tabular-nums;
}
.day {
  position: relative;
  display: grid;
  grid-template: 132px / 100%;
  grid-auto-rows: 20px;
  align-items: end;
  justify-items: center;
  white-space: nowrap;
}
.column {
  position: relative;
  display: flex;
  flex-direction: column;
  align-items: center;
  justify-content: end;
  width: 100%;
  height: 100%;
  border-bottom: 1px solid var(--line-strong);
}
.gap {
  justify-content: center;
  background: repeating-linear-gradient(135deg, var(--line) 0 1px, transparent 1px 7px);
}
.gap span {
  padding: 0 4px;
  background: var(--page);
}
i {
  flex: none;
  width: 72%;
  max-width: 84px;
  min-height: 2px;
  border-radius: 3px 3px 0 0;
  background: color-mix(in srgb, var(--accent) 78%, var(--page));
}
a:is(:hover, :focus-visible) i {
  background: var(--accent);
}
.amount {
  visibility: hidden;
}
.roomy .amount,
.amount.tallest,
a:is(:hover, :focus-visible) .amount {
  visibility: visible;
}
</style>
