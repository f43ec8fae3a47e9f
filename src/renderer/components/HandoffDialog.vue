<script setup lang="ts">
import { ref, shallowRef } from 'vue'
import { useAnswer } from '../answer.ts'
import { api } from '../api.ts'
import { download } from '../download.ts'
import { useApp } from '../stores/app.ts'
import { language, t } from '../words.ts'
import AnswerState from './AnswerState.vue'
import CopyBlock from './CopyBlock.vue'
import ModalDialog from './ModalDialog.vue'

const props = defineProps<{ id: string; turns?: number; turn?: number }>()
const emit = defineEmits<{ close: [] }>()

const app = useApp()
const upTo = ref(props.turn || props.turns)
const saved = shallowRef<{ path: string; steps: string[] }>()

const request = (): Parameters<typeof api.live.handoff>[0] => ({
  id: props.id,
  turn: upTo.value && upTo.value >= 1 && upTo.value < (props.turns ?? 0) ? Math.floor(upTo.value) : undefined,
  language: language.value,
})
// Not kept live: the text must hold still while it is read and copied.
const handoff = useAnswer(request, api.live.handoff, 'never')

async function save(): Promise<void> {
  const result = await app.attempt(() => api.live.saveHandoff(request()))
  if (result) saved.value = result
  else emit('close')
}
</script>

<template>
  <ModalDialog :title="t.detail.handoff" :width="720" @close="emit('close')">
    <div class="row">
      <p class="soft grow">{{ t.detail.handoffLead }}</p>
      <label v-if="turns" class="row fixed"
        >{{ t.detail.upTo }} <input v-model="upTo" type="number" min="1" :max="turns"
      /></label>
    </div>
    <AnswerState v-slot="{ value: { prompt, plan, steps } }" :of="handoff">
      <h3>{{ prompt ? t.detail.askClaude : 'PLAN.md' }}</h3>
      <CopyBlock :text="prompt ?? plan" />
      <h3>{{ t.detail.thenType }}</h3>
      <div class="stack"><CopyBlock v-for="step in saved?.steps ?? steps" :key="step" :text="step" /></div>
      <details v-if="prompt">
        <summary>{{ t.detail.orTranscript }}</summary>
        <CopyBlock :text="plan" />
      </details>
    </AnswerState>
    <template v-if="handoff.value" #actions>
      <span class="grow soft" role="status">{{ saved && t.detail.savedTo(saved.path) }}</span>
      <button
        class="button"
        @click="download({ name: 'PLAN.md', mediaType: 'text/markdown', text: handoff.value.plan })"
      >
        {{ t.detail.download }}
      </button>
      <button v-if="handoff.value.canSave" class="button primary" @click="save">
        {{ t.detail.savePlan }}
      </button>
    </template>
  </ModalDialog>
</template>

<style scoped>
input {
  width: 68px;
}
summary {
  margin-bottom: 8px;
}
</style>
