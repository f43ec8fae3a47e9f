<script setup lang="ts" generic="Value extends string">
import { useId } from 'vue'

defineProps<{ label: string; options: Record<Value, string> }>()
const chosen = defineModel<Value>({ required: true })
const name = useId()
</script>

<template>
  <div class="segments" role="radiogroup" :aria-label="label">
    <label v-for="(text, value) in options" :key="value">
      <input v-model="chosen" type="radio" :name="name" :value="value" />{{ text }}
    </label>
  </div>
</template>

<style scoped>
.segments {
  display: inline-flex;
  flex: none;
  padding: 2px;
  border-radius: 7px;
  background: var(--hover);
}
label {
  position: relative;
  padding: 0 10px;
  border-radius: 5px;
  color: var(--soft);
  font-size: 12px;
  font-weight: 500;
  line-height: 24px;
  white-space: nowrap;
}
label input[type='radio'] {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  opacity: 0;
  cursor: pointer;
}
label:has(:checked) {
  background: light-dark(#fff, #363d47);
  color: var(--ink);
  box-shadow: 0 1px 2px #0002;
}
label:has(:focus-visible) {
  outline: 2px solid var(--accent);
}
</style>
