<script setup lang="ts">
import { computed, ref } from 'vue'
import type { LiveSession } from '../../../shared/results/live.ts'
import { toSession } from '../../address.ts'
import { format, t } from '../../words.ts'
import CopyBlock from '../CopyBlock.vue'
import HandoffDialog from '../HandoffDialog.vue'

const { session } = defineProps<{ session: LiveSession }>()
const handingOff = ref(false)
const filled = computed(() => Math.min(1, session.context / session.limit))
const left = computed(() => {
  const { tokens, estimate } = format.value
  return t.value.overview.left(
    (session.limitAssumed ? estimate : tokens)(Math.max(0, session.limit - session.context)),
  )
})
</script>

<template>
  <li class="card stack" :class="session.advice?.urgency">
    <RouterLink :to="toSession(session.id)" class="row">
      <b class="clip">{{ session.title || t.untitled }}</b>
      <span class="soft clip where">{{
        [session.projectName, session.branch].filter(Boolean).join(' · ')
      }}</span>
      <b class="number fixed">{{ format.tokens(session.context) }}</b>
    </RouterLink>
    <div
      class="gauge"
      role="meter"
      :aria-label="t.list.context"
      :aria-valuenow="Math.round(filled * 100)"
      :aria-valuetext="left"
    >
      <i :style="{ width: `${filled * 100}%` }" />
    </div>
    <p class="soft small">
      {{ left }}
      <template v-if="session.callsLeft !== null">
        · {{ t.overview.growth(format.tokens(session.growthPerCall)) }} ·
        {{ t.overview.callsLeft(session.callsLeft) }}
      </template>
    </p>
    <template v-if="session.advice">
      <div class="row">
        <p class="advice grow">{{ t.advice.sentence(session.advice, format) }}</p>
        <button v-if="session.advice.handoff" class="button" @click="handingOff = true">
          {{ t.detail.handoff }}
        </button>
      </div>
      <CopyBlock
        v-for="command in session.advice.handoff ? [] : session.advice.commands"
        :key="command"
        :text="command"
      />
    </template>
    <HandoffDialog v-if="handingOff" :id="session.id" @close="handingOff = false" />
  </li>
</template>

<style scoped>
.card {
  --tone: var(--accent);
  padding: 12px 16px;
  color: var(--ink);
}
.card.act {
  --tone: var(--act);
}
.card.soon {
  --tone: var(--soon);
}
a:hover b:first-child {
  text-decoration: underline;
}
.where {
  flex: 1 0 25%;
}
.gauge {
  height: 6px;
  overflow: hidden;
  border-radius: 3px;
  background: var(--hover);
}
i {
  display: block;
  height: 100%;
  background: var(--tone);
  transition: width 0.3s;
}
.advice {
  color: var(--tone);
  font-weight: 500;
}
</style>
