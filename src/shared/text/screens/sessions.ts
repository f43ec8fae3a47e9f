import { bilingual, counted, countedKo } from '../bilingual.ts'

export const SESSIONS_TEXT = bilingual(
  {
    filterTitles: 'Filter by title',
    moreFilters: 'More filters',
    anyVerdict: 'Any verdict',
    context: 'Context',
    week: 'Week',
    dates: 'Dates',
    pullRequest: 'Pull request',
    failure: 'Failure',
    withEmpty: 'Empty sessions',
    folded: (n: number) => `Show ${n} empty`,
    clearFilters: 'Clear filters',
    noMatch: 'No session matches',
    changed: (n: number) => `${counted(n, 'new session')}`,
  },
  {
    filterTitles: '제목으로 필터',
    moreFilters: '필터 더 보기',
    anyVerdict: '모든 판정',
    context: '컨텍스트',
    week: '주',
    dates: '기간',
    pullRequest: '풀 리퀘스트',
    failure: '실패',
    withEmpty: '빈 세션 포함',
    folded: (n) => `빈 세션 ${n}개 보기`,
    clearFilters: '필터 지우기',
    noMatch: '조건에 맞는 세션이 없습니다',
    changed: (n) => countedKo(n, '새 세션'),
  },
)
