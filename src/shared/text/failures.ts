import type { Language } from '../format.ts'
import type { FailureDetail } from '../results/failures.ts'
import { bilingual } from './bilingual.ts'

export const FAILURE_TEXT = bilingual(
  {
    title: 'Failures',
    lead: 'The same error, and the same instruction, across your sessions.',
    errors: 'Errors',
    instructions: 'Repeated instructions',
    routine: 'Routine slips',
    routineNote: 'Claude makes these and mends them by itself.',
    cameBack: 'Came back',
    cameBackNote: 'It was got past, and then showed up in another session.',
    times: 'Times',
    firstSeen: 'First seen',
    lastSeen: 'Last seen',
    printedBy: 'Printed by',
    whatWorked: 'What preceded success last time',
    neverFixed: 'No later success was recorded.',
    forClaudeMd: 'For CLAUDE.md',
    where: 'Where it happened',
    allSessions: 'Show in Sessions',
    none: 'No failure has come twice',
    noneNote: 'Errors that repeat are grouped here, with what got past them.',
    noInstructions: 'No instruction was repeated',
    noInstructionsNote: 'A rule that you type in more than one session shows up here, ready for CLAUDE.md.',
    edited: (files: string) => `edit ${files}`,
    ran: (command: string) => `run ${command}`,
    then: ', then ',
    lesson: (line: string, fix: string) => `- If you see ${line}, this worked last time: ${fix}.`,
    caution: (line: string, files: string) =>
      `- ${line} keeps coming back here, last in ${files}. Check new code for it before you finish.`,
    warning: (line: string) => `- ${line} keeps coming back here. Find its cause before trying again.`,
  },
  {
    title: '실패',
    lead: '여러 세션에 걸쳐 반복된 오류와 지시입니다.',
    errors: '오류',
    instructions: '반복한 지시',
    routine: '사소한 실수',
    routineNote: 'Claude가 스스로 바로잡는 실수입니다.',
    cameBack: '재발',
    cameBackNote: '한 번 해결된 뒤 다른 세션에서 다시 나타났습니다.',
    times: '횟수',
    firstSeen: '처음 발생',
    lastSeen: '최근 발생',
    printedBy: '발생한 곳',
    whatWorked: '지난번 성공 직전에 한 일',
    neverFixed: '이후에 성공한 기록이 없습니다.',
    forClaudeMd: 'CLAUDE.md에 넣을 내용',
    where: '발생한 세션',
    allSessions: '세션 목록에서 보기',
    none: '반복된 실패가 없습니다',
    noneNote: '같은 오류가 반복되면 해결 방법과 함께 여기에 모입니다.',
    noInstructions: '반복한 지시가 없습니다',
    noInstructionsNote: '여러 세션에서 입력한 규칙이 CLAUDE.md에 옮길 수 있게 여기에 모입니다.',
    edited: (files) => `${files} 수정`,
    ran: (command) => `${command} 실행`,
    then: ' 후 ',
    lesson: (line, fix) => `- ${line} 오류가 나면 지난번에 통한 방법부터 시도할 것: ${fix}.`,
    caution: (line, files) =>
      `- ${line} 오류가 반복된다(최근: ${files}). 작업을 마치기 전에 새 코드에서 확인할 것.`,
    warning: (line) => `- ${line} 오류가 반복된다. 다시 시도하기 전에 원인부터 찾을 것.`,
  },
)

const code = (text: string): string => `\`${text.replaceAll('`', "'").replace(/\s+/g, ' ').trim()}\``

const filesOf = ({ fix }: FailureDetail): string =>
  (fix?.files ?? [])
    .slice(0, 3)
    .map((path) => code(path.split(/[/\\]/).slice(-2).join('/')))
    .join(', ')

/** What preceded success, in a phrase; null when nothing did. */
export function fixPhrase(detail: FailureDetail, language: Language): string | null {
  const words = FAILURE_TEXT[language]
  const [files, command] = [filesOf(detail), detail.fix?.command]
  return (
    [files && words.edited(files), command && words.ran(code(command))].filter(Boolean).join(words.then) ||
    null
  )
}

/** A command that worked can be tried again; the same edit cannot, so that gets a caution. */
export function claudeMdLine(detail: FailureDetail, language: Language): string {
  const [words, line, files] = [FAILURE_TEXT[language], code(detail.signature), filesOf(detail)]
  if (detail.fix?.command) return words.lesson(line, fixPhrase(detail, language)!)
  return files ? words.caution(line, files) : words.warning(line)
}
