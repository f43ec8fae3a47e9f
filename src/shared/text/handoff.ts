import { bilingual } from './bilingual.ts'

export const HANDOFF_TEXT = bilingual(
  {
    title: 'Plan',
    origin: (session: string, turn: number) =>
      `Handed off from Claude Code session ${session} at prompt ${turn}. The main prompts are quoted in order, each with what came of it.`,
    branch: (name: string) => `Branch: ${name}.`,
    transcript: (path: string) =>
      `Text cut at … is whole in ${path}; search that file, since it is too large to read.`,
    /** The sections are written in this order. */
    sections: {
      earlier: 'What came before',
      plan: 'Accepted plan',
      inHand: 'Work in hand',
      draft: 'Proposed plan',
      rules: 'Constraints',
      done: 'Done',
      files: 'Files changed',
      todos: 'Open to-dos',
      failing: 'Failing command',
      deadEnds: 'Dead ends',
      next: 'Next step',
    },
    noRequest: 'No request was recorded.',
    user: (turn: number) => `**Prompt ${turn}**`,
    gavePlan: (turn: number) => `**Prompt ${turn}** was to carry out this plan:`,
    skipped: (count: number) => `(${count} ${count > 1 ? 'prompts' : 'prompt'} left out)`,
    interim: 'Claude, earlier in that turn:',
    added: 'The user added:',
    chose: 'The user chose:',
    claude: (facts: string) => `Claude${facts && ` (${facts})`}`,
    edited: 'changed files',
    committed: 'committed',
    unfinished: 'no closing reply',
    outdated: 'worked on after these words, with no closing reply',
    summary: 'Summary of the conversation before this session:',
    accepted: (turn: number) => `Accepted at prompt ${turn}.`,
    committedSince: 'Commits have followed, so some or all of it is done.',
    planFile: (path: string) => `The whole plan is in ${path}.`,
    rule: (said: string, turn: number) => `${said} (prompt ${turn})`,
    order: (said: string, turn: number) => `For the request at prompt ${turn}: ${said}`,
    commit: (hash: string, subject: string, pushed: boolean) =>
      `Commit${hash && ` ${hash}`}: ${subject}${pushed ? ' (pushed)' : ''}`,
    olderCommits: (count: number) => `${count} earlier ${count > 1 ? 'commits' : 'commit'}`,
    pullRequest: (address: string) => `Pull request: ${address}`,
    passed: (command: string) => `Passed after the last edit: ${command}`,
    sinceCommit: 'Since the last commit:',
    beforeCommit: 'Before the last commit:',
    more: (count: number) => `and ${count} more`,
    staleTodos: (turn: number) => `Claude last updated these at prompt ${turn}, so some may be done:`,
    inProgress: 'in progress',
    failedTimes: (times: number): string =>
      times > 1 ? `It failed ${times} times. The last error:` : 'The last error:',
    change: (file: string, from: string, to: string) =>
      from ? `${file}: ${from} → ${to}` : to ? `${file}: adding ${to}` : file,
    sameFailure: (attempt: string) => `Changed ${attempt}. The same error came back.`,
    stillWrong: (attempt: string, said: string, claim: string) =>
      `Changed ${attempt}${claim && ` ("${claim}")`}. The user then said: "${said}"`,
    refused: (attempt: string, said: string) => `The user refused ${attempt}: "${said}"`,
    next: {
      resume:
        'The last request may be unfinished. Check `git status` for what is already in place, and do the rest.',
      unanswered: 'Claude has not acted on the last prompt yet. Start with that.',
      stopped:
        'The user stopped Claude during the last request. Ask what should change before you finish it.',
      lastAction: (action: string) => `The last action was ${action}.`,
      answer: (question: string) => `Get the user’s answer to this, and act on it: "${question}"`,
      announced: (said: string) => `Go on from what Claude said last: "${said}"`,
      waiting: (said: string) => `Find out the result that Claude was waiting for, and act on it: "${said}"`,
      approve:
        'This session does not show that the proposed plan was accepted. Check `git log` for whether it was carried out, and if not, ask the user to approve it.',
      fix: 'Run the failing command again, and find its cause.',
      todo: (todo: string) =>
        `Go on with whatever Claude’s last message leaves open, and then with the open to-dos. The first is: ${todo}`,
      confirm:
        'The user has not yet said whether the last fix works. Have it confirmed before you change more; if it fails, look for another cause.',
      check:
        'Go on with whatever Claude’s last message leaves open, or else with the user’s next request. The last changes may be uncommitted: see `git status`.',
      ask: 'Go on with whatever Claude’s last message leaves open, or else with the user’s next request. Do not redo what is reported as done.',
    },
    /** This goes before the plan's sections in the prompt for a running session. */
    request: (file: string) =>
      `Stop here and write ${file}, so that a fresh session can carry on after /clear. Change no other file, and if ${file} exists, choose a new name and tell me. Start from the facts below, which come from this session's transcript. Correct them, and add what they miss: decisions and their reasons, why each dead end failed, and the next step. Keep it under 1,500 tokens.`,
    restart: (file: string) => `Read ${file} and carry on from there.`,
    paste: 'Paste this into the running session',
    then: 'Then type these, one at a time',
    saved: (path: string) => `Wrote ${path}. In Claude Code, type:`,
    dialog: {
      title: 'Handoff',
      lead: 'Start fresh from a short plan, and leave the dead ends behind.',
      upTo: 'Up to prompt',
      outOfRange: (turns: number) => `Enter a prompt number from 1 to ${turns}.`,
      askClaude: 'Ask Claude to write the plan',
      saveAs: (file: string) => `Save this in the project as ${file}`,
      thenType: 'Then type',
      orTranscript: 'Or use this plan, built from the transcript',
      download: 'Download',
      save: 'Save in the project',
      savedAs: (file: string) => `Saved as ${file}`,
    },
  },
  {
    title: '작업 계획',
    origin: (session, turn) =>
      `Claude Code 세션 ${session}의 ${turn}번째 프롬프트 시점에서 넘겨받은 내용입니다. 주요 프롬프트와 그 결과를 순서대로 인용합니다.`,
    branch: (name) => `브랜치: ${name}.`,
    transcript: (path) =>
      `…로 줄인 부분의 원문은 ${path}에 있습니다. 파일이 크니 통째로 읽지 말고 검색하세요.`,
    sections: {
      earlier: '앞선 대화',
      plan: '승인된 계획',
      inHand: '지금 하는 일',
      draft: '제안한 계획',
      rules: '제약 조건',
      done: '끝낸 일',
      files: '변경한 파일',
      todos: '남은 할 일',
      failing: '실패하는 명령',
      deadEnds: '효과가 없었던 시도',
      next: '다음 단계',
    },
    noRequest: '기록된 요청이 없습니다.',
    user: (turn) => `**프롬프트 ${turn}**`,
    gavePlan: (turn) => `**프롬프트 ${turn}**: 다음 계획을 실행하라는 요청`,
    skipped: (count) => `(프롬프트 ${count}개 생략)`,
    interim: '그 턴 도중 Claude가 한 말:',
    added: '사용자가 덧붙인 말:',
    chose: '사용자가 고른 것:',
    claude: (facts) => `Claude${facts && `(${facts})`}`,
    edited: '파일 수정',
    committed: '커밋함',
    unfinished: '마무리 답변 없음',
    outdated: '이 말 뒤로도 작업했으며 마무리 답변 없음',
    summary: '이 세션 이전 대화의 요약:',
    accepted: (turn) => `${turn}번째 프롬프트에서 승인했습니다.`,
    committedSince: '그 뒤에 커밋이 있으므로 일부 또는 전부가 끝난 상태입니다.',
    planFile: (path) => `계획 전문은 ${path}에 있습니다.`,
    rule: (said, turn) => `${said} (프롬프트 ${turn})`,
    order: (said, turn) => `${turn}번째 프롬프트의 요청에 대해: ${said}`,
    commit: (hash, subject, pushed) => `커밋${hash && ` ${hash}`}: ${subject}${pushed ? ' (푸시함)' : ''}`,
    olderCommits: (count) => `앞선 커밋 ${count}개`,
    pullRequest: (address) => `풀 리퀘스트: ${address}`,
    passed: (command) => `마지막 수정 후 통과: ${command}`,
    sinceCommit: '마지막 커밋 이후:',
    beforeCommit: '마지막 커밋 이전:',
    more: (count) => `외 ${count}개`,
    staleTodos: (turn) => `${turn}번째 프롬프트 이후로 갱신되지 않아 일부는 끝났을 수 있습니다:`,
    inProgress: '진행 중',
    failedTimes: (times) => (times > 1 ? `${times}번 실패했습니다. 마지막 오류:` : '마지막 오류:'),
    change: (file, from, to) => (from ? `${file}: ${from} → ${to}` : to ? `${file}: ${to} 추가` : file),
    sameFailure: (attempt) => `수정: ${attempt}. 같은 오류가 다시 났습니다.`,
    stillWrong: (attempt, said, claim) =>
      `수정: ${attempt}${claim && ` ("${claim}")`}. 사용자 반응: "${said}"`,
    refused: (attempt, said) => `사용자가 ${attempt} 실행을 거부함: "${said}"`,
    next: {
      resume:
        '마지막 요청이 끝나지 않았을 수 있습니다. `git status`로 어디까지 됐는지 확인하고 마무리하세요.',
      unanswered: 'Claude가 마지막 프롬프트를 아직 처리하지 않았습니다. 그것부터 시작하세요.',
      stopped:
        '마지막 요청 도중에 사용자가 Claude를 멈췄습니다. 무엇을 바꿔야 하는지 물어본 뒤 마무리하세요.',
      lastAction: (action) => `마지막 동작: ${action}`,
      answer: (question) => `다음 질문에 대한 사용자의 답을 받아 진행하세요: "${question}"`,
      announced: (said) => `Claude가 마지막에 한 말에서 이어 가세요: "${said}"`,
      waiting: (said) => `Claude가 기다리던 결과를 확인하고 이어 가세요: "${said}"`,
      approve:
        '제안한 계획을 승인한 기록이 이 세션에는 없습니다. 이미 실행했는지 `git log`로 확인하고, 아니라면 사용자에게 승인을 받으세요.',
      fix: '실패하는 명령을 다시 실행하고 원인을 찾으세요.',
      todo: (todo) =>
        `Claude의 마지막 답변에 남은 일을 처리한 뒤 남은 할 일을 이어서 하세요. 먼저 할 일: ${todo}`,
      confirm:
        '마지막 수정으로 해결됐는지 사용자가 아직 확인하지 않았습니다. 더 고치기 전에 확인을 받고, 해결되지 않았다면 다른 원인을 찾으세요.',
      check:
        'Claude의 마지막 답변에 남은 일이 있으면 이어서 하고, 없으면 사용자의 다음 요청을 따르세요. 마지막 변경은 커밋되지 않았을 수 있으니 `git status`로 확인하세요.',
      ask: 'Claude의 마지막 답변에 남은 일이 있으면 이어서 하고, 없으면 사용자의 다음 요청을 따르세요. 끝냈다고 한 일은 다시 하지 마세요.',
    },
    request: (file) =>
      `여기서 멈추고, /clear 후 새 세션이 이어받을 수 있게 ${file} 파일을 작성해 줘. 다른 파일은 건드리지 말고, 같은 이름의 파일이 이미 있으면 새 이름으로 만든 뒤 알려 줘. 아래는 이 세션 기록에서 뽑은 내용이야. 틀린 부분은 고치고, 결정 사항과 그 이유, 각 시도가 실패한 원인, 다음 단계를 보충해 줘. 분량은 1,500토큰 이내로 해 줘.`,
    restart: (file) => `${file} 읽고 이어서 진행해 줘.`,
    paste: '실행 중인 세션에 붙여 넣으세요',
    then: '그다음 한 줄씩 입력하세요',
    saved: (path) => `${path}에 저장했습니다. Claude Code에 다음을 입력하세요.`,
    dialog: {
      title: '핸드오프',
      lead: '실패한 시도는 버리고 짧은 계획에서 새로 시작하세요.',
      upTo: '기준 프롬프트',
      outOfRange: (turns) => `1부터 ${turns} 사이의 프롬프트 번호를 입력하세요.`,
      askClaude: 'Claude에게 계획 작성 맡기기',
      saveAs: (file) => `프로젝트에 ${file} 파일로 저장할 내용`,
      thenType: '그다음 입력할 내용',
      orTranscript: '또는 기록에서 만든 이 계획 사용',
      download: '다운로드',
      save: '프로젝트에 저장',
      savedAs: (file) => `${file} 파일에 저장되어 있습니다`,
    },
  },
)

export type HandoffText = (typeof HANDOFF_TEXT)['en']
