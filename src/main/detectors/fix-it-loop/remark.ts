import { identityOf } from '../../analysis/failure/normalise.ts'
import { readOutput, tidy } from '../../analysis/failure/output.ts'
import { addWords } from '../words.ts'
import {
  AGAIN,
  ANOTHER,
  ASKS,
  COMPLAINT_WORDS,
  FAULT,
  LASTING,
  NO_REPORT,
  REVIEW,
  SATISFIED,
} from './phrases.ts'

/** What a prompt says about the state of the work. */
export interface Remark {
  /**
   * `again`: still wrong. `fault`: wrong. `lasting`: still so, for better or worse. `paste`: only output.
   * `statement`: says how things are, which only a later "still" shows to have been a complaint.
   */
  tone?: 'again' | 'fault' | 'lasting' | 'paste' | 'statement'
  satisfied: boolean
  /** It announces another problem. */
  isAnother: boolean
  /** The words of the clause that complains. None in "it still doesn't work". */
  subject: Set<string>
  /** The words of all that the user typed, and of the errors that they pasted. */
  words: Set<string>
  /** Pasted diagnostics, and all pasted lines, normalised. */
  errors: Set<string>
  pasted: Set<string>
}

/** People complain at the start or the end of a prompt; the middle of a long one is a paste or a brief. */
const TYPED = { head: 500, tail: 200 }
const SHORTEST_PASTED_LINE = 16
const CLAUSE_END = /[.!?,;:](?:\s+|$)|[\n。！？]| [-–] | but | though /
const MACHINE_LINE = /^\s{2}|^[\s\W\d]{2}|^\S+[:=] |[{}$]|\w[/\\]\w+[/\\]|\d:\d|^at /
const FIRST_WORDS = 24
const LIST_ITEM = /^\s*(?:[-*]|\d+\.) /
const NO_SUBJECT = addWords(COMPLAINT_WORDS)

function subjectOf(text: string): Set<string> {
  return addWords(text.replace(/https?:\/\/[^/\s]+|(?:\/[\w.-]+){2,}\//g, ' ')).difference(NO_SUBJECT)
}

export function remarkOf(text: string): Remark {
  const lines = text.split('\n').filter((line) => line.trim() && !line.startsWith('```'))
  const isPasted = (line: string, at: number): boolean =>
    // A paste often follows the user's words on the first line.
    lines.length > 1 && MACHINE_LINE.test(at ? line : line.slice(0, FIRST_WORDS)) && !LIST_ITEM.test(line)
  const prose = lines.filter((line, at) => !isPasted(line, at)).join('\n')
  const typed =
    prose.length > TYPED.head + TYPED.tail
      ? `${prose.slice(0, TYPED.head)}\n${prose.slice(-TYPED.tail)}`
      : prose
  const lower = typed.toLowerCase().replaceAll('’', "'")
  const reports = lower
    .split(CLAUSE_END)
    .map((clause) => clause.trim())
    .filter((clause) => clause && !NO_REPORT.test(clause))

  const errors = readOutput(lines)
    .diagnostics.filter(({ kind, line }) => kind !== 'hint' || (lines.length > 1 && MACHINE_LINE.test(line)))
    .map(({ line }) => line)
  const pasted = lines.length > 1 ? lines.map(tidy).filter((line) => line.length >= SHORTEST_PASTED_LINE) : []
  const again = reports.find((clause) => AGAIN.test(clause))
  const fault = again ?? reports.find((clause) => FAULT.test(clause))
  const lasting = fault ?? reports.find((clause) => LASTING.test(clause))

  const remark: Remark = {
    satisfied: !again && reports.some((clause) => SATISFIED.test(clause)),
    isAnother: !again && ANOTHER.test(lower),
    subject: subjectOf(lasting ?? ''),
    words: subjectOf([typed, ...errors.slice(0, 3)].join('\n')),
    errors: new Set(errors.map(identityOf)),
    pasted: new Set(pasted.map(identityOf)),
  }
  if (REVIEW.test(text)) return remark
  if (again) remark.tone = 'again'
  else if (fault || errors.length) remark.tone = 'fault'
  else if (lasting) remark.tone = 'lasting'
  else if (lines.some(isPasted) || /^\S*\W? ?\S+@\S+[$#%] /.test(text)) remark.tone = 'paste'
  else if (!remark.satisfied && lines.length === 1 && reports.length && !ASKS.test(lower))
    remark.tone = 'statement'
  return remark
}
