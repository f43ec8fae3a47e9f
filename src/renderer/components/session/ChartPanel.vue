<script setup lang="ts">
import { computed, watch } from 'vue'
import { CONTENT_KINDS } from '../../../shared/content.ts'
import type { Moment, SessionDetail, ThreadChart } from '../../../shared/results/session.ts'
import { Axis } from '../../charts/axis.ts'
import ChartLanes from '../../charts/ChartLanes.vue'
import ContextChart from '../../charts/ContextChart.vue'
import { kindName } from '../../charts/kind-name.ts'
import { useKeys } from '../../keys.ts'
import { useThreadView } from '../../thread-view.ts'
import { format, t } from '../../words.ts'
import SegmentedChoice from '../SegmentedChoice.vue'
import ItemName from './ItemName.vue'

const LEAST_ZOOMED_CALLS = 4
/** A limit this far above the peak would flatten the chart, so it is drawn only when asked for. */
const NEAR = 1.8

const { session, chart, moment } = defineProps<{
  session: SessionDetail
  chart: ThreadChart
  moment: Moment | null | undefined
}>()
const { query, set, select, call } = useThreadView()

const axis = computed(() => new Axis(chart.points, byClock.value))
const byClock = computed(() => query.value.axis === 'clock')
const inMain = computed(() => !query.value.agent)
const moves = computed(() => (inMain.value ? session.verdict.points : []))
const findings = computed(() => (inMain.value ? session.findings.filter(({ dismissed }) => !dismissed) : []))
const highlight = computed(() => {
  const finding = findings.value.find(({ key }) => key === query.value.finding)
  return finding && ([finding.call, finding.lastCall] as [number, number])
})

const heights = computed(() => {
  const most = (of: 'context' | 'window' | 'compactAt'): number =>
    Math.max(...chart.points.map((point) => point[of] ?? 0))
  const peak = Math.max(most('context'), ...chart.drops.map(({ before }) => before))
  const fitting = [most('window'), most('compactAt')].find((limit) => limit >= peak && limit <= peak * NEAR)
  return {
    window: most('window') * 1.03,
    fitted: fitting ? fitting * 1.03 : Math.min(peak * 1.2, most('window') * 1.03),
  }
})

function zoom(from: number, to: number): void {
  const first = Math.max(0, Math.min(from, chart.calls - LEAST_ZOOMED_CALLS))
  const last = Math.min(chart.calls - 1, Math.max(to, first + LEAST_ZOOMED_CALLS - 1))
  set({ zoom: first || last < chart.calls - 1 ? `${first}-${last}` : '' })
}
useKeys({ 0: () => set({ zoom: '' }) })

// A selection that is made elsewhere is brought into view.
watch(call, (at) => {
  const [first, last] = [chart.points[0]!.call, chart.points.at(-1)!.call]
  if (at === undefined || !query.value.zoom || (at >= first && at <= last)) return
  const from = Math.max(0, at - Math.floor((last - first) / 2))
  zoom(from, from + last - first)
})

const limits = computed(() => {
  const { window, basis, compactAt, compactAssumed } = moment?.limits ?? chart.limits!
  const words = t.value.chart
  const noted = (name: string, tokens: number, note: string): string =>
    `${name} ${format.value.tokens(tokens)}${note && ` (${note})`}`
  return {
    window: noted(words.window, window, words.basis[basis]),
    compactAt: compactAt && noted(words.compactAt, compactAt, compactAssumed ? words.basis.assumed : ''),
  }
})

const legend = computed(() => {
  const present = CONTENT_KINDS.filter((_, index) =>
    chart.points.some(({ stack, context }) => stack[index]! > context / 200),
  )

  return present.map((kind) => ({
    kind,
    name: kindName(kind, chart.points[0]!.stack),
  }))
})

const readout = computed(() => {
  if (!moment) return ''
  const { tokens } = format.value
  const change = moment.call ? ` (${moment.growth < 0 ? '−' : '+'}${tokens(Math.abs(moment.growth))})` : ''
  const drop = chart.drops.find((each) => each.call === moment.call)
  return [
    t.value.detail.call(moment.call + 1),
    t.value.prompt(moment.turn),
    tokens(moment.context) + change,
    drop && t.value.drops[drop.cause],
  ]
    .filter(Boolean)
    .join(' · ')
})
</script>

<template>
  <section class="panel" :aria-label="t.chart.title">
    <div class="row small tools">
      <p class="row grow soft limits">
        <RouterLink class="row clip" :to="{ name: 'settings', hash: '#models' }"
          ><i class="rule" /><span class="clip">{{ limits.window }}</span></RouterLink
        >
        <span v-if="limits.compactAt" class="row clip"
          ><i class="rule dotted" /><span class="clip">{{ limits.compactAt }}</span></span
        >
      </p>
      <button v-if="query.zoom" class="button quiet small" @click="set({ zoom: '' })">
        {{ t.chart.resetZoom }} <kbd>0</kbd>
      </button>
      <button
        v-if="heights.fitted < heights.window"
        class="button quiet small"
        :aria-pressed="!!query.whole"
        @click="set({ whole: query.whole ? '' : 1 })"
      >
        {{ t.chart.wholeWindow }}
      </button>
      <SegmentedChoice
        :label="t.chart.axis"
        :options="{ calls: t.chart.byCall, clock: t.chart.byClock }"
        :model-value="byClock ? 'clock' : 'calls'"
        @update:model-value="set({ axis: $event === 'clock' ? $event : '' })"
      />
    </div>
    <ContextChart
      class="drawn"
      :axis="axis"
      :drops="chart.drops"
      :moves="moves"
      :top="query.whole ? heights.window : heights.fitted"
      :calls="chart.calls"
      :selected="call"
      :highlight="highlight"
      :description="readout"
      @select="select({ call: $event })"
      @zoom="zoom"
    />
    <ChartLanes
      class="extra"
      :axis="axis"
      :chart="chart"
      :subagents="inMain ? session.subagents : []"
      :findings="findings"
    />
    <ul class="legend extra row wrap soft">
      <li v-for="{ kind, name } in legend" :key="kind" class="row">
        <i class="swatch" :style="{ background: `var(--${kind})` }" />{{ name }}
      </li>
    </ul>
    <div class="readout row small" data-testid="readout">
      <template v-if="call !== undefined && moment">
        <b class="fixed">{{ readout }}</b>
        <button
          v-for="item in moment.arrived.slice(0, 2)"
          :key="item.item"
          class="row cause"
          @click="select({ item: item.item, call }, { tab: '' })"
        >
          <ItemName :item="item" /> <span class="number fixed">{{ format.estimate(item.tokens) }}</span>
        </button>
      </template>
      <span v-else class="soft clip">{{ t.chart.hint }}</span>
    </div>
  </section>
</template>

<style scoped>
.panel {
  display: flex;
  flex-direction: column;
}
.tools {
  gap: 4px;
  margin-bottom: 4px;
}
.limits {
  flex-wrap: wrap;
  gap: 0 14px;
  line-height: 1.25;
}
.limits > * {
  gap: 6px;
}
.limits a:hover {
  color: var(--accent);
}
.rule {
  flex: none;
  width: 14px;
  border-top: 1px solid var(--soft);
}
.dotted {
  border-top: 2px dotted var(--soon);
}
.drawn {
  flex: 1;
  min-height: 90px;
}
.legend {
  gap: 0 12px;
  margin-top: 6px;
  font-size: 11.5px;
}
.legend li {
  gap: 5px;
}
.readout {
  gap: 14px;
  height: 26px;
  margin-top: 4px;
  font-variant-numeric: tabular-nums;
}
.cause {
  height: 24px;
}
@container main (max-width: 960px) {
  .cause + .cause {
    display: none;
  }
}
.cause:hover {
  color: var(--accent);
}
</style>
