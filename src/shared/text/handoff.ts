import { bilingual } from './bilingual.ts'

export const HANDOFF_TEXT = bilingual(
  {
    title: 'Plan',
    origin: (session: string, turn: number) =>
      `Handed off from Claude Code session ${session} at prompt ${turn}. Prompts are quoted in order, each with what came of it.`,
    branch: (name: string) => `Last recorded branch: ${name}.`,
    transcript: (path: string) =>
      `For text that is cut (…) or left out, search ${path}; it is too large to read whole.`,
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
    skipped: (count: number) =>
      `(${count} ${count > 1 ? 'prompts' : 'prompt'} left out, which may have settled the above)`,
    skippedStart: (count: number) => `(${count} earlier ${count > 1 ? 'prompts' : 'prompt'} left out)`,
    during: {
      reply: 'Claude said along the way:',
      added: 'The user added:',
      chose: 'The user chose:',
      ran: 'The user ran:',
      printed: 'That printed:',
      afterword: 'Claude added, after a notice from the background:',
      notice: 'After that, this came from the background:',
    },
    returned: (call: string) => `After Claude’s last words, ${call} returned:`,
    claude: (facts: string) => `Claude${facts && ` (${facts})`}`,
    edited: 'changed files',
    committed: 'committed',
    endings: {
      escaped: 'then the user pressed Escape',
      stopped: 'stopped by the user',
      unfinished: 'no closing reply',
      unanswered: 'no reply',
    },
    lastAction: (action: string) => `Last tool call: ${action}`,
    summary: 'Summary of the conversation before this session:',
    accepted: (turn: number) => `Accepted at prompt ${turn}; the turns from there on say how far it got.`,
    committedSince: 'Commits have followed, so some or all of it is done.',
    planFile: (path: string) => `The whole plan is in ${path}.`,
    rule: (said: string, turn: number) => `${said} (prompt ${turn})`,
    order: (said: string, turn: number) => `Said at prompt ${turn}: ${said}`,
    commit: (hash: string, subject: string, folder: string, pushed: boolean) =>
      `Commit${hash && ` ${hash}`}${folder && ` in ${folder}`}: ${subject}${pushed ? ' (pushed)' : ''}`,
    madeBranch: (name: string, folder: string) => `Made the branch ${name} in ${folder}`,
    olderCommits: (count: number) => `${count} earlier ${count > 1 ? 'commits' : 'commit'}`,
    opened: (pullRequest: string) => `Opened ${pullRequest}`,
    merged: (pullRequest: string) => `Merged pull request ${pullRequest}`,
    passed: (command: string) => `Passed after the last edit: ${command}`,
    files: 'See `git status` for which of these are uncommitted:',
    filesElsewhere: (folder: string) =>
      `In ${folder}, outside this session’s folder; see \`git status\` there:`,
    leftFiles: 'An earlier task of this session changed these, and no commit by Claude has followed:',
    lacksFiles: 'Subagents may have changed files that are not listed here; see `git status` and `git log`.',
    notes: 'Notes that Claude wrote outside the project:',
    more: (count: number) => `and ${count} more`,
    todos: (turn: number) =>
      `Not ticked off as of prompt ${turn}. Where Claude’s messages say otherwise, they hold.`,
    failedTimes: (times: number): string =>
      times > 1 ? `It failed ${times} times. The last error:` : 'The last error:',
    change: (file: string, from: string, to: string) =>
      from ? `${file}: ${from} → ${to}` : to ? `${file}: adding ${to}` : file,
    sameFailure: (attempt: string) => `Changed ${attempt}. The same error came back.`,
    stillWrong: (attempt: string, said: string, claim: string) =>
      `Changed ${attempt}${claim && ` ("${claim}")`}. The user then said: "${said}"`,
    refused: (attempt: string, said: string) => `The user refused ${attempt}: "${said}"`,
    next: {
      approve: (): string =>
        'This session does not show that the proposed plan was accepted. Check `git log` for whether it was carried out, and if not, ask the user to approve it.',
      unanswered: (said: string, turn: number) => `Answer prompt ${turn}, which has no reply: "${said}"`,
      unfinished: (said: string, turn: number) =>
        `Prompt ${turn} ("${said}") may be unfinished. Check \`git status\` and \`git log\`, and do the rest.`,
      stopped: (said: string, turn: number) =>
        `The user stopped Claude during prompt ${turn} ("${said}"). Go by what they say next, or ask what should change.`,
      late: (): string =>
        'Read the result quoted above. It came after Claude’s last words, which may be out of date.',
      fix: (command: string) => `Find out why ${command} fails.`,
      answer: (said: string) => `Act on the user’s answer to Claude’s last message: "${said}"`,
      decide: (said: string) => `Claude’s question is still open: "${said}"`,
      named: (said: string) => `Claude named this as still to do: "${said}"`,
      todo: (said: string) => `The first open to-do: ${said}`,
      waits: (said: string) =>
        `Claude said: "${said}" No notice of that will reach this session, so look up its result yourself.`,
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
      `Claude Code 세션 ${session}의 ${turn}번째 프롬프트 시점에서 넘겨받은 내용입니다. 프롬프트와 그 결과를 순서대로 인용합니다.`,
    branch: (name) => `마지막으로 기록된 브랜치: ${name}.`,
    transcript: (path) =>
      `줄이거나(…) 생략한 부분의 원문은 ${path}에 있습니다. 파일이 크니 통째로 읽지 말고 검색하세요.`,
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
    skipped: (count) => `(프롬프트 ${count}개 생략. 위 내용은 그사이 정리됐을 수 있음)`,
    skippedStart: (count) => `(앞선 프롬프트 ${count}개 생략)`,
    during: {
      reply: '그 턴 도중 Claude가 한 말:',
      added: '사용자가 덧붙인 말:',
      chose: '사용자가 고른 것:',
      ran: '사용자가 실행한 명령:',
      printed: '그 출력:',
      afterword: '백그라운드 알림을 받고 Claude가 덧붙인 말:',
      notice: '그 뒤 백그라운드에서 온 알림:',
    },
    returned: (call) => `Claude의 마지막 말 이후에 나온 ${call} 결과:`,
    claude: (facts) => `Claude${facts && `(${facts})`}`,
    edited: '파일 수정',
    committed: '커밋함',
    endings: {
      escaped: '이어서 사용자가 Esc를 누름',
      stopped: '사용자가 중단함',
      unfinished: '마무리 답변 없음',
      unanswered: '답변 없음',
    },
    lastAction: (action) => `마지막 도구 호출: ${action}`,
    summary: '이 세션 이전 대화의 요약:',
    accepted: (turn) => `${turn}번째 프롬프트에서 승인했으며, 어디까지 진행됐는지는 그 뒤의 대화에 나옵니다.`,
    committedSince: '그 뒤에 커밋이 있으므로 일부 또는 전부가 끝난 상태입니다.',
    planFile: (path) => `계획 전문은 ${path}에 있습니다.`,
    rule: (said, turn) => `${said} (프롬프트 ${turn})`,
    order: (said, turn) => `${turn}번째 프롬프트에서 한 말: ${said}`,
    commit: (hash, subject, folder, pushed) =>
      `커밋${hash && ` ${hash}`}${folder && ` (${folder})`}: ${subject}${pushed ? ' (푸시함)' : ''}`,
    madeBranch: (name, folder) => `${folder} 폴더에서 ${name} 브랜치 생성`,
    olderCommits: (count) => `앞선 커밋 ${count}개`,
    opened: (pullRequest) => `풀 리퀘스트 생성: ${pullRequest}`,
    merged: (pullRequest) => `풀 리퀘스트 병합: ${pullRequest}`,
    passed: (command) => `마지막 수정 후 통과: ${command}`,
    files: '이 중 커밋되지 않은 파일은 `git status`로 확인하세요:',
    filesElsewhere: (folder) =>
      `세션 폴더 밖의 ${folder} 폴더에서 바꾼 파일입니다. 그곳에서 \`git status\`로 확인하세요:`,
    leftFiles: '이 세션의 앞선 작업에서 바꾼 파일이며, 그 뒤에 Claude가 한 커밋은 없습니다:',
    lacksFiles:
      '서브에이전트가 여기에 없는 파일도 바꿨을 수 있습니다. `git status`와 `git log`로 확인하세요.',
    notes: 'Claude가 프로젝트 밖에 쓴 메모:',
    more: (count) => `외 ${count}개`,
    todos: (turn) =>
      `${turn}번째 프롬프트 시점에 완료 표시가 없던 항목입니다. Claude의 답변과 다르면 답변을 따르세요.`,
    failedTimes: (times) => (times > 1 ? `${times}번 실패했습니다. 마지막 오류:` : '마지막 오류:'),
    change: (file, from, to) => (from ? `${file}: ${from} → ${to}` : to ? `${file}: ${to} 추가` : file),
    sameFailure: (attempt) => `수정: ${attempt}. 같은 오류가 다시 났습니다.`,
    stillWrong: (attempt, said, claim) =>
      `수정: ${attempt}${claim && ` ("${claim}")`}. 사용자 반응: "${said}"`,
    refused: (attempt, said) => `사용자가 ${attempt} 실행을 거부함: "${said}"`,
    next: {
      approve: () =>
        '제안한 계획을 승인한 기록이 이 세션에는 없습니다. 이미 실행했는지 `git log`로 확인하고, 아니라면 사용자에게 승인을 받으세요.',
      unanswered: (said, turn) => `답변이 없는 ${turn}번째 프롬프트에 답하세요: "${said}"`,
      unfinished: (said, turn) => `${turn}번째 프롬프트("${said}")가 어디까지 됐는지 확인하고 마무리하세요.`,
      stopped: (said, turn) =>
        `${turn}번째 프롬프트("${said}") 도중에 사용자가 Claude를 멈췄습니다. 사용자의 다음 말을 따르거나, 무엇을 바꿔야 하는지 물어보세요.`,
      late: () =>
        'Claude의 마지막 말 이후에 나온 위 결과부터 확인하세요. 그 말은 이제 맞지 않을 수 있습니다.',
      fix: (command) => `${command} 명령이 실패하는 원인을 찾으세요.`,
      answer: (said) => `Claude의 마지막 답변에 대한 사용자의 답에 따라 진행하세요: "${said}"`,
      decide: (said) => `Claude가 한 질문에 아직 답이 없습니다: "${said}"`,
      named: (said) => `Claude가 남은 일로 꼽은 것: "${said}"`,
      todo: (said) => `남은 할 일 중 첫 번째: ${said}`,
      waits: (said) => `Claude가 한 말: "${said}" 그 알림은 이 세션에 오지 않으니 결과를 직접 확인하세요.`,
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
