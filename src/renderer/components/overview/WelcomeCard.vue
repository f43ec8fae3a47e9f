<script setup lang="ts">
import { useApp } from '../../stores/app.ts'
import { t } from '../../words.ts'
import BackgroundChoices from '../settings/BackgroundChoices.vue'
import RetentionSelect from '../settings/RetentionSelect.vue'

const app = useApp()
</script>

<template>
  <section class="welcome stack">
    <h2>{{ t.overview.welcome }}</h2>
    <p>{{ t.overview.welcomeNote }}</p>
    <div v-if="app.about?.host === 'desktop'" class="choices row wrap"><BackgroundChoices /></div>
    <div class="row">
      <label class="row grow">{{ t.settings.retention }} <RetentionSelect /></label>
      <button class="button primary" @click="app.change({ welcomed: true })">{{ t.overview.gotIt }}</button>
    </div>
  </section>
</template>

<style scoped>
.welcome {
  padding: 14px 16px;
  border-radius: 8px;
  background: var(--accent-wash);
}
.choices {
  column-gap: 24px;
}
</style>
