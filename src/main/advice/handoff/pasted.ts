/** Makes room for the user's own words in a long prompt, by shortening what was pasted into it. */

const LONGEST_PROMPT = 500_000
const MARKUP = /(?:<\/?[a-z][^<>]*>[^<>]{0,200}){7,}<\/?[a-z][^<>]*>/g
/** A line of a log, a stack trace, JSON or code: it is indented and no list item, or opens or ends like one of those. */
const MACHINE_LINE = /^\s{2,}(?![-*•] |\d+[.)] )\S|^\s*(?:["{}[\]]|\d{2,4}[-:/]\d\d)|[{};]\s*$/
const KEPT_LINES = { first: 5, last: 2 }
const LEAST_DROPPED = 4

export function withPastesShortened(prompt: string, most: number): string {
  if (prompt.length <= most || prompt.length > LONGEST_PROMPT) return prompt
  const blocks: { isPasted: boolean; lines: string[] }[] = []
  for (const line of prompt.replace(MARKUP, '<…>').split('\n')) {
    if (!line.trim()) continue
    const isPasted = MACHINE_LINE.test(line)
    if (blocks.at(-1)?.isPasted !== isPasted) blocks.push({ isPasted, lines: [] })
    blocks.at(-1)!.lines.push(line)
  }
  const { first, last } = KEPT_LINES
  return blocks
    .flatMap(({ isPasted, lines }) =>
      isPasted && lines.length >= first + last + LEAST_DROPPED
        ? [...lines.slice(0, first), '…', ...lines.slice(-last)]
        : lines,
    )
    .join('\n')
}
