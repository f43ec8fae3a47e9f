import type { Formats, Language } from '../format.ts'
import type { FailureDetail, Ranking } from '../results/failures.ts'
import { bilingual } from './bilingual.ts'
import { code } from './claude-md.ts'

export const FAILURE_TEXT = bilingual(
  {
    title: 'Failures',
    errors: 'Errors',
    costliestErrors: 'Errors that came more than once, costliest first',
    costliestFirst: 'costliest first',
    instructions: 'Repeated instructions',
    routine: 'Routine slips',
    routineNote: 'Claude makes these and mends them by itself.',
    cameBack: 'Came back',
    cameBackNote: 'It was fixed once, then happened again in a later session.',
    times: 'Times',
    firstSeen: 'First seen',
    lastSeen: 'Last seen',
    latest: 'Latest',
    printedBy: 'Printed by',
    whatWorked: 'What Claude did before it last worked',
    forClaudeMd: 'For CLAUDE.md',
    where: 'Where it happened',
    allSessions: 'Show in Sessions',
    none: 'No failure has come twice',
    noneNote:
      'Errors that repeat in a project are grouped here, with a line for CLAUDE.md where one would help.',
    noInstructions: 'No instruction was repeated',
    noInstructionsNote: 'A rule or a request that you type in several sessions shows up here, ready to save.',
    edited: (files: string) => `edit ${files}`,
    ran: (command: string) => `run ${command}`,
    then: ', then ',
    noLine:
      'There is no line to add: the transcripts show nothing that would prevent this, or a costlier failure’s line covers it.',
    hasLine: 'Has a line for CLAUDE.md',
    asCommand: 'As a slash command',
    saveAs: (path: string, name: string) => `Save this as ${path}, then type /${name}:`,
    alsoSaid: 'You also wrote',
    cut: (shown: number, all: number) => `Showing ${shown} of ${all}.`,
    showAll: (all: number) => `--limit ${all} shows them all.`,
    unknown: 'That entry is not in this list',
    unknownNote:
      'The link may be old, or the entry lies outside the chosen project and dates. Choose one from the list.',
  },
  {
    title: '실패',
    errors: '오류',
    costliestErrors: '반복된 오류, 비용이 큰 순',
    costliestFirst: '비용이 큰 순',
    instructions: '반복한 지시',
    routine: '사소한 실수',
    routineNote: 'Claude가 스스로 바로잡는 실수입니다.',
    cameBack: '재발',
    cameBackNote: '한 번 고쳤지만 이후 세션에서 또 발생했습니다.',
    times: '횟수',
    firstSeen: '처음 발생',
    lastSeen: '최근 발생',
    latest: '최근 오류',
    printedBy: '발생한 곳',
    whatWorked: '지난번 성공 직전에 한 일',
    forClaudeMd: 'CLAUDE.md에 넣을 내용',
    where: '발생한 세션',
    allSessions: '세션 목록에서 보기',
    none: '반복된 실패가 없습니다',
    noneNote:
      '한 프로젝트에서 반복된 오류가 여기에 모입니다. 예방할 수 있는 오류에는 CLAUDE.md에 넣을 문장도 보여 드립니다.',
    noInstructions: '반복한 지시가 없습니다',
    noInstructionsNote: '여러 세션에서 입력한 규칙과 요청이 바로 저장할 수 있는 형태로 여기에 모입니다.',
    edited: (files) => `${files} 수정`,
    ran: (command) => `${command} 실행`,
    then: ' 후 ',
    noLine:
      '추가할 문장이 없습니다. 기록에서 예방 방법을 찾지 못했거나, 비용이 더 큰 실패의 문장이 이미 다루고 있습니다.',
    hasLine: 'CLAUDE.md에 넣을 문장 있음',
    asCommand: '슬래시 명령으로 저장',
    saveAs: (path, name) => `아래 내용을 ${path} 파일로 저장하면 /${name} 명령으로 쓸 수 있습니다.`,
    alsoSaid: '다른 표현',
    cut: (shown, all) => `${all}개 중 ${shown}개만 표시했습니다.`,
    showAll: (all) => `모두 보려면 --limit ${all} 옵션을 쓰세요.`,
    unknown: '이 목록에 없는 항목입니다',
    unknownNote: '오래된 링크이거나, 선택한 프로젝트와 기간에 없는 항목입니다. 목록에서 하나를 골라 주세요.',
  },
)

export const periodText = (period: Ranking<unknown>['period'], format: Formats): string =>
  period ? format.days(period.since, period.until) : ''

const filesOf = ({ fix }: FailureDetail): string =>
  (fix?.files ?? [])
    .slice(0, 3)
    .map((path) => code(path.split(/[/\\]/).slice(-2).join('/')))
    .join(', ')

/** Says in a phrase what came before the last success. It returns null when nothing did. */
export function fixPhrase(detail: FailureDetail, language: Language): string | null {
  const words = FAILURE_TEXT[language]
  const [files, command] = [filesOf(detail), detail.fix?.command]
  return (
    [files && words.edited(files), command && words.ran(code(command))].filter(Boolean).join(words.then) ||
    null
  )
}
