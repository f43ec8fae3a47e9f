import { bilingual, counted, countedKo, times } from './bilingual.ts'

export const REPORT_TEXT = bilingual(
  {
    title: (week: string) => `Claude Code in ${week}`,
    inProgress: 'in progress',
    summary: (sessions: number, tokens: string, cost: string) =>
      `${counted(sessions, 'session')} used ${tokens} tokens, ${cost} at API prices`,
    more: (share: string, partial: boolean) =>
      `, ${share} more than ${partial ? 'by this time last week' : 'the week before'}.`,
    less: (share: string, partial: boolean) =>
      `, ${share} less than ${partial ? 'by this time last week' : 'the week before'}.`,
    avoidable: (cost: string, share: string) =>
      `Clearing or compacting in time would have saved ${cost} (${share}).`,
    nothingAvoidable: 'No session needed /clear or /compact.',
    idle: 'No work was recorded in this week.',
    gap: 'There is no history for this week.',
    against: (before: string, partial: boolean): string =>
      `${partial ? 'same days last week' : 'week before'}: ${before}`,
    noComparison: 'no history to compare',
    byDay: 'Tokens by day',
    noHistory: 'no history',
    models: 'Models',
    projects: 'Projects',
    others: (n: number) => `${n} more`,
    health: 'Context health',
    thisWeek: 'This week',
    weekBefore: 'Before',
    medianPeak: 'Median session peak',
    highestPeak: 'Highest peak',
    autoShare: 'Compactions that were automatic',
    autoOf: (auto: number, all: number) => `${auto} of ${all}`,
    flaggedShare: 'Sessions to clear or compact',
    avoidableShare: 'Avoidable share of spend',
    worthALook: 'Most worth a look',
    morePoints: (n: number) => `and ${counted(n, 'more point')}`,
    savedInWeek: (cost: string) => `${cost} avoidable in this week`,
    failures: 'Failures',
    failureCounts: (fresh: number, recurring: number, gone: number) =>
      `${fresh} new, ${recurring} recurring, ${gone} gone since last week.`,
    noFailures: 'No failure repeated.',
    states: { new: 'New', recurring: 'Recurring', gone: 'Gone' },
    failureSpread: (times: number, sessions: number) =>
      times === 1 ? 'once' : `${counted(times, 'time')} in ${counted(sessions, 'session')}`,
    shipped(commits: number, pullRequests: number, each: string) {
      const made = [
        commits && counted(commits, 'commit'),
        pullRequests && counted(pullRequests, 'pull request'),
      ]
      return `That work made ${made.filter(Boolean).join(' and ')}${each && `, at ${each} a commit`}.`
    },
    commits: 'Commits',
    pullRequests: 'Pull requests',
    changes: 'What to change',
    noChanges: 'No change of habit would have saved much in this week.',
    seen: (count: number, sessions: number) =>
      count === 1 ? 'Seen once:' : `Seen ${times(count)} in ${counted(sessions, 'session')}.`,
    costliest: (where: string, cost: string, what: string) => `The costliest, at ${cost}: ${where}. ${what}.`,
    besides: (cost: string) =>
      `Of these savings, ${cost} takes more than a timely /clear or /compact, so it is not in the avoidable sum.`,
    inFigures: 'The week in figures',
    trend: 'Week by week',
    avoidableRow: 'Avoidable by /clear or /compact',
    directions: {
      better: 'Better',
      worse: 'Worse',
      unclear: 'No clear change',
      'too-few': 'Too few sessions to tell',
    },
    reconciliation: 'Why this may differ from other tools',
    usageLines: 'Lines that carry usage',
    duplicates: 'Duplicates merged',
    duplicatesNote: 'A response is written once for each block, and copied by forks',
    kinds: {
      main: 'Main conversation calls',
      subagent: 'Subagent calls',
      advisor: 'Advisor calls',
      compaction: 'Compaction calls',
    },
    floors: 'Calls with a lower-bound output count',
    floorsNote: 'Old versions did not write the final figure',
    unpriced: 'Unpriced tokens',
    client: `Beyond this, in Claude Code's own totals`,
    clientNote: (sessions: number) =>
      `Titles, web search and /btw have no call record. From ${counted(sessions, 'session')} with such a total; not counted above`,
    linesRead: 'Lines read, in all history',
    skipped: 'Lines skipped, in all history',
    ownPrices: 'prices that were in part set by hand',
    listPrices: (date: string) => `list prices of ${date}`,
    footnote: (prices: string, zone: string) =>
      `Made by Tidemark. Dollars are API-equivalent, at ${prices}; ~ marks an estimate. Days are in ${zone}.`,
    localZone: 'local time',
  },
  {
    title: (week) => `Claude Code 주간 리포트 ${week}`,
    inProgress: '진행 중',
    summary: (sessions, tokens, cost) =>
      `${countedKo(sessions, '세션')}에서 ${tokens} 토큰(API 환산 ${cost})을 썼습니다`,
    more: (share, partial) => `. ${partial ? '지난주 같은 기간' : '전주'}보다 비용이 ${share} 늘었습니다.`,
    less: (share, partial) => `. ${partial ? '지난주 같은 기간' : '전주'}보다 비용이 ${share} 줄었습니다.`,
    avoidable: (cost, share) => `제때 비우거나 압축했다면 ${cost}(${share})를 아낄 수 있었습니다.`,
    nothingAvoidable: '비우거나 압축했어야 할 세션은 없었습니다.',
    idle: '이 주에는 작업 기록이 없습니다.',
    gap: '이 주는 남아 있는 기록이 없습니다.',
    against: (before, partial) => `${partial ? '지난주 같은 기간' : '전주'} ${before}`,
    noComparison: '비교할 기록 없음',
    byDay: '일별 토큰',
    noHistory: '기록 없음',
    models: '모델',
    projects: '프로젝트',
    others: (n) => `그 외 ${n}개`,
    health: '컨텍스트 상태',
    thisWeek: '이번 주',
    weekBefore: '전주',
    medianPeak: '세션별 최대 컨텍스트(중앙값)',
    highestPeak: '가장 큰 컨텍스트',
    autoShare: '압축 중 자동 압축',
    autoOf: (auto, all) => `${all}회 중 ${auto}회`,
    flaggedShare: '비우거나 압축했어야 할 세션',
    avoidableShare: '아낄 수 있었던 비용 비중',
    worthALook: '살펴볼 세션',
    morePoints: (n) => `외 ${n}곳`,
    savedInWeek: (cost) => `이 주에 아낄 수 있던 비용 ${cost}`,
    failures: '실패',
    failureCounts: (fresh, recurring, gone) =>
      `신규 ${fresh}건, 반복 ${recurring}건, 지난주 이후 사라짐 ${gone}건`,
    noFailures: '반복된 실패가 없습니다.',
    states: { new: '신규', recurring: '반복', gone: '사라짐' },
    failureSpread: (times, sessions) => `${countedKo(sessions, '세션')}에서 ${times}회`,
    shipped(commits, pullRequests, each) {
      const made = [
        commits && countedKo(commits, '커밋'),
        pullRequests && countedKo(pullRequests, '풀 리퀘스트'),
      ]
      return `${made.filter(Boolean).join('와 ')}를 만들었습니다${each && `(커밋당 ${each})`}.`
    },
    commits: '커밋',
    pullRequests: '풀 리퀘스트',
    changes: '바꿔 볼 것',
    noChanges: '이 주에는 습관을 바꿔서 크게 아낄 만한 것이 없습니다.',
    seen: (count, sessions) =>
      count === 1 ? '한 번 있었습니다:' : `${countedKo(sessions, '세션')}에서 ${count}번 있었습니다.`,
    costliest: (where, cost, what) => `가장 큰 건(${cost}): ${where}. ${what}.`,
    besides: (cost) =>
      `이 중 제때 /clear나 /compact만 해서는 줄지 않는 금액(${cost})은 아낄 수 있었던 비용 합계에 넣지 않았습니다.`,
    inFigures: '숫자로 본 한 주',
    trend: '주별 추이',
    avoidableRow: '/clear·/compact로 아낄 수 있던 비용',
    directions: {
      better: '나아짐',
      worse: '나빠짐',
      unclear: '뚜렷한 변화 없음',
      'too-few': '판단하기엔 세션이 적음',
    },
    reconciliation: '다른 도구와 수치가 다른 이유',
    usageLines: '사용량이 기록된 줄',
    duplicates: '합친 중복',
    duplicatesNote: '응답은 블록마다 한 줄씩 기록되고 포크할 때 복사됩니다',
    kinds: {
      main: '본 대화 호출',
      subagent: '서브에이전트 호출',
      advisor: '어드바이저 호출',
      compaction: '압축 호출',
    },
    floors: '출력 토큰이 하한값인 호출',
    floorsNote: '예전 버전은 최종 수치를 기록하지 않았습니다',
    unpriced: '가격이 없는 토큰',
    client: 'Claude Code 자체 합계에만 있는 양',
    clientNote: (sessions) =>
      `제목 생성, 웹 검색, /btw는 호출 기록이 없습니다. 자체 합계가 있는 ${countedKo(sessions, '세션')} 기준이며 위 수치에는 넣지 않았습니다`,
    linesRead: '읽은 줄(전체 기록)',
    skipped: '건너뛴 줄(전체 기록)',
    ownPrices: '일부 직접 입력한 가격으로',
    listPrices: (date) => `${date} 기준 API 정가로`,
    footnote: (prices, zone) =>
      `Tidemark로 작성했습니다. 금액은 ${prices} 환산했고 ~는 추정치입니다. 날짜는 ${zone} 기준입니다.`,
    localZone: '현지 시간',
  },
)
