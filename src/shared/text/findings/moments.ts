import { AUTOCOMPACT, type BreakKind, type MomentKind } from '../../findings.ts'
import type { Language } from '../../format.ts'
import type { WordsFor } from './words.ts'

export const COMPACT_WITH_FOCUS: Record<Language, string> = {
  en: '/compact Keep the goal, my constraints, the decisions, the files changed and what is left to do.',
  ko: '/compact 목표, 내가 말한 제약, 결정 사항, 변경한 파일, 남은 작업을 유지해 줘.',
}

const DONE: Record<Language, Record<BreakKind, string>> = {
  en: {
    merge: 'A pull request had just been merged',
    commit: 'The work had just been committed',
    'green-tests': 'The checks had just passed',
  },
  ko: { merge: '풀 리퀘스트를 머지한', commit: '커밋을 마친', 'green-tests': '검사를 통과한' },
}

const quoted = (proof: string): string => proof && ` (“${proof}”)`

export const MOMENT_WORDS: WordsFor<MomentKind> = {
  en: {
    'possible-task-switch': {
      name: 'Possible new task in a large context',
      what: ({ facts }, format) =>
        `“${facts.said}” may have begun a new task, with ${format.tokens(facts.context)} tokens of earlier work behind it.`,
      remedy:
        'When the subject changes, compact with a focus. If the new task stands on its own, /clear saves even more.',
      copy: () => COMPACT_WITH_FOCUS.en,
    },
    'natural-break': {
      name: 'Large context kept after finished work',
      what: ({ facts }, format) =>
        `${DONE.en[facts.after]}${quoted(facts.proof)}. The next prompt, “${facts.said}”, started with ${format.tokens(facts.context)} tokens behind it.`,
      remedy: 'When a piece of work is done and the context is large, compact with a focus before you go on.',
      copy: () => COMPACT_WITH_FOCUS.en,
    },
    'expired-cache': {
      name: 'Large context resumed after a pause',
      what: ({ facts }, format) =>
        `“${facts.said}” came after a pause of ${format.duration(facts.pauseMs)}. The cache had expired, so ${format.tokens(facts.context)} tokens were paid for again at the price of writing.`,
      remedy:
        'Compact before you step away, while the cache is still warm. If you come back to a new task, /clear.',
      copy: () => COMPACT_WITH_FOCUS.en,
    },
    'large-context': {
      name: 'Large context kept',
      what: ({ facts }, format) =>
        `“${facts.said}” started with ${format.tokens(facts.context)} tokens behind it, and much work followed.`,
      remedy:
        'In a large context, compact with a focus before the next large step, even if the window has room.',
      copy: () => COMPACT_WITH_FOCUS.en,
    },
    'long-run': {
      name: 'Long run in a large context',
      what: ({ facts }, format) =>
        `Claude made ${format.count(facts.calls)} calls without a prompt, and the context reached ${format.tokens(facts.peak)} tokens.`,
      remedy:
        'Nobody can type /compact during a run. Lower the auto-compact window, and Claude Code does it for you.',
      copy: () => AUTOCOMPACT,
    },
  },
  ko: {
    'possible-task-switch': {
      name: '큰 컨텍스트에서 바뀐 주제',
      what: ({ facts }, format) =>
        `“${facts.said}”부터 새 작업일 수 있는데, 이전 작업의 ${format.tokens(facts.context)} 토큰이 그대로 따라갔습니다.`,
      remedy:
        '주제가 바뀌면 남길 내용을 지정해 /compact 하세요. 완전히 독립된 작업이라면 /clear가 더 낫습니다.',
      copy: () => COMPACT_WITH_FOCUS.ko,
    },
    'natural-break': {
      name: '일단락 뒤에도 유지한 큰 컨텍스트',
      what: ({ facts }, format) =>
        `${DONE.ko[facts.after]} 직후였습니다${quoted(facts.proof)}. ${format.tokens(facts.context)} 토큰을 안은 채 다음 프롬프트가 시작됐습니다: “${facts.said}”`,
      remedy: '작업 하나를 마쳤을 때 컨텍스트가 크다면, 남길 내용을 지정해 /compact 한 뒤 이어 가세요.',
      copy: () => COMPACT_WITH_FOCUS.ko,
    },
    'expired-cache': {
      name: '캐시 만료 뒤 이어 간 큰 컨텍스트',
      what: ({ facts }, format) =>
        `${format.duration(facts.pauseMs)} 쉬는 동안 캐시가 만료돼 ${format.tokens(facts.context)} 토큰을 쓰기 요금으로 다시 냈습니다: “${facts.said}”`,
      remedy:
        '자리를 비우기 전, 캐시가 살아 있을 때 /compact 하세요. 돌아와서 새 작업을 한다면 /clear 하세요.',
      copy: () => COMPACT_WITH_FOCUS.ko,
    },
    'large-context': {
      name: '그대로 유지한 큰 컨텍스트',
      what: ({ facts }, format) =>
        `${format.tokens(facts.context)} 토큰을 안은 채 프롬프트가 시작됐고, 그 뒤로도 작업이 길게 이어졌습니다: “${facts.said}”`,
      remedy:
        '컨텍스트가 크다면 윈도우에 여유가 있어도 다음 큰 단계 전에 남길 내용을 지정해 /compact 하세요.',
      copy: () => COMPACT_WITH_FOCUS.ko,
    },
    'long-run': {
      name: '큰 컨텍스트에서의 긴 자율 실행',
      what: ({ facts }, format) =>
        `프롬프트 없이 호출이 ${format.count(facts.calls)}회 이어졌고, 컨텍스트가 ${format.tokens(facts.peak)} 토큰에 이르렀습니다.`,
      remedy:
        '실행 중에는 /compact를 입력할 수 없습니다. 자동 압축 기준을 낮추면 Claude Code가 대신 압축합니다.',
      copy: () => AUTOCOMPACT,
    },
  },
}
