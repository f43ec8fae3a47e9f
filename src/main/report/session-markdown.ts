import { homedir } from 'node:os'
import { todoMark } from '../../shared/content.ts'
import { costText } from '../../shared/report/figures.ts'
import { formatsFor, type Formats, type Language } from '../../shared/format.ts'
import { UserError } from '../../shared/user-error.ts'
import type { Clipped, ConversationRow } from '../../shared/results/conversation.ts'
import type { Download } from '../../shared/results/report.ts'
import { describeVerdict } from '../../shared/text/describe.ts'
import { TERMS } from '../../shared/text/terms.ts'
import { withoutHome } from '../analysis/project.ts'
import { maskSecrets } from '../text/secrets.ts'
import { plain } from '../text/terminal.ts'
import { Entries } from '../queries/entries.ts'
import type { Scope } from '../queries/scope.ts'
import { isShellOutput } from '../analysis/timeline/row-codes.ts'
import { openThread } from '../queries/session/open.ts'
import { rowOf } from '../queries/session/rows.ts'
import { findSession, sessionRows } from '../queries/sessions.ts'
import { escapeMarkdown, fenced } from '../../shared/markdown.ts'

const MOST_ITEMS = 100_000
/** What the user or Claude wrote is kept whole, up to a very large limit. A tool's output is cut. */
const MOST_CHARS = { written: 1_000_000, output: 2000 }

/** Escaping changes the characters that the patterns look for, so masking comes first. */
const inline = (text: string): string => escapeMarkdown(maskSecrets(text))

const prefixed = (sign: string, text: string): string => text && text.replace(/^/gm, sign)

function blocksOf(row: ConversationRow, format: Formats): (string | false)[] {
  const terms = TERMS[format.language]
  const shown = ({ text, length }: Clipped): string =>
    length > text.length ? `${text}\n${terms.cutShort(format.count(length - text.length))}` : text
  // Text is fenced, so that no viewer loads an image or runs markup out of a transcript.
  const body = (clipped: Clipped, language = 'text'): string =>
    clipped.text && fenced(shown(clipped), language)
  const { tool } = row
  if (tool) {
    const diff = tool.edits
      .flatMap(({ before, after }) => [prefixed('- ', shown(before)), prefixed('+ ', shown(after))])
      .filter(Boolean)
      .join('\n')
    const input =
      tool.group === 'shell' || tool.group === 'plan' ? body(tool.target) : diff && fenced(diff, 'diff')
    return [
      `**${escapeMarkdown(tool.name || '?')}** ${input && !diff ? '' : inline(tool.target.text)}`,
      input,
      tool.todos
        .map(({ id, text, status }) => `- ${todoMark(status)} ${inline(text || `#${id}`)}`)
        .join('\n'),
      tool.fields.length > 0 &&
        fenced(tool.fields.map(([name, value]) => `${name}: ${shown(value)}`).join('\n'), 'text'),
      // A successful edit or to-do update only says that it succeeded.
      (tool.failure !== null || !(diff || tool.todos.length)) && body(row.body),
    ]
  }
  switch (row.kind) {
    case 'prompt':
      return [
        `## ${terms.prompt(row.turn)} · ${format.dayTime(row.time)}${row.abandoned ? ` (${terms.speakers.abandoned})` : ''}`,
        body(row.body),
      ]
    case 'reply':
      return [`**${terms.speakers.claude}**`, body(row.body, 'markdown')]
    case 'command':
      return [fenced(`${row.label} ${row.body.text}`.trim())]
    case 'note':
      return [body(row.body)]
    case 'compaction':
    case 'rewind':
      return [`## ${terms.drops[row.trigger ?? 'rewind']}`]
    case 'summary':
    case 'error':
    case 'interrupt':
    case 'image':
      return [`**${terms.speakers[row.kind]}**`, body(row.body)]
    default:
      return []
  }
}

/** Exports the main conversation with its secrets masked. Thinking and the client's own notes are left out. */
export function sessionMarkdown(scope: Scope, id: string, language: Language): Download {
  const format = formatsFor(language, scope.timeZone)
  const terms = TERMS[language]
  const session = sessionRows(scope, [findSession(scope, id).id])[0]!
  const timeline = openThread(scope, { id })
  if (timeline.items.length > MOST_ITEMS) {
    throw new UserError('usage', {
      en: `This session has ${format.count(timeline.items.length)} items; Markdown export takes up to ${format.count(MOST_ITEMS)}.`,
      ko: `이 세션에는 항목이 ${format.count(timeline.items.length)}개 있습니다. Markdown으로는 ${format.count(MOST_ITEMS)}개까지만 내보낼 수 있습니다.`,
    })
  }
  const entries = new Entries(scope.store)
  const project = withoutHome(session.project, homedir()).split('/').at(-1)!
  const byline = [project, session.branch, session.id].filter(Boolean).map(escapeMarkdown)
  const blocks = [
    `# ${inline(session.title) || terms.untitled}`,
    scope.demo && `**${terms.madeUp}**`,
    [
      ...byline,
      format.dateTime(session.started),
      `${terms.peak} ${format.tokens(session.peak)}`,
      costText(session, format),
    ].join(' · '),
    session.unpricedTokens > 0 && terms.partialNote(format.tokens(session.unpricedTokens)),
    ...describeVerdict(session.verdict, format),
    ...timeline.items
      .filter((item) => (item.kind === 'note' ? isShellOutput(item) : item.kind !== 'thinking'))
      .flatMap((item) =>
        blocksOf(
          rowOf(entries, timeline, item, {
            input: MOST_CHARS.written,
            body: item.kind === 'tool' ? MOST_CHARS.output : MOST_CHARS.written,
          }),
          format,
        ),
      ),
  ]
  return {
    name: `${scope.demo ? 'demo-' : ''}session-${session.id.replace(/\W/g, '').slice(0, 8)}.md`,
    mediaType: 'text/markdown',
    text: `${maskSecrets(plain(blocks.filter(Boolean).join('\n\n')))}\n`,
  }
}
