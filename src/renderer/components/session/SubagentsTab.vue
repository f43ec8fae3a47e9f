<script setup lang="ts">
import { computed } from 'vue'
import type { Subagent } from '../../../shared/results/session.ts'
import SparkLine from '../../charts/SparkLine.vue'
import { useThreadView } from '../../thread-view.ts'
import { format, t } from '../../words.ts'

const { subagents } = defineProps<{ subagents: Subagent[] }>()
const { openAgent } = useThreadView()
const scale = computed(() => Math.max(...subagents.map(({ peak }) => peak)))
</script>

<template>
  <table class="table">
    <thead>
      <tr>
        <th>{{ t.detail.subagent }}</th>
        <th>{{ t.list.context }}</th>
        <th>{{ t.calls }}</th>
        <th>{{ t.peak }}</th>
        <th>{{ t.detail.keptOut }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="{ agent, type, description, spark, calls, peak, keptOut } in subagents" :key="agent">
        <td>
          <button class="clip" @click="openAgent(agent)">
            {{ description || agent }} <span class="soft">{{ type }}</span>
          </button>
        </td>
        <td>
          <div class="spark"><SparkLine :values="spark" :scale="scale" /></div>
        </td>
        <td>{{ format.count(calls) }}</td>
        <td>{{ format.tokens(peak) }}</td>
        <td>
          <b>{{ format.estimate(keptOut) }}</b>
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.spark {
  width: 120px;
}
</style>
