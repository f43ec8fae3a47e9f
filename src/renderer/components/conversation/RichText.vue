<script setup lang="ts">
import { useTemplateRef, watchPostEffect } from 'vue'
import { renderCode, renderMarkdown } from './rich-text.ts'

/** Give either Markdown, or code with its language. */
const {
  markdown,
  code = '',
  language = '',
} = defineProps<{ markdown?: string; code?: string; language?: string }>()
const root = useTemplateRef<HTMLElement>('root')

watchPostEffect(() =>
  root.value?.replaceChildren(markdown === undefined ? renderCode(code, language) : renderMarkdown(markdown)),
)
</script>

<template>
  <component :is="markdown === undefined ? 'pre' : 'div'" ref="root" class="rich" />
</template>

<style>
div.rich {
  line-height: 1.6;
}
div.rich > * + *,
.rich li > :is(p, pre) + * {
  margin-top: 8px;
}
.rich :is(h1, h2, h3, h4, h5, h6) {
  font-size: 13px;
  font-weight: 600;
}
.rich :is(h1, h2) {
  font-size: 14px;
}
.rich :is(ul, ol) {
  padding-left: 22px;
  list-style: revert;
}
.rich :not(pre) > code {
  padding: 1px 4px;
  border-radius: 4px;
  background: var(--hover);
}
.rich pre {
  padding: 8px 10px;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--sunken);
}
.rich blockquote {
  padding-left: 12px;
  border-left: 2px solid var(--line-strong);
  color: var(--soft);
}
.rich hr {
  border: 0;
  border-top: 1px solid var(--line);
}
.rich table {
  border-collapse: collapse;
}
.rich :is(th, td) {
  min-width: 48px;
  padding: 3px 10px;
  border: 1px solid var(--line);
  text-align: left;
}
.rich .address {
  text-decoration: underline dotted;
}
.hljs-comment,
.hljs-quote,
.hljs-meta {
  color: var(--soft);
}
.hljs-keyword,
.hljs-literal,
.hljs-selector-tag,
.hljs-name {
  color: light-dark(#7540b8, #c4a2f5);
}
.hljs-string,
.hljs-regexp,
.hljs-addition {
  color: var(--good);
}
.hljs-number,
.hljs-type,
.hljs-built_in,
.hljs-variable {
  color: var(--soon);
}
.hljs-title,
.hljs-attr,
.hljs-section {
  color: var(--accent);
}
.hljs-deletion {
  color: var(--act);
}
</style>
