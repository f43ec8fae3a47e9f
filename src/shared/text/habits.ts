import { AUTOCOMPACT } from '../findings.ts'
import type { HabitKind } from '../habits.ts'
import { bilingual } from './bilingual.ts'
import { WRITE_PLAN } from './findings/compaction.ts'
import { CLEAR_ON_PLAN, FILTER_OUTPUT } from './findings/dead-weight.ts'
import { COMPACT_WITH_FOCUS } from './findings/moments.ts'
import { SHORTEN_CLAUDE_MD } from './findings/size.ts'

/** None of these words holds transcript text, because the default export quotes them. */
interface HabitWords {
  /** A noun phrase for the table of weeks. */
  name: string
  change: string
  /** Says where and when to use `copy`. */
  how: string
  copy: string
}

export const HABIT_TEXT = bilingual<Record<HabitKind, HabitWords>>(
  {
    'new-tasks': {
      name: 'New tasks in an old context',
      change: 'Start each new task in a fresh context',
      how: 'Type this before an unrelated task. If in doubt, /compact instead:',
      copy: '/clear',
    },
    breaks: {
      name: 'Large contexts kept after finished work',
      change: 'Compact when a piece of work is done',
      how: 'Past 150k tokens, type this after a commit, a merge or passing checks:',
      copy: COMPACT_WITH_FOCUS.en,
    },
    pauses: {
      name: 'Cache written again',
      change: 'Compact before you step away',
      how: 'A pause or a model switch makes you pay for the whole context again. In a large one, type this first:',
      copy: COMPACT_WITH_FOCUS.en,
    },
    'long-runs': {
      name: 'Long runs in a large context',
      change: 'Lower the auto-compact window',
      how: 'Type this once in Claude Code:',
      copy: AUTOCOMPACT,
    },
    plans: {
      name: 'Exploration kept after a plan',
      change: 'Clear when you accept a plan',
      how: 'Add this to settings.json, and every plan offers it:',
      copy: CLEAR_ON_PLAN,
    },
    loops: {
      name: 'Loops and wrong attempts',
      change: 'Start again after two failed fixes',
      how: 'Send this prompt, then type /clear:',
      copy: WRITE_PLAN.en,
    },
    output: {
      name: 'Output carried unused',
      change: 'Keep large output out of the context',
      how: 'Add this line to CLAUDE.md:',
      copy: FILTER_OUTPUT.en,
    },
    'claude-md': {
      name: 'Long CLAUDE.md',
      change: 'Shorten CLAUDE.md',
      how: 'Send this prompt once:',
      copy: SHORTEN_CLAUDE_MD.en,
    },
    mcp: {
      name: 'MCP servers never used',
      change: 'Turn off the MCP servers that you do not use',
      how: 'Reports → Overhead names them. Type this to turn them off:',
      copy: '/mcp',
    },
  },
  {
    'new-tasks': {
      name: '이전 컨텍스트에서 시작한 새 작업',
      change: '새 작업은 빈 컨텍스트에서 시작하기',
      how: '관련 없는 작업을 시작하기 전에 입력하세요. 애매하면 /compact를 쓰세요.',
      copy: '/clear',
    },
    breaks: {
      name: '일단락 뒤에도 유지한 큰 컨텍스트',
      change: '작업 하나를 마치면 압축하기',
      how: '150k 토큰을 넘었다면 커밋, 머지, 검사 통과 뒤에 입력하세요.',
      copy: COMPACT_WITH_FOCUS.ko,
    },
    pauses: {
      name: '캐시 재작성',
      change: '자리를 비우기 전에 압축하기',
      how: '오래 쉬거나 모델을 바꾸면 컨텍스트 전체 요금을 다시 냅니다. 컨텍스트가 크다면 먼저 입력하세요.',
      copy: COMPACT_WITH_FOCUS.ko,
    },
    'long-runs': {
      name: '큰 컨텍스트에서의 긴 자율 실행',
      change: '자동 압축 기준 낮추기',
      how: 'Claude Code에 한 번만 입력하세요.',
      copy: AUTOCOMPACT,
    },
    plans: {
      name: '계획 승인 후에도 남은 탐색 내용',
      change: '계획을 승인할 때 컨텍스트 비우기',
      how: 'settings.json에 넣으면 승인할 때마다 선택지가 나옵니다.',
      copy: CLEAR_ON_PLAN,
    },
    loops: {
      name: '루프와 잘못된 시도',
      change: '두 번 고쳐도 안 되면 새로 시작하기',
      how: '이 프롬프트를 보낸 뒤 /clear 하세요.',
      copy: WRITE_PLAN.ko,
    },
    output: {
      name: '쓰이지 않고 남은 출력',
      change: '큰 출력을 컨텍스트에 넣지 않기',
      how: 'CLAUDE.md에 이 줄을 추가하세요.',
      copy: FILTER_OUTPUT.ko,
    },
    'claude-md': {
      name: '너무 긴 CLAUDE.md',
      change: 'CLAUDE.md 줄이기',
      how: '이 프롬프트를 한 번 보내세요.',
      copy: SHORTEN_CLAUDE_MD.ko,
    },
    mcp: {
      name: '쓰지 않은 MCP 서버',
      change: '쓰지 않는 MCP 서버 끄기',
      how: '어느 서버인지는 리포트의 기본 컨텍스트 탭에 나옵니다. 다음을 입력해 끄세요.',
      copy: '/mcp',
    },
  },
)
