<script setup lang="ts">
import { CircleAlert, CircleCheck } from '@lucide/vue'
import { computed } from 'vue'
import type { Verdict, VerdictPoint } from '../../../shared/findings.ts'
import { useThreadView } from '../../thread-view.ts'
import { format, t } from '../../words.ts'

const { verdict } = defineProps<{ verdict: Verdict }>()
const { select } = useThreadView()

const others = computed(() => {
  const turns = new Set([verdict.lead?.turn])
  return verdict.points.filter(({ turn }) => !turns.has(turn) && turns.add(turn)).slice(0, 8)
})

const show = ({ record, finding }: VerdictPoint): void => select({ record }, { finding, agent: '', tab: '' })
</script>

<template>
  <div class="verdict" :class="verdict.kind" data-testid="verdict">
    <component :is="verdict.lead ? CircleAlert : CircleCheck" />
    <p v-if="!verdict.lead">{{ t.findings.verdict(verdict, format) }}</p>
    <div v-else class="row wrap grow">
      <button class="sentence" @click="show(verdict.lead)">{{ t.findings.verdict(verdict, format) }}</button>
      <span v-if="others.length" class="row wrap small others">
        {{ t.detail.alsoAt }}
        <button v-for="point in others" :key="point.finding" @click="show(point)">
          {{ t.prompt(point.turn) }}
        </button>
      </span>
      <span v-if="verdict.savedUsd" class="small saving">{{
        t.detail.saving(format.estimate(verdict.savedTokens), format.usdEstimate(verdict.savedUsd))
      }}</span>
    </div>
  </div>
</template>

<style scoped>
.verdict {
  --tone: var(--good);
  display: flex;
  gap: 8px;
  margin: 0 var(--gutter);
  padding: 8px 12px;
  border-radius: 8px;
  background: var(--sunken);
}
.clear {
  --tone: var(--act);
  background: var(--act-wash);
}
.compact {
  --tone: var(--soon);
  background: var(--soon-wash);
}
svg {
  margin-top: 2px;
  color: var(--tone);
}
.row {
  gap: 2px 14px;
}
.sentence {
  margin-right: auto;
  color: var(--tone);
  font-weight: 600;
  text-align: left;
}
.others {
  gap: 8px;
  color: var(--soft);
}
.others button {
  color: var(--ink);
}
button:hover {
  text-decoration: underline;
}
.saving {
  font-variant-numeric: tabular-nums;
}
</style>
