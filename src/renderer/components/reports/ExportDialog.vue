<script setup lang="ts">
import { Printer } from '@lucide/vue'
import { reactive, useTemplateRef } from 'vue'
import type { Language } from '../../../shared/format.ts'
import type { Download, ReportFormat } from '../../../shared/results/report.ts'
import { LANGUAGE_NAMES } from '../../../shared/text/bilingual.ts'
import { useAnswer } from '../../answer.ts'
import { download } from '../../download.ts'
import { language, t } from '../../words.ts'
import AnswerState from '../AnswerState.vue'
import CopyButton from '../CopyButton.vue'
import ModalDialog from '../ModalDialog.vue'
import SegmentedChoice from '../SegmentedChoice.vue'
import FilePreview from './FilePreview.vue'

interface Choice {
  format: ReportFormat
  language: Language
  details: boolean
}

/** `note` says what a report holds. Without one, the user can choose to add details. */
const { make } = defineProps<{ name: string; make: (choice: Choice) => Promise<Download>; note?: string }>()
defineEmits<{ close: [] }>()
const frame = useTemplateRef<HTMLIFrameElement>('frame')
const choice = reactive<Choice>({
  format: 'html',
  language: language.value,
  details: false,
})

const file = useAnswer(
  () => ({ ...choice }),
  async (asked) => ({
    ...(await make(asked)),
    choice: JSON.stringify([asked.format, asked.language, asked.details]),
  }),
)
/** Saving waits until the preview matches the choices, so that the file is the one that is shown. */
const isCurrent = (): boolean =>
  !file.error && file.value?.choice === JSON.stringify([choice.format, choice.language, choice.details])
</script>

<template>
  <ModalDialog :title="`${t.reports.export}: ${name}`" :width="920" @close="$emit('close')">
    <div class="row wrap choices">
      <SegmentedChoice v-model="choice.format" :label="t.reports.format" :options="t.reports.formats" />
      <SegmentedChoice v-model="choice.language" :label="t.reports.language" :options="LANGUAGE_NAMES" />
      <label v-if="!note" class="row"
        ><input v-model="choice.details" type="checkbox" /> {{ t.reports.details }}</label
      >
    </div>
    <div class="preview card">
      <AnswerState v-slot="{ value }" :of="file">
        <iframe
          v-if="value.mediaType === 'text/html'"
          ref="frame"
          :title="t.reports.preview"
          sandbox="allow-same-origin allow-modals"
          :srcdoc="value.text"
        />
        <FilePreview v-else :text="value.text" />
      </AnswerState>
    </div>
    <template #actions>
      <p class="grow soft small">{{ note ?? (choice.details ? t.reports.masked : t.reports.safe) }}</p>
      <button
        v-if="choice.format === 'html'"
        class="button"
        :disabled="!isCurrent()"
        @click="frame?.contentWindow?.print()"
      >
        <Printer /> {{ t.reports.print }}
      </button>
      <CopyButton
        v-else
        :disabled="!isCurrent()"
        :text="file.value?.text ?? ''"
        :label="t.shell.copy"
        title=""
      />
      <button class="button primary" :disabled="!isCurrent()" @click="download(file.value!)">
        {{ t.reports.save }}
      </button>
    </template>
  </ModalDialog>
</template>

<style scoped>
.choices {
  gap: 12px;
}
.preview {
  height: calc(84vh - 170px);
  overflow: hidden;
}
iframe,
pre {
  display: block;
  width: 100%;
  height: 100%;
  border: 0;
}
</style>
