/** Finds the attempts that failed. An attempt is listed only when there is evidence of its failure. */
import { isRun, type Run } from '../../analysis/timeline/runs.ts'
import type { Item, ToolItem } from '../../analysis/timeline/timeline.ts'
import { changedFile, type Turn } from '../../analysis/timeline/turns.ts'
import { ruleOf } from '../../prompts/rules.ts'
import { readCommand } from '../../tool-output/command.ts'
import { closingReply, complains, isCommit, QUESTION_MARK } from '../turn-role.ts'
import { textOf, type Sources } from './sources.ts'

/** A longer list would not fit in a handoff. */
const MOST_DEAD_ENDS = 8
/** The user says in so many words that the fix changed nothing. Any other complaint may be about a new defect. */
const PERSISTS =
  /\b(?:still|same (?:error|issue|problem|thing|result)|no (?:change|difference|luck)|(?:that|it|this) (?:did|does)(?: not|n['’]?t) (?:work|help|fix)(?! (?:for|on|in|with)\b))\b|여전히|아직도|그대로|똑같|まだ|変わ(?:ら|りま|って)|直って|[還还]是|依然|仍然/i
/** "That's better, but…" complains, and still says that the change worked. */
const ADMITS_PROGRESS =
  /(?<!\b(?:not|no|any|n['’]t) )\b(?:better|faster|improved|helped|fixed (?:it|that|the)|(?:works|ok|good|fine) now|now works|remains?)\b|^(?:now|also|it also)\b|나아|빨라|좋아졌|良くな|よくな|好多了|好一[点點些]/i
const TEST_FILE = /(?<![a-z])(?:tests?|spec)(?![a-z])[^\\/]*$/i
const OPENING_CHARS = 80
/** A shorter complaint, such as "still broken", names no new defect, so it is about the last change. */
const BARE_COMPLAINT_CHARS = 40
/** When more edits lie between two failures, most of them were made for something else. */
const MOST_EDITS_IN_A_FIX = 3

/**
 * The first line that an edit changed. `from` is empty for an addition. Both are empty when a whole file was written.
 */
export interface Change {
  path: string
  from: string
  to: string
}

export interface DeadEnd {
  why: 'sameFailure' | 'stillWrong' | 'refused'
  /** The edits, or a command. */
  attempt: Change[] | string
  /** What Claude said that it had done. */
  claim?: string
  /** What the user said of it. */
  said: string
}

type Found = DeadEnd & { n: number }

function changeOf(tool: ToolItem & { path: string }, { part }: Sources): Change {
  const use = part(tool.source)
  const [edit] = use?.kind === 'tool-use' ? use.edits : []
  if (!edit?.before) return { path: tool.path, from: '', to: '' }
  const [before = [], after = []] = [edit.before, edit.after].map((text) =>
    text.split('\n').map((line) => line.trim()),
  )
  const onlyIn = (lines: string[], others: string[]): string => {
    const known = new Set(others)
    const changed = lines.filter((line) => /[\p{L}\d]/u.test(line) && !known.has(line))
    return changed.find((line) => !/^(?:\/\/|\/?\*|# )/.test(line)) ?? changed[0] ?? ''
  }
  const [from, to] = [onlyIn(before, after), onlyIn(after, before)]
  // Long lines often differ only at the end, which is what would be cut off.
  let same = 0
  while (same < from.length && from[same] === to[same]) same++
  const cut = same > 40 ? from.lastIndexOf(' ', same - 15) + 1 : 0
  const rest = (line: string): string => (cut ? `…${line.slice(cut)}` : line)
  return { path: tool.path, from: to && rest(from), to: rest(to) }
}

/** One edit is shown by its line, and several by their files. */
function changesOf(edits: (ToolItem & { path: string })[], sources: Sources): Change[] {
  if (edits.length === 1) return [changeOf(edits[0]!, sources)]
  return [...new Set(edits.map(({ path }) => path))].map((path) => ({ path, from: '', to: '' }))
}

/** Finds the fixes that were made between two runs with the very same error. */
function survivedByFailure(tools: ToolItem[], runs: Run[], sources: Sources): Found[] {
  return runs.slice(1).flatMap((run, at) => {
    const before = runs[at]!
    const edits = tools.filter(({ n }) => n > before.n && n < run.n).filter(changedFile)
    const isSame = run.result.failure!.line === before.result.failure!.line
    if (!isSame || !edits.length || edits.length > MOST_EDITS_IN_A_FIX) return []
    return { n: run.n, why: 'sameFailure', attempt: changesOf(edits, sources), said: '' }
  })
}

/** Finds the fixes that answered a complaint, and after which the user said that nothing had changed. */
function survivedByComplaint(turns: Turn[], sources: Sources): Found[] {
  return turns.slice(1).flatMap(({ prompt }, at) => {
    const tried = turns[at]!
    const edits = tried.tools.filter(changedFile)
    const opening = prompt.text.slice(0, OPENING_CHARS)
    // A complaint about a new feature reports a defect in it. That does not make the feature a dead end.
    const wasFix =
      complains(tried.prompt) || !!prompt.complaints?.length || prompt.text.length < BARE_COMPLAINT_CHARS
    if (!edits.length || !wasFix || !complains(prompt)) return []
    // After a question about something else, "still" is about that.
    if (!PERSISTS.test(opening.split(/[?？]/, 1)[0]!) || ADMITS_PROGRESS.test(opening)) return []
    // If Claude stood by its fix and changed only a test, the cause lay elsewhere, as in a stale build.
    const next = turns[at + 1]!
    if (closingReply(next) && !next.tools.some((tool) => changedFile(tool) && !TEST_FILE.test(tool.path)))
      return []
    const reply = closingReply(tried)
    const claim = reply && textOf(reply, sources)
    return { n: prompt.n, why: 'stillWrong', attempt: changesOf(edits, sources), claim, said: prompt.text }
  })
}

/** Finds the commands that the user refused and forbade. Most refusals mean only "wait", or ask a question. */
function refused(items: Item[]): Found[] {
  const activity = ({ text }: Item): string | undefined => readCommand(text).main?.activity
  return items.flatMap((item, at) => {
    if (item.kind !== 'tool' || item.group !== 'shell' || item.result?.halt !== 'refused') return []
    const later = items.slice(at + 1)
    const reason = later.find(({ kind, record }) => kind === 'prompt' && record === item.result!.record)
    const ranLater = later.some(
      (other) =>
        isRun(other) &&
        activity(other) === activity(item) &&
        (other.text === item.text || /^(?:git|gh) /.test(activity(item) ?? '')),
    )
    const forbids =
      !!reason && !QUESTION_MARK.test(reason.text) && !!ruleOf(reason.text)?.key.startsWith('not:')
    return forbids && !ranLater ? { n: item.n, why: 'refused', attempt: item.text, said: reason.text } : []
  })
}

/**
 * `turns` are those of the work in hand. A commit shows that one of the fixes before it was accepted, unless the user
 * goes on complaining, as after a fix that was pushed for CI to try.
 */
export function deadEndsOf(turns: Turn[], failedRuns: Run[], sources: Sources): DeadEnd[] {
  const accepted = turns.findLastIndex(
    ({ tools }, at) =>
      tools.some(isCommit) && !PERSISTS.test(turns[at + 1]?.prompt.text.slice(0, OPENING_CHARS) ?? ''),
  )
  const open = turns.slice(accepted + 1)
  return [
    ...survivedByFailure(
      turns.flatMap(({ tools }) => tools),
      failedRuns.slice(-MOST_DEAD_ENDS),
      sources,
    ),
    ...survivedByComplaint(open.slice(-MOST_DEAD_ENDS), sources),
    ...refused(open.flatMap(({ items }) => items)),
  ]
    .sort((a, b) => a.n - b.n)
    .slice(-MOST_DEAD_ENDS)
}
