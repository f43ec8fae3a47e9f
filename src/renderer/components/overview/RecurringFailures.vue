<script setup lang="ts">
import { computed } from 'vue'
import type { RouteLocationRaw } from 'vue-router'
import type { FailureGroup, Ranking } from '../../../shared/results/failures.ts'
import { periodText } from '../../../shared/text/failures.ts'
import { format, t } from '../../words.ts'

/** A failure that cost less than this gets one quiet line. */
const CHEAP_USD = 0.5

const { failures } = defineProps<{ failures: Ranking<FailureGroup> }>()

/** The Failures screen opens on the same days, so that it shows the same counts. */
const toFailures = (group?: FailureGroup): RouteLocationRaw => ({
  name: 'failures',
  query: { ...failures.period, signature: group?.signature, in: group?.project },
})
const costly = computed(() => failures.groups.filter(({ costUsd }) => costUsd >= CHEAP_USD))
const cheap = computed(() => failures.groups.slice(costly.value.length))
</script>

<template>
  <section>
    <div class="heading">
      <h2>{{ t.overview.recurring }}</h2>
      <span class="soft grow clip">{{ periodText(failures.period, format) }}</span>
      <RouterLink class="link fixed" :to="toFailures()">{{ t.overview.seeAll }}</RouterLink>
    </div>
    <ul class="entries">
      <li v-for="group in costly" :key="group.project + group.signature">
        <RouterLink class="entry" :to="toFailures(group)">
          <code class="clip">{{ group.heading }}</code>
          <span class="number">{{ format.usdEstimate(group.costUsd) }}</span>
          <span class="soft small clip">
            {{ t.report.failureSpread(group.times, group.sessionCount) }} · {{ group.projectName }}
          </span>
          <span class="soft small number">{{ format.date(group.last) }}</span>
        </RouterLink>
      </li>
      <li v-for="group in cheap" :key="group.project + group.signature">
        <RouterLink class="entry cheap soft small" :to="toFailures(group)">
          <span class="clip">{{ group.projectName }} · {{ group.heading }}</span>
          <span class="number" :title="t.report.failureSpread(group.times, group.sessionCount)">
            {{ format.count(group.times) }}× · {{ format.usdEstimate(group.costUsd) }}
          </span>
        </RouterLink>
      </li>
      <li v-if="failures.more">
        <RouterLink class="entry cheap soft small" :to="toFailures()">
          {{ t.overview.cheaperFailures(failures.more) }}
        </RouterLink>
      </li>
      <li v-if="!failures.groups.length" class="none soft">{{ t.overview.noneRecurring }}</li>
    </ul>
  </section>
</template>

<style scoped>
.cheap {
  padding-block: 5px;
}
.none {
  padding: 16px 0;
}
</style>
