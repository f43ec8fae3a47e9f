import type { Entry } from './entry.ts'
import { blocksOf, contentText, isObject, name, object, text, type Raw } from './fields.ts'
import { isLimitMessage } from './limit-message.ts'
import { readToolUse } from './tools.ts'
import { readResponse } from './usage.ts'
const API_ID = /^(?:msg|req)_01[A-Za-z\d]{22}$/

function readSynthetic(line: Raw, body: string, entry: Entry): void {
  const rateLimit =
    line.error === 'rate_limit' || body.startsWith('API Error: 429') || isLimitMessage(body.slice(0, 200))
  if (rateLimit || line.isApiErrorMessage === true || body.startsWith('API Error')) {
    entry.parts.push({ kind: 'error', text: body, rateLimit })
  }
}

export function readAssistant(line: Raw, entry: Entry): void {
  const message = object(line.message)
  const model = name(message.model)
  if (model === '<synthetic>') return readSynthetic(line, contentText(message.content), entry)

  let written = 0
  for (const each of blocksOf(message.content)) {
    const block = object(each)
    if (block.type === 'text') {
      entry.parts.push({
        kind: 'reply',
        text: text(block.text),
        endsTurn: message.stop_reason === 'end_turn',
      })
      written += text(block.text).length
    } else if (block.type === 'thinking' || block.type === 'redacted_thinking') {
      const signatureLength = text(block.signature ?? block.data).length
      entry.parts.push({ kind: 'thinking', text: text(block.thinking), signatureLength })
      written += text(block.thinking).length
    } else if (block.type === 'tool_use') {
      const use = readToolUse(block)
      entry.parts.push(use)
      written += use.inputLength
    }
  }

  const id = name(message.id) || name(line.requestId) || entry.uuid
  if (id && isObject(message.usage) && line.isUnmetered !== true) {
    entry.response = readResponse(id, model || 'unknown', message.usage, written, text(line.requestedModel))
    entry.response.direct = API_ID.test(id) && API_ID.test(text(line.requestId))
  }
}
