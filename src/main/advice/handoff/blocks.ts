/** Reads a message as lines and blocks of code, without the markup that only costs tokens. */
import { safe } from './markdown.ts'

/** Of a longer text, only the two ends are looked at. */
const MOST_CHARS = 12_000

/** A rule or a banner's frame. */
const DECORATION = /^[\s|:=*_\u2500-\u259f-]*$/
const UNDER_TABLE_HEAD = /(?<=\|)\n *\|(?:[ :]*-[ :-]*\|)+$/gm
const NUMBERED =
  /^(?:#+ |\| ?|[-*] )?[^\p{L}\d\s]{0,3} ?(?:(?:option|方案|案) ?|\p{L}{2,12} (?=#?\d))?#?([A-Z]?\d\d?[a-z]?|[A-Fa-f])(?:[.):：](?!\d)| ?\|| [—–(-])/iu
const HEADING = /^(?:#+ |\*\*[^*]+\*\*[:：]?$|\*\*[^*]{20,}\*\*.{0,50}$)/
const FENCE = /^\s*(`{3,})[^`]*$/
/** A line break in the middle of a sentence, from a reply that was wrapped at a fixed width. */
const WRAP = /(?<=^(?![#|]).{70,130}[\p{L},])\n *(?=\p{Ll}+[ ,.])/gmu
/** A lesson for the user that one of Claude Code's output styles adds to a reply. */
const INSIGHT = /^`?★ Insight[^]{0,3000}?^`?─{5,}`?$/gm
/** The address of a link whose text already names an issue, a pull request or a file. */
const NEEDLESS_LINK = /\[([^\]\n]{0,80}(?:#\d+|\.\w{1,4}\b)[^\]\n]{0,20})\]\([^)\s]+\)/g
const CODE_OR_BOLD = /(`[^`\n]+`)|(?<![\w/*])\*\*(?![\s/])(.+?)\*\*/g

/** A line of prose, or a whole block of code. */
export interface Block {
  text: string
  fence?: string
  isHeading?: boolean
}

export function blocksOf(text: string): Block[] {
  const runs: { lines: string[]; fence?: string }[] = [{ lines: [] }]
  for (const each of safe(text, MOST_CHARS).replace(INSIGHT, '').split(/\r?\n/)) {
    const [run, fence] = [runs.at(-1)!, FENCE.exec(each)?.[1]]
    if (fence && !run.fence) runs.push({ lines: [], fence })
    else if (run.fence && each.trim() === fence && fence.length >= run.fence.length) runs.push({ lines: [] })
    else run.lines.push(each.trimEnd())
  }
  return runs.flatMap(({ lines, fence }): Block[] => {
    if (fence) return lines.some(Boolean) ? [{ text: lines.filter(Boolean).join('\n'), fence }] : []
    return (
      lines
        .join('\n')
        .replace(WRAP, ' ')
        .replace(NEEDLESS_LINK, '$1')
        // A table's head and the rule under it stay together, as the heading of its rows.
        .replace(UNDER_TABLE_HEAD, (rule) => `\r${rule.replace(/[^|]+\|/g, '-|').slice(1)}`)
        .split('\n')
        .filter((each) => !DECORATION.test(each))
        .map((each) => ({
          text: each
            .replace(CODE_OR_BOLD, '$1$2')
            .replace(/(?<=\S) {2,}/g, ' ')
            .replace('\r', '\n'),
          isHeading: HEADING.test(each) || each.includes('\r'),
        }))
    )
  })
}

export const labelOf = ({ text, fence }: Block): string | undefined =>
  fence ? undefined : NUMBERED.exec(text)?.[1]?.toLowerCase()

/** Returns the numbers and letters that a text gives to its options, steps or findings. */
export const labelsIn = (text: string): string[] => blocksOf(text).flatMap((block) => labelOf(block) ?? [])

/** Returns the numbers and letters with which a prompt may point into a list, as "fix 2 and B3" does. */
export const pointersIn = (prompt: string): string[] =>
  Array.from(
    prompt
      .slice(0, 400)
      .matchAll(/(?<![\w.:-]|# |Image #)(?:[A-Za-z]?\d\d?[a-z]?|[B-F]|(?<=^|\()[a-f])(?![\w']|[.:-]\w)/g),
    ([label]) => label.toLowerCase(),
  )

export const written = ({ text, fence }: Block): string => (fence ? [fence, text, fence].join('\n') : text)
