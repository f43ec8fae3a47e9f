import type { Response, Usage } from './entry.ts'
import { count, list, name, object, type Raw } from './fields.ts'

/** Old clients often did not write the final output count. A count below one token in 20 characters cannot be final. */
const PLACEHOLDER = { leastChars: 200, charsPerToken: 20 }

const contextOf = (raw: Raw): number =>
  count(raw.input_tokens) + count(raw.cache_creation_input_tokens) + count(raw.cache_read_input_tokens)

function readUsage(raw: Raw, rounds: Raw[] = [raw]): Usage {
  const split = (of: Raw, field: string): number => count(object(of.cache_creation)[field])
  const splitTotal = split(raw, 'ephemeral_5m_input_tokens') + split(raw, 'ephemeral_1h_input_tokens')
  const written = Math.max(count(raw.cache_creation_input_tokens), splitTotal)
  // Around an advisor call the top-level split covers the first round only.
  const hourly = rounds.reduce((sum, round) => sum + split(round, 'ephemeral_1h_input_tokens'), 0)
  const write1h = Math.min(written, Math.max(hourly, split(raw, 'ephemeral_1h_input_tokens')))
  return {
    input: count(raw.input_tokens),
    output: count(raw.output_tokens),
    write5m: written - write1h,
    write1h,
    read: count(raw.cache_read_input_tokens),
    webSearches: count(object(raw.server_tool_use).web_search_requests),
    fast: raw.speed === 'fast',
    us: raw.inference_geo === 'us',
  }
}

export function readResponse(id: string, model: string, raw: Raw, writtenChars = 0, asked = ''): Response {
  const rounds: Raw[] = []
  const advisors: Response['advisors'] = []
  for (const each of list(raw.iterations)) {
    const round = object(each)
    if (round.type === 'message') rounds.push(round)
    else if (round.type === 'advisor_message')
      advisors.push({ model: name(round.model) || model, usage: readUsage(round) })
  }
  const usage = readUsage(raw, rounds)
  const total = contextOf(raw)
  return {
    id,
    model,
    usage,
    // With several rounds, the top level holds their sum. The real context is that of the last round.
    context: total && rounds.length > 1 ? contextOf(rounds.at(-1)!) || total : total,
    outputIsFloor:
      total > 0 &&
      writtenChars >= PLACEHOLDER.leastChars &&
      usage.output * PLACEHOLDER.charsPerToken < writtenChars,
    asked1m: asked.endsWith('[1m]'),
    advisors,
  }
}
