import type { Language } from '../format.ts'

type Section = 'goal' | 'constraints' | 'files' | 'todos' | 'failing' | 'deadEnds' | 'lastReply'

export interface HandoffText {
  title: string
  origin: (session: string, turn: number) => string
  branch: (name: string) => string
  sections: Record<Section, string>
  noGoal: string
  /** Lead the prompts that came before and after the one that states the goal. */
  earlier: string
  since: string
  more: (count: number) => string
  inProgress: string
  failedTimes: (times: number) => string
  /** One change to a file. `from` is empty when the file was written whole or only added to. */
  change: (file: string, from: string, to: string) => string
  sameFailure: (attempt: string) => string
  stillWrong: (attempt: string, said: string, claim: string) => string
  refused: (attempt: string, said: string) => string
  /** Goes before the facts in the prompt for a running session. */
  request: (file: string) => string
  restart: (file: string) => string
  /** The two headings of the command line's output for a running session. */
  paste: string
  then: string
  saved: (path: string) => string
}

const en: HandoffText = {
  title: 'Plan',
  origin: (session, turn) => `Handed off from Claude Code session ${session} at prompt ${turn}.`,
  branch: (name) => `Branch: ${name}.`,
  sections: {
    goal: 'Goal',
    constraints: 'Constraints',
    files: 'Files changed',
    todos: 'Open to-dos',
    failing: 'Failing command',
    deadEnds: 'Dead ends: do not try these again',
    lastReply: "Claude's last words",
  },
  noGoal: 'No request was recorded.',
  earlier: 'Earlier in this task:',
  since: 'Said since:',
  more: (count) => `and ${count} more`,
  inProgress: 'in progress',
  failedTimes: (times) => (times > 1 ? `It failed ${times} times. The last error:` : 'The last error:'),
  change: (file, from, to) =>
    from ? `${file}: ${from} → ${to}` : to ? `${file}: adding ${to}` : `Changing ${file}`,
  sameFailure: (attempt) => `${attempt} (the same failure came back)`,
  stillWrong: (attempt, said, claim) =>
    `${attempt} (${claim && `Claude: "${claim}"; `}the user then said: "${said}")`,
  refused: (attempt, said) => `${attempt} (the user refused it${said && `: "${said}"`})`,
  request: (file) =>
    `Stop here and write ${file}, so that a fresh session can carry on after /clear. Change no other file, and if ${file} exists, choose a new name and tell me. Start from the facts below, which come from this session's transcript. Correct them, and add what they miss: decisions and their reasons, why each dead end failed, and the next step. Keep it under 1,500 tokens.`,
  restart: (file) => `Read ${file} and carry on from there.`,
  paste: 'Paste this into the running session',
  then: 'Then type these, one at a time',
  saved: (path) => `Wrote ${path}. In Claude Code, type:`,
}

const ko: HandoffText = {
  title: '작업 계획',
  origin: (session, turn) =>
    `Claude Code 세션 ${session}의 ${turn}번째 프롬프트 시점에서 넘겨받은 내용입니다.`,
  branch: (name) => `브랜치: ${name}`,
  sections: {
    goal: '목표',
    constraints: '제약 조건',
    files: '변경한 파일',
    todos: '남은 할 일',
    failing: '실패하는 명령',
    deadEnds: '이미 실패한 시도 (반복 금지)',
    lastReply: 'Claude의 마지막 답변',
  },
  noGoal: '기록된 요청이 없습니다.',
  earlier: '이 작업의 앞선 요청:',
  since: '이후에 한 말:',
  more: (count) => `외 ${count}개`,
  inProgress: '진행 중',
  failedTimes: (times) => (times > 1 ? `${times}번 실패했습니다. 마지막 오류:` : '마지막 오류:'),
  change: (file, from, to) =>
    from ? `${file}: ${from} → ${to}` : to ? `${file}: ${to} 추가` : `${file} 수정`,
  sameFailure: (attempt) => `${attempt} (같은 실패 재발)`,
  stillWrong: (attempt, said, claim) =>
    `${attempt} (${claim && `Claude: "${claim}", `}사용자 반응: "${said}")`,
  refused: (attempt, said) => `${attempt} (사용자가 거부함${said && `: "${said}"`})`,
  request: (file) =>
    `여기서 멈추고, /clear 후 새 세션이 이어받을 수 있게 ${file} 파일을 작성해 줘. 다른 파일은 건드리지 말고, 같은 이름의 파일이 이미 있으면 새 이름으로 만든 뒤 알려 줘. 아래는 이 세션 기록에서 뽑은 내용이야. 틀린 부분은 고치고, 결정 사항과 그 이유, 각 시도가 실패한 원인, 다음 단계를 보충해 줘. 분량은 1,500토큰 이내로 해 줘.`,
  restart: (file) => `${file} 읽고 이어서 진행해 줘.`,
  paste: '실행 중인 세션에 붙여 넣으세요',
  then: '그다음 한 줄씩 입력하세요',
  saved: (path) => `${path}에 저장했습니다. Claude Code에 다음을 입력하세요.`,
}

export const HANDOFF_TEXT: Record<Language, HandoffText> = { en, ko }
