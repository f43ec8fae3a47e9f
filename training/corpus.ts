/** A labelled corpus: a Claude folder with `labels.json` beside `projects/`. docs/prompts.md has the format. */
import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { Thread } from '../src/main/analysis/timeline/thread.ts'
import { joinPages, type Timeline } from '../src/main/analysis/timeline/timeline.ts'
import type { PromptModels } from '../src/main/prompts/models.ts'
import type { Entry } from '../src/main/transcript/entry.ts'
import { parseLine } from '../src/main/transcript/line.ts'

export type LabelKind = 'task-switch' | 'failure-loop' | 'fix-it-loop' | 'correction' | 'rule'

export type Labels = Record<LabelKind, { yes: string[][]; unsure: string[] }> & { judged: string[] }

export interface Session {
  id: string
  author: string
  entries: Entry[]
  labels: Labels
}

/** Two accounts that may be one person must not end up on two sides of a split. */
const SAME_PERSON: Record<string, string> = { jeevanpillay: 'lightfastai' }

export function readCorpus(folder: string): Session[] {
  const labels = JSON.parse(readFileSync(join(folder, 'labels.json'), 'utf8')) as Record<string, Labels>
  const projects = join(folder, 'projects')
  return readdirSync(projects)
    .sort()
    .flatMap((project) => {
      const owner = project.split('-')[0]!
      return readdirSync(join(projects, project))
        .sort()
        .flatMap((file) => {
          const id = basename(file, '.jsonl')
          if (!labels[id]) return []
          const lines = readFileSync(join(projects, project, file), 'utf8').split('\n')
          const entries = lines
            .map((line) => parseLine(Buffer.from(line)))
            .filter((read) => typeof read === 'object')
          return { id, author: SAME_PERSON[owner] ?? owner, entries, labels: labels[id] }
        })
    })
}

/** 1 for a case, 0 for none, `unsure` where the labelling passes differed, and undefined where nobody looked. */
export function labelOf({ labels }: Session, kind: LabelKind, record: string): 0 | 1 | 'unsure' | undefined {
  if (labels[kind].yes.some((group) => group.includes(record))) return 1
  if (labels[kind].unsure.includes(record)) return 'unsure'
  return labels.judged.includes(record) ? 0 : undefined
}

/** Reads a session as the import does. */
export function timelineOf({ entries }: Session, models: PromptModels): Timeline {
  const thread = new Thread(undefined, undefined, undefined, () => models)
  for (const entry of entries) if (!entry.sidechain && !entry.nested) thread.add(entry, 0, 0)
  return joinPages(thread.pages, thread.state.info)
}
