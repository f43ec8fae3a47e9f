import { UserError } from '../../../shared/user-error.ts'
import type { Autopsy, ThreadAddress } from '../../../shared/results/session.ts'
import { ruleKeeper, unnamedFiles } from '../../analysis/summary-keeps.ts'
import { rulesInForce } from '../../analysis/timeline/rules.ts'
import { isFullCompaction, type Item } from '../../analysis/timeline/timeline.ts'
import { changedFile, succeeded } from '../../analysis/timeline/turns.ts'
import { summaryBody } from '../../transcript/client-wording.ts'
import { Entries } from '../entries.ts'
import type { Scope } from '../scope.ts'
import type { ThreadTimeline } from '../held-thread.ts'
import { openThread } from './open.ts'

const pathsRead = (items: Item[]): Set<string> =>
  new Set(
    items.flatMap(
      (item) => (item.kind === 'tool' && item.group === 'read' && succeeded(item) && item.path) || [],
    ),
  )

const pathsChanged = (items: Item[]): string[] => [
  ...new Set(items.flatMap((item) => (item.kind === 'tool' && changedFile(item) ? item.path : []))),
]

const ruleFilesOf = (items: Item[]): Set<string> =>
  new Set(
    items.flatMap((item) => (item.kind === 'note' && item.origin === 'nested_memory' ? [item.text] : [])),
  )

/** Returns the items that the first call after a compaction sent. */
const openingOf = ({ items }: ThreadTimeline, { n, call }: Item): Item[] =>
  items.filter((item) => item.n > n && item.call === call)

/** Returns the summary without the client's own sentences, and the instruction files that were loaded again. */
const textsAfter = (thread: ThreadTimeline, compaction: Item, entries: Entries): string[] =>
  openingOf(thread, compaction)
    .filter(({ kind, content }) => kind === 'summary' || content === 'claudeMd' || content === 'memory')
    .map(({ source }) => summaryBody(entries.text(thread.file, source)))

/** A rule is lost once: by the first compaction whose summary leaves it out, however long ago it was given. */
function lostBy(
  thread: ThreadTimeline,
  compaction: Item,
  previous: Item | undefined,
  entries: Entries,
): Autopsy['lostInstructions'] {
  const rules = rulesInForce(thread, compaction.n)
  if (!rules.length) return []
  const isKept = ruleKeeper(textsAfter(thread, compaction, entries))
  const wasKept = ruleKeeper(previous ? textsAfter(thread, previous, entries) : [])
  return rules
    .filter((rule) => !isKept(rule) && (rule.prompt.n > (previous?.n ?? -1) || wasKept(rule)))
    .map(({ prompt, said }) => ({ item: prompt.n, said }))
}

/** Returns what one compaction kept and lost. */
export function autopsyOf(scope: Scope, address: ThreadAddress, n: number): Autopsy {
  const thread = openThread(scope, address)
  const { calls, items, file, residency } = thread
  const compaction = items[n]
  if (compaction?.kind !== 'compaction')
    throw new UserError('missing', {
      en: 'There is no compaction there.',
      ko: '해당 위치에 압축 기록이 없습니다.',
    })
  const { call, turn, time, trigger } = compaction
  const next = items.findIndex((item) => item.n > n && isFullCompaction(item))
  const previous = items.findLast(
    (item) => item.n < n && isFullCompaction(item) && !residency.isAbandoned(item),
  )
  const before = items.slice((previous?.n ?? -1) + 1, n).filter((item) => !residency.isAbandoned(item))
  const after = items.slice(n + 1, next < 0 ? undefined : next)

  const opening = trigger === 'micro' ? [] : openingOf(thread, compaction)
  const entries = new Entries(scope.store)
  const summaryItem = opening.find((item) => item.kind === 'summary')
  const summary = summaryItem ? entries.text(file, summaryItem.source) : ''
  // The client attaches some files again, and each such note has the file's path as its text.
  const named = [
    summaryBody(summary),
    ...opening.flatMap(({ kind, text }) => (kind === 'note' ? text : [])),
  ].join('\n')
  const command = [...opening, ...before.filter((item) => item.call === call)].find(
    (item) => item.kind === 'command' && item.name === '/compact',
  )

  const gone =
    trigger === 'micro'
      ? before.filter((item) => item.kind === 'tool' && compaction.clearedTools.includes(item.id))
      : before
  const readBefore = pathsRead(gone)
  return {
    item: n,
    call,
    turn,
    time,
    trigger,
    before: compaction.before,
    after: calls[call]?.context ?? null,
    focus: command?.text ?? '',
    summary,
    lostInstructions: summary ? lostBy(thread, compaction, previous, entries) : [],
    lostFiles: summary ? unnamedFiles(named, pathsChanged(before)) : [],
    lostRules: summary ? [...ruleFilesOf(before).difference(ruleFilesOf(after))] : [],
    reread: after.flatMap((item) =>
      item.kind === 'tool' && item.group === 'read' && item.path && readBefore.delete(item.path)
        ? [{ item: item.n, path: item.path, tokens: item.tokens }]
        : [],
    ),
  }
}
