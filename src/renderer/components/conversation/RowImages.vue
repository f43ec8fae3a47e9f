<script setup lang="ts">
import { api } from '../../api.ts'
import { useThreadView } from '../../thread-view.ts'
import { t } from '../../words.ts'

const { item } = defineProps<{ item: number }>()
const images = useThreadView().ask(() => ({ item }), api.session.images)
</script>

<template>
  <div class="row wrap">
    <template v-for="(source, index) in images.value" :key="index">
      <img v-if="source" :src="source" :alt="t.speakers.image" />
      <span v-else class="tag">{{ t.conversation.notAPicture }}</span>
    </template>
  </div>
</template>

<style scoped>
img {
  max-width: 100%;
  max-height: 320px;
  border: 1px solid var(--line);
  border-radius: 6px;
}
</style>
