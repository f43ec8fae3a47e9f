/** What is remembered of one turn. It is plain JSON with no text, and is as small after 5,000 calls as after 50. */
import type { Traits } from '../../prompts/models.ts'
import type { Paste } from '../../prompts/paste.ts'
import type { Wording } from '../../prompts/read-wording.ts'
import type { PromptPlace } from '../timeline/timeline.ts'

export interface TurnSummary extends PromptPlace, Pick<Wording, 'says' | 'announces'> {
  /** The number of the prompt's item. */
  n: number
  /** The git branch, and the name of a slash command, as terms. */
  branch: number
  command?: number
  /** The number that a slash command was given, such as that of an issue. */
  subject?: number
  bytes: number
  paste?: Paste
  hasImage?: true
  /** What Claude's words say, as of the last time that the prompt was scored or the turn ended. */
  answer?: Traits<'answer'>
  closing?: Traits<'closing'>
  /** Claude's latest reply ends with a question. */
  asksBack?: boolean
  /** Its first words name a number, as when the user picks an issue from a list. */
  namesNumber?: true

  /** The first `asked` terms are the prompt's. The rest are from Claude's replies and tool calls. */
  terms: number[]
  asked: number
  /** The share of the prompt's terms that were in Claude's last reply before it. */
  echo: number
  /** The first terms of the prompt, of Claude's answer and of its closing, common ones too. Only the latest turns keep them. */
  spoken?: [number[], number[], number[]]
  /** How much those resemble the ones of the two turns before. */
  likeBefore?: number
  files: number[]
  edited: number[]

  /** `steps` counts Claude's replies and tool calls. */
  steps: number
  /**
   * `firstTools` counts the turn's first tool calls. `looks` counts those of them that searched or opened something
   * new.
   */
  firstTools: number
  looks: number
  /** The last thing that it did to the project. */
  lastDeed?: 'edit' | 'commit' | 'push' | 'merge'
  tookUpIssue?: true
  interrupted?: true

  /** The chances that the prompt is a correction and that it is part of a loop, and the complaints before it. */
  correction: number
  loop: number
  complaints?: PromptPlace[]
  /** Its scores can still change. */
  open?: true
}
