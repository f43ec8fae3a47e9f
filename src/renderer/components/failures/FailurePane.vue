<script setup lang="ts">
import { computed } from 'vue'
import type { FailureGroup } from '../../../shared/results/failures.ts'
import { failureLine } from '../../../shared/text/claude-md.ts'
import { fixPhrase } from '../../../shared/text/failures.ts'
import { toSession, toSessions } from '../../address.ts'
import { useAnswer } from '../../answer.ts'
import { api } from '../../api.ts'
import { format, language, t } from '../../words.ts'
import AnswerState from '../AnswerState.vue'
import RichText from '../conversation/RichText.vue'
import CopyBlock from '../CopyBlock.vue'
import OccurrenceList from './OccurrenceList.vue'

const { group, since, until } = defineProps<{ group: FailureGroup; since?: string; until?: string }>()
const detail = useAnswer(
  () => ({ signature: group.signature, project: group.project, since, until }),
  api.history.failure,
)
const line = computed(() => failureLine(group.prevention, language.value))
</script>

<template>
  <AnswerState v-slot="{ value }" :of="detail">
    <section class="stack">
      <h2 class="mono line">{{ group.heading }}</h2>
      <p v-if="value.line !== group.heading" class="soft">
        {{ t.failures.latest }}: <code>{{ value.line }}</code>
      </p>
      <p class="soft clip" :title="value.command">
        {{ t.failures.printedBy }}: <code>{{ value.command || value.tool }}</code>
      </p>
      <p v-if="group.routine" class="soft">{{ t.failures.routineNote }}</p>
      <p v-else-if="value.cameBack" class="row">
        <span class="tag clear">{{ t.failures.cameBack }}</span>
        <span class="soft">{{ t.failures.cameBackNote }}</span>
      </p>
    </section>
    <dl class="card">
      <div>
        <dt>{{ t.failures.times }}</dt>
        <dd>{{ format.count(group.times) }}</dd>
      </div>
      <div>
        <dt>{{ t.cost }}</dt>
        <dd>{{ format.usdEstimate(group.costUsd) }}</dd>
      </div>
      <div>
        <dt>{{ t.failures.firstSeen }}</dt>
        <dd>{{ format.date(group.first) }}</dd>
      </div>
      <div>
        <dt>{{ t.failures.lastSeen }}</dt>
        <dd>{{ format.date(group.last) }}</dd>
      </div>
    </dl>
    <section>
      <h3 class="heading">{{ t.failures.forClaudeMd }}</h3>
      <CopyBlock v-if="line" :text="line" />
      <p v-else class="soft">{{ t.failures.noLine }}</p>
    </section>
    <section v-if="value.fix">
      <div class="heading">
        <h3 class="grow">{{ t.failures.whatWorked }}</h3>
        <RouterLink class="link fixed" :to="toSession(value.fix.sessionId, { record: value.fix.record })">{{
          format.date(value.fix.time)
        }}</RouterLink>
      </div>
      <RichText :markdown="fixPhrase(value, language)!" />
    </section>
    <section>
      <div class="heading">
        <h3 class="grow">{{ t.failures.where }}</h3>
        <RouterLink
          class="link"
          :to="toSessions({ failure: group.signature, project: group.project, since, until })"
          >{{ t.failures.allSessions }}</RouterLink
        >
      </div>
      <OccurrenceList
        :occurrences="value.occurrences"
        :session-count="value.sessionCount"
        :inert="detail.stale"
      />
    </section>
  </AnswerState>
</template>

<style scoped>
.line {
  font-size: 13px;
  font-weight: 600;
}
dl {
  display: flex;
  flex-wrap: wrap;
  justify-content: space-between;
  gap: 8px 16px;
  padding: 10px 16px;
}
dt {
  color: var(--soft);
  font-size: 12px;
}
dd {
  font-weight: 600;
  font-variant-numeric: tabular-nums;
}
</style>
