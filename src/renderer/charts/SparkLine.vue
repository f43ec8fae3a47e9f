<script setup lang="ts">
import { computed } from 'vue'

/** `values` are in thousands of tokens, and `scale` is in tokens. */
const { values, scale } = defineProps<{ values: number[]; scale: number }>()
const HEIGHT = 24

const steps = computed(() =>
  values
    .map(
      (value, index) =>
        `${index ? 'V' : 'M0 '}${(HEIGHT - Math.min(1, (value * 1000) / scale) * (HEIGHT - 1)).toFixed(1)}H${index + 1}`,
    )
    .join(''),
)
</script>

<template>
  <svg
    :viewBox="`0 0 ${Math.max(values.length, 12)} ${HEIGHT}`"
    preserveAspectRatio="none"
    aria-hidden="true"
  >
    <template v-if="values.length">
      <path class="area" :d="`${steps}V${HEIGHT}H0z`" />
      <path class="line" :d="steps" />
    </template>
  </svg>
</template>

<style scoped>
svg {
  display: block;
  width: 100%;
  height: 24px;
  overflow: visible;
}
.area {
  fill: var(--accent);
  opacity: 0.14;
}
.line {
  fill: none;
  stroke: var(--accent);
  stroke-width: 1.1;
  vector-effect: non-scaling-stroke;
}
</style>
