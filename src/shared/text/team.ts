import { bilingual, counted, countedKo } from './bilingual.ts'

const HOW = '`tidemark report --format json --as NAME`'

export const TEAM_TEXT = bilingual(
  {
    tab: 'Team',
    title: (weeks: string) => `Team report, ${weeks}`,
    summary: (people: number, weeks: number, tokens: string, usd: string) =>
      `${people === 1 ? '1 person' : `${people} people`} used ${tokens} tokens in ${counted(weeks, 'week')}, worth ${usd} at API prices.`,
    avoidable: (usd: string, share: string) =>
      `Clearing or compacting in time would have saved ${usd} (${share}).`,
    lockedOut: (count: number, blocked: string) =>
      `${counted(count, 'lockout')}${blocked && ` blocked work for ${blocked}`}.`,
    person: 'Person',
    people: 'People',
    weeks: 'Weeks',
    avoidableShare: 'Avoidable share',
    trend: 'Weekly trend',
    pullRequests: 'Pull requests',
    differences: {
      timeZone: 'Weeks are cut in different time zones',
      weekStart: 'Weeks start at different times',
      pricesDate: 'Price tables are of different dates',
      priceOverrides: 'Prices were set by hand (input/output per million tokens)',
      project: 'Only one project was exported',
      partial: 'Exported before the week had ended',
      unnamed: 'Exported without a name, so named after the file, and with no pull requests',
    },
    superseded: (n: number) =>
      `${counted(n, 'file')} left out, because the same person’s week counts once and the newest export wins.`,
    footnote: 'People are in order of name. Cost follows the kind of work, and says nothing of its worth.',
    faults: {
      empty: () => 'This file is empty, so it is not a Tidemark report.',
      notJson: () =>
        `This is not a Tidemark report: it is not valid JSON, or it was cut short. Make one with ${HOW}.`,
      notUtf8: () =>
        'This is not a Tidemark report in UTF-8. If a shell saved it as UTF-16, export it again with --out FILE.',
      noReport: () => `This is JSON, but not a Tidemark report. Make one with ${HOW}.`,
      newer: () => 'A newer Tidemark wrote this report. Upgrade to read it.',
      damaged: (field: string) =>
        `This is not a valid Tidemark report: "${field}" is missing or wrong. Export it again.`,
      tooLarge: () => 'This is not a Tidemark report: it is larger than 1 MB.',
    },
    drop: 'Drop your team’s report files here',
    dropNote:
      'Each person exports a week as numbers, with no transcript text. The files are merged on this machine, and are not kept.',
    choose: 'Choose files',
    addFiles: 'Add files',
    clear: 'Clear',
    files: (n: number) => counted(n, 'file'),
    tooMany: (n: number) => `Give at most ${counted(n, 'file')}.`,
    allWeeks: 'All weeks',
    mine: 'Export my week',
    asName: 'Your name, as the team will see it',
    nameFirst: 'Enter your name to see the file.',
    mineNote: 'Holds numbers, and the names of projects, models and pull requests. Nothing else.',
    unreadable: 'This cannot be read as a file. Drop the files themselves, not their folder.',
    noRoom: 'There is no room for more files here. `tidemark team` merges up to 2,000.',
    moreFaults: (n: number) => `${counted(n, 'more file')} left out.`,
    folder: 'Save each week for the team in',
    folderNote:
      'A shared folder. The file holds numbers, and the names of projects, models and pull requests.',
    needsName: 'Nothing is saved without it.',
  },
  {
    tab: '팀',
    title: (weeks) => `팀 리포트 ${weeks}`,
    summary: (people, weeks, tokens, usd) =>
      `${people}명이 ${weeks}주 동안 ${tokens} 토큰을 썼습니다. API 요금으로 환산하면 ${usd}입니다.`,
    avoidable: (usd, share) => `제때 비우거나 압축했다면 ${usd}(${share})를 아낄 수 있었습니다.`,
    lockedOut: (count, blocked) =>
      `한도에 ${count}번 도달${blocked ? `해 ${blocked} 동안 막혔습니다` : '했습니다'}.`,
    person: '이름',
    people: '인원',
    weeks: '주 수',
    avoidableShare: '절감 가능 비율',
    trend: '주별 추이',
    pullRequests: '풀 리퀘스트',
    differences: {
      timeZone: '주를 나누는 시간대가 다릅니다',
      weekStart: '주의 시작이 다릅니다',
      pricesDate: '가격표 날짜가 다릅니다',
      priceOverrides: '직접 입력한 가격이 있습니다(100만 토큰당 입력/출력)',
      project: '프로젝트 하나만 내보냈습니다',
      partial: '주가 끝나기 전에 내보냈습니다',
      unnamed: '이름 없이 내보내 파일 이름으로 표시하며, 풀 리퀘스트는 빠져 있습니다',
    },
    superseded: (n) =>
      `같은 사람의 같은 주는 가장 최근에 내보낸 것만 집계하므로 ${countedKo(n, '파일')}를 뺐습니다.`,
    footnote: '이름순으로 정렬했습니다. 비용은 맡은 일에 따라 달라질 뿐, 성과를 뜻하지 않습니다.',
    faults: {
      empty: () => '빈 파일이라 Tidemark 리포트가 아닙니다.',
      notJson: () =>
        `Tidemark 리포트가 아닙니다. 올바른 JSON이 아니거나 중간에 잘렸습니다. ${HOW} 명령으로 만들 수 있습니다.`,
      notUtf8: () =>
        'UTF-8로 된 Tidemark 리포트가 아닙니다. 셸이 UTF-16으로 저장했다면 --out FILE로 다시 내보내세요.',
      noReport: () => `JSON이지만 Tidemark 리포트가 아닙니다. ${HOW} 명령으로 만들 수 있습니다.`,
      newer: () => '더 새로운 Tidemark가 만든 리포트입니다. 업그레이드한 뒤 다시 여세요.',
      damaged: (field) =>
        `올바른 Tidemark 리포트가 아닙니다. "${field}" 값이 없거나 잘못되었습니다. 다시 내보내세요.`,
      tooLarge: () => '1 MB보다 커서 Tidemark 리포트가 아닙니다.',
    },
    drop: '팀원들의 리포트 파일을 여기에 끌어다 놓으세요',
    dropNote:
      '각자 한 주를 대화 내용 없이 숫자로만 내보냅니다. 파일은 이 컴퓨터에서 합쳐지며 보관되지 않습니다.',
    choose: '파일 선택',
    addFiles: '파일 추가',
    clear: '비우기',
    files: (n) => countedKo(n, '파일'),
    tooMany: (n) => `${countedKo(n, '파일은')}까지만 열 수 있습니다.`,
    allWeeks: '모든 주',
    mine: '내 리포트 내보내기',
    asName: '팀에 표시할 이름',
    nameFirst: '이름을 입력하면 파일 내용이 표시됩니다.',
    mineNote: '숫자와 프로젝트, 모델, 풀 리퀘스트 이름만 들어갑니다.',
    unreadable: '파일로 읽을 수 없습니다. 폴더가 아니라 파일을 끌어다 놓으세요.',
    noRoom: '이 화면에는 파일을 더 추가할 수 없습니다. `tidemark team`은 2,000개까지 합칠 수 있습니다.',
    moreFaults: (n) => `그 밖에 ${countedKo(n, '파일')}도 제외했습니다.`,
    folder: '매주 팀 리포트를 저장할 폴더',
    folderNote: '공유 폴더를 지정하세요. 숫자와 프로젝트, 모델, 풀 리퀘스트 이름만 저장됩니다.',
    needsName: '이름을 입력해야 저장됩니다.',
  },
)
