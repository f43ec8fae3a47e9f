/** Sorts a session's complaints by what they are about. Several can be open at once. */
import { addWords } from '../words.ts'
import { isSpoken, type Exchange } from './exchanges.ts'
import { remarkOf, type Remark } from './remark.ts'

/** How many prompts back a complaint can point: by naming its subject, to a mere statement, or by a bare "still broken". */
const REACH = { named: 8, statement: 4, bare: 3 }
/** Words in common, and their share of the two texts (by the geometric mean), for two complaints to have one subject. */
const SAME_SUBJECT = { words: 3, share: 0.3 }
const SAME_SUBJECT_IN_A_ROW = { words: 2, share: 0.15 }
const SAME_REPORT = { words: 4, share: 0.45 }
const SAME_PASTE = { lines: 3, share: 0.4 }
const SHORT_PASTE = 400

export type Complaint = Exchange & Remark

export interface Grievance {
  complaints: Complaint[]
  /** The user said that it works now. */
  settled: boolean
}

function overlaps(a: Set<string>, b: Set<string>, least: number, share = 0): boolean {
  const common = a.intersection(b).size
  return common >= least && common >= share * Math.min(a.size, b.size)
}

/** How surely `next` is about the same thing as `earlier`; 0 when it is not. */
function likeness(earlier: Complaint, next: Complaint, isLatest: boolean): number {
  const distance = next.at - earlier.at
  const wasTried = next.changesBefore > earlier.changesBefore
  const sharesWords = ({ words, share }: typeof SAME_SUBJECT): boolean =>
    overlaps(
      earlier.words,
      next.words,
      Math.max(words, share * Math.sqrt(earlier.words.size * next.words.size)),
    )

  if (next.answersBefore === earlier.answersBefore || next.satisfied) return 0
  if (overlaps(earlier.errors, next.errors, 1)) return 4
  // Without a fix in between, the same text again may just be quoted for a question.
  const mayRepeat =
    wasTried || next.tone === 'again' || earlier.tone === 'again' || next.prompt.length < SHORT_PASTE
  const leastLines = Math.max(2, Math.min(SAME_PASTE.lines, earlier.pasted.size, next.pasted.size))
  // The same log shows many faults: when the user names one, their words decide.
  const namesItsOwn = next.tone === 'fault' && next.subject.size > 0
  const hasLostItsError = earlier.errors.size > 0 && next.tone !== 'again'
  if (mayRepeat && !namesItsOwn && !hasLostItsError && overlaps(earlier.pasted, next.pasted, leastLines, SAME_PASTE.share))
    return 4
  if (next.tone === 'paste' || next.tone === 'statement' || next.isAnother) return 0

  if (earlier.tone === 'paste' || earlier.tone === 'statement') {
    const isNamed = overlaps(earlier.words, next.subject, Math.min(2, next.subject.size || 1))
    return next.tone !== 'fault' && wasTried && distance <= REACH.statement && isNamed ? 2.5 : 0
  }

  if (next.tone === 'again') {
    if (overlaps(earlier.words, next.subject, 1, distance > REACH.bare ? 0.5 : 0)) return 3
    if (!isLatest || distance > REACH.bare) return 0
    if (!next.subject.size) return 2
    if (distance > 1) return 0
    // In other words than last time: what Claude said or edited in between ties the two together.
    const isTied =
      overlaps(addWords(earlier.lastReply), next.subject, 1) || overlaps(earlier.files, next.files, 1)
    return isTied || !earlier.subject.size ? 2 : 0
  }

  if (next.tone === 'lasting')
    return wasTried && distance <= REACH.bare && overlaps(earlier.words, next.subject, 1, 0.3) ? 1 : 0
  // A new error each time is progress.
  if (earlier.errors.size && next.errors.size) return 0
  if (wasTried && sharesWords(SAME_REPORT)) return 3
  // "Still broken", a fix, and then the error itself for an answer.
  if (wasTried && distance === 1 && earlier.tone === 'again' && next.errors.size && !next.subject.size)
    return 1
  if (distance > 1)
    return wasTried && next.commitsBefore === earlier.commitsBefore && sharesWords(SAME_SUBJECT) ? 1 : 0
  // "That is wrong" turns down an explanation as well as a fix.
  if (!next.subject.size && (!next.words.size || sharesWords(SAME_SUBJECT_IN_A_ROW))) return 1
  return wasTried && (sharesWords(SAME_SUBJECT_IN_A_ROW) || overlaps(earlier.subject, next.subject, 1, 0.5))
    ? 1
    : 0
}

/** Somebody complained in so many words, or by pasting the same thing twice. */
const isVoiced = ({ complaints }: Grievance): boolean =>
  complaints.length > 1 || (complaints[0]!.tone !== 'statement' && complaints[0]!.tone !== 'paste')

function bestMatch(open: Grievance[], next: Complaint): Grievance | undefined {
  let best: Grievance | undefined
  let most = 0
  const latest = open.findLast(isVoiced)
  for (const grievance of open) {
    for (const earlier of grievance.complaints.slice(-REACH.bare)) {
      const score = likeness(earlier, next, grievance === latest)
      if (score && score >= most) [best, most] = [grievance, score]
    }
  }
  return best
}

export function grievancesIn(exchanges: Exchange[]): Grievance[] {
  const all: Grievance[] = []
  /** The one that was last complained of comes last. */
  let open: Grievance[] = []
  for (const exchange of exchanges.filter(({ prompt }) => isSpoken(prompt))) {
    const next: Complaint = Object.assign(remarkOf(exchange.prompt.text), exchange)
    open = open.filter(({ complaints }) => next.at - complaints.at(-1)!.at <= REACH.named)
    const latest = open.findLast(isVoiced)
    // Sent again, or added to, before Claude could answer.
    if (latest?.complaints.at(-1)!.answersBefore === next.answersBefore) continue

    const match = next.tone && bestMatch(open, next)
    if (match) {
      match.complaints.push(next)
      open = [...open.filter((grievance) => grievance !== match), match]
      continue
    }
    if (next.satisfied && latest) {
      latest.settled = true
      open = open.filter((grievance) => grievance !== latest)
    }
    if (next.tone) {
      all.push({ complaints: [next], settled: false })
      open.push(all.at(-1)!)
    }
  }
  return all
}
