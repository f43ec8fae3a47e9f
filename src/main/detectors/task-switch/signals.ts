import type { PromptItem, Timeline } from '../../analysis/timeline.ts'
import { changedFile, turnsOf, type Turn } from '../turns.ts'
import { Occurrences, subjectOf } from './subjects.ts'
import { wordingOf } from './wording.ts'

/** Known as soon as the prompt is typed. Each is from 0 to 1. */
export const FORESIGHT = [
  'announces',
  'answers',
  'refersBack',
  'chore',
  'pasted',
  'terse',
  'command',
  'promptKnown',
  'wrappedUp',
  'awaited',
  'paused',
] as const
/** Known from the turns that follow. */
export const HINDSIGHT = ['filesKnown', 'filesNew', 'wordsKnown', 'looksAround'] as const

export type Signal = (typeof FORESIGHT)[number] | (typeof HINDSIGHT)[number]
export type Signals = Record<Signal, number>

const TURNS_AHEAD = 3
const LONG_PAUSE_MINUTES = 120
const WRAPS_UP = /\bgit (?:push|(?:checkout|switch) (?:main|master|develop)\b)|\bgh pr (?:create|merge)/

/** The last thing that changed the project was a commit, a push or a return to the main branch. */
function isWrappedUp({ tools }: Turn): boolean {
  const last = tools.findLast(
    (tool) =>
      changedFile(tool) || tool.result?.committed || (tool.group === 'shell' && WRAPS_UP.test(tool.text)),
  )
  return last?.group === 'shell'
}

/** Claude asked something or was cut short, so whatever the user says next is likely an answer. */
function awaitsUser({ items }: Turn): boolean {
  const last = items.findLast((item) => item.kind !== 'note' && item.kind !== 'command')
  return last?.kind !== 'reply' || /[?？]/.test(last.text.slice(-120))
}

/** Claude's first steps were to search or to open files that it had not seen. */
function looksAround({ tools }: Turn, isNew: (path: string) => boolean): number {
  const first = tools.filter((tool) => tool.group !== 'todo').slice(0, 3)
  const looks = first.filter(
    (tool) =>
      tool.group === 'search' ||
      tool.group === 'agent' ||
      (tool.group === 'read' && isNew(tool.text)) ||
      (tool.group === 'shell' && /^(?:ls|find|grep|rg)\b/.test(tool.text)),
  )
  return looks.length / Math.max(2, first.length)
}

const union = (sets: Set<string>[]): Set<string> => new Set(sets.flatMap((set) => [...set]))

/** The signals at each prompt that follows some work. */
export function signalsOf(timeline: Timeline): { prompt: PromptItem; signals: Signals }[] {
  const turns = turnsOf(timeline).filter(({ items }) =>
    items.some((item) => item.kind === 'reply' || item.kind === 'tool'),
  )
  if (turns.length < 2) return []
  const subjects = turns.map(subjectOf)
  const words = new Occurrences(subjects.map((subject) => subject.words))
  const files = new Occurrences(subjects.map((subject) => subject.files))
  const opened = new Set<string | undefined>()

  return turns.slice(1).map((turn, before) => {
    const at = before + 1
    const { prompt } = turn
    const previous = turns[before]!
    for (const tool of previous.tools) opened.add(tool.path)
    const ahead = subjects.slice(at, at + TURNS_AHEAD)
    const asked = words.known(subjects[at]!.asked, at)
    const said = words.known(union(ahead.map((subject) => subject.words)), at)
    const touched = files.known(union(ahead.map((subject) => subject.files)), at)
    const wording = wordingOf(prompt.text)
    const minutes =
      Math.max(
        0,
        prompt.time - previous.items.findLast((item) => item.kind === 'reply' || item.kind === 'tool')!.time,
      ) / 60_000
    const signals: Signals = {
      announces: +wording.announces,
      answers: +wording.answers,
      refersBack: +wording.refersBack,
      chore: +wording.chore,
      pasted: +wording.pasted,
      terse: prompt.route === 'command' ? 0 : Math.max(0, 1 - subjects[at]!.asked.size / 5),
      command: +(prompt.route === 'command'),
      promptKnown: (asked.known + 0.5) / (asked.all + 1),
      wrappedUp: +isWrappedUp(previous),
      awaited: +awaitsUser(previous),
      paused: Math.min(1, Math.log1p(minutes) / Math.log1p(LONG_PAUSE_MINUTES)),
      filesKnown: touched.known / (touched.all + 0.5),
      filesNew: (touched.all - touched.known) / (touched.all + 2),
      wordsKnown: (said.known + 2) / (said.all + 4),
      looksAround: looksAround(turn, (path) => !opened.has(path)),
    }
    return { prompt, signals }
  })
}
