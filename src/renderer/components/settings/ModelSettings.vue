<script setup lang="ts">
import { Undo2 } from '@lucide/vue'
import { computed } from 'vue'
import { findModel, modelName, type Price } from '../../../shared/models.ts'
import { always, useAnswer } from '../../answer.ts'
import { api } from '../../api.ts'
import { useApp } from '../../stores/app.ts'
import { t } from '../../words.ts'

const app = useApp()
const used = useAnswer(always, () => api.history.models())
const models = computed(() => [
  ...new Set([
    ...(used.value ?? []),
    ...Object.keys(app.settings.prices),
    ...Object.keys(app.settings.windows),
  ]),
])

const without = <Value,>(record: Record<string, Value>, model: string): Record<string, Value> =>
  Object.fromEntries(Object.entries(record).filter(([key]) => key !== model))

/** What was typed: null for nothing, undefined for something that the browser has just objected to. */
function typedIn(event: Event): number | null | undefined {
  const field = event.target as HTMLInputElement
  return field.reportValidity() ? (field.value ? field.valueAsNumber : null) : undefined
}

function setWindow(model: string, tokens: number | null | undefined): void {
  if (tokens !== undefined)
    void app.change({
      windows: { ...without(app.settings.windows, model), ...(tokens && { [model]: tokens }) },
    })
}

function setPrice(model: string, field: keyof Price, usd: number | null | undefined): void {
  if (usd === undefined) return
  const listed = findModel(model)?.price
  // A new model's other prices start from the usual multiples of its input price.
  const times = (factor: number): number => Number(((field === 'input' ? (usd ?? 0) : 0) * factor).toFixed(6))
  const base = app.settings.prices[model] ??
    listed ?? { input: 0, output: times(5), write5m: times(1.25), write1h: times(2), read: times(0.1) }
  void app.change({
    prices: { ...app.settings.prices, [model]: { ...base, [field]: usd ?? listed?.[field] ?? 0 } },
  })
}

const reset = (model: string): Promise<unknown> =>
  app.change({ prices: without(app.settings.prices, model), windows: without(app.settings.windows, model) })
</script>

<template>
  <table class="table">
    <thead>
      <tr>
        <th>{{ t.model }}</th>
        <th>{{ t.settings.window }}</th>
        <th v-for="name in t.settings.prices" :key="name">{{ name }}</th>
        <td />
      </tr>
    </thead>
    <tbody>
      <tr v-for="model in models" :key="model">
        <th scope="row" :title="model">
          {{ modelName(model) }}
          <span v-if="!findModel(model) && !app.settings.prices[model]" class="tag compact">{{
            t.unpriced
          }}</span>
        </th>
        <td>
          <input
            class="window"
            type="number"
            min="1000"
            max="100000000"
            :aria-label="`${modelName(model)}: ${t.settings.window}`"
            :placeholder="String(findModel(model)?.window ?? '')"
            :value="app.settings.windows[model]"
            @change="setWindow(model, typedIn($event))"
          />
        </td>
        <td v-for="(name, field) in t.settings.prices" :key="field">
          <input
            type="number"
            min="0"
            max="100000"
            step="any"
            :aria-label="`${modelName(model)}: ${name}`"
            :placeholder="String(findModel(model)?.price[field] ?? '')"
            :value="app.settings.prices[model]?.[field]"
            @change="setPrice(model, field, typedIn($event))"
          />
        </td>
        <td>
          <button
            class="button quiet small icon"
            :aria-label="t.settings.reset(modelName(model))"
            :disabled="!app.settings.prices[model] && !app.settings.windows[model]"
            @click="reset(model)"
          >
            <Undo2 />
          </button>
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.table :is(td, th:not(:first-child)) {
  padding: 4px 0 4px 6px;
}
input[type='number'] {
  width: 66px;
  padding: 0 8px;
  border-color: var(--line);
  appearance: textfield;
  text-align: right;
}
input::-webkit-inner-spin-button {
  display: none;
}
input.window {
  width: 88px;
}
input:not(:placeholder-shown):not([placeholder='']) {
  border-color: var(--accent);
}
.button {
  vertical-align: middle;
}
.button:disabled {
  visibility: hidden;
}
</style>
