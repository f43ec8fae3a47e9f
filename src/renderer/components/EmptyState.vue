<script setup lang="ts">
import type { Component } from 'vue'

defineProps<{ title: string; note?: string; icon?: Component }>()
</script>

<template>
  <div class="empty">
    <span v-if="icon" class="badge"><component :is="icon" /></span>
    <p class="title">{{ title }}</p>
    <p v-if="note" class="soft">{{ note }}</p>
    <slot />
  </div>
</template>

<style scoped>
.empty {
  display: grid;
  justify-items: center;
  gap: 8px;
  max-width: 520px;
  margin: auto;
  padding: 56px 24px;
  text-align: center;
}
.badge {
  display: grid;
  place-items: center;
  width: 40px;
  height: 40px;
  border-radius: 10px;
  background: var(--hover);
  color: var(--soft);
}
.badge svg {
  width: 20px;
  height: 20px;
}
.title {
  font-size: 14px;
  font-weight: 600;
}
</style>
