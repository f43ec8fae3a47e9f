<script setup lang="ts">
import { computed } from 'vue'
import type { ConversationRow, ToolRow } from '../../../shared/results/conversation.ts'
import EditDiff from './EditDiff.vue'
import LongText from './LongText.vue'
import RichText from './RichText.vue'
import RowImages from './RowImages.vue'

const { row, tool } = defineProps<{ row: ConversationRow; tool: ToolRow }>()

const MARKS: Record<string, string> = { completed: '☑', in_progress: '◐' }
/** A successful edit or to-do update only says that it succeeded. */
const hasOutput = computed(
  () => row.body.length > 0 && (tool.failure || tool.halt || !(tool.edits.length || tool.todos.length)),
)
</script>

<template>
  <RichText v-if="tool.group === 'shell'" class="block" :code="tool.target" language="bash" />
  <RichText v-else-if="tool.group === 'plan'" class="block" :markdown="tool.target" />
  <EditDiff v-for="(edit, index) in tool.edits" :key="index" :edit="edit" />
  <ul v-if="tool.todos.length">
    <li v-for="({ id, text, status }, index) in tool.todos" :key="index">
      {{ MARKS[status] ?? '☐' }} {{ text || `#${id}` }}
    </li>
  </ul>
  <pre v-if="tool.fields.length" class="soft">{{
    tool.fields.map((field) => field.join(': ')).join('\n')
  }}</pre>
  <LongText
    v-if="hasOutput"
    :row="row"
    :as="tool.group === 'agent' ? 'markdown' : 'code'"
    :language="tool.group === 'read' ? tool.path.split('.').at(-1) : ''"
    :lines="24"
  />
  <RowImages v-if="row.images" :item="row.item" />
</template>
