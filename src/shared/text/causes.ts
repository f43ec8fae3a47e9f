/** The evidence for a change in the weekly report. It is made of figures alone, because the default export quotes it. */
import { estimated } from '../content.ts'
import type { FindingFacts, FindingKind } from '../findings.ts'
import type { Formats } from '../format.ts'
import { bilingual, counted, times } from './bilingual.ts'

/** A finding's numbers, with each list reduced to its length. */
type Figures<Kind extends FindingKind> = {
  [
    Name in keyof FindingFacts[Kind] as FindingFacts[Kind][Name] extends number | unknown[] ? Name : never
  ]: number
}

type Causes = { [Kind in FindingKind]?: (figures: Figures<Kind>, tokens: string) => string }

const CAUSES = bilingual<Causes>(
  {
    'cache-rewrite': ({ pauses, switches }, tokens) =>
      `After ${[pauses && `${counted(pauses, 'pause')} that outlasted the cache`, switches && `${switches} model ${switches > 1 ? 'switches' : 'switch'}`].filter(Boolean).join(' and ')}, ${tokens} tokens were paid for again at the price of writing`,
    'plan-on-exploration': ({ calls }, tokens) =>
      `${tokens} tokens that led up to a plan stayed for ${counted(calls, 'call')} after it was accepted`,
    'failure-loop': (loop) => `The same failure came up ${times(loop.times)}, and each attempt was paid for`,
    'fix-it-loop': (loop) => `You had to report the same problem ${times(loop.times)}`,
    'loop-through-compaction': ({ before, after }) =>
      `The same problem came up ${times(before)} before a compaction, and ${times(after)} after it`,
    'abandoned-approach': ({ edits }, tokens) =>
      `An approach of ${counted(edits, 'edit')} was thrown away, and its ${tokens} tokens stayed in the context`,
    'undone-edit': (edit) => `An edit to one file was undone ${times(edit.times)}`,
    'unused-output': ({ outputs }, tokens) =>
      `${counted(outputs, 'large output')}, ${tokens} tokens in all, stayed in the context with no sign of later use`,
    'stale-copies': (_, tokens) =>
      `Files were read or written again while ${tokens} tokens of their earlier copies stayed in the context`,
    'wide-scan': ({ files, unused }, tokens) =>
      `Claude opened ${counted(files, 'file')} and never came back to ${unused} of them, so ${tokens} tokens stayed`,
    'long-claude-md': ({ lines }, tokens) =>
      `A CLAUDE.md of ${counted(lines, 'line')} (${tokens} tokens) went with every call`,
    'unused-mcp': ({ servers }, tokens) =>
      `${tokens} tokens of tool schemas went with every call, for ${counted(servers, 'server')} that it never used`,
  },
  {
    'cache-rewrite': ({ pauses, switches }, tokens) =>
      `${[pauses && `캐시가 만료된 휴식 ${pauses}번`, switches && `모델 전환 ${switches}번`].filter(Boolean).join(', ')} 때문에 ${tokens} 토큰의 캐시 쓰기 요금을 다시 냈습니다`,
    'plan-on-exploration': ({ calls }, tokens) =>
      `계획을 승인한 뒤에도 탐색 내용 ${tokens} 토큰이 호출 ${calls}회 동안 남았습니다`,
    'failure-loop': (loop) => `같은 실패가 ${loop.times}번 났고, 시도할 때마다 비용이 들었습니다`,
    'fix-it-loop': (loop) => `같은 문제를 ${loop.times}번 알려야 했습니다`,
    'loop-through-compaction': ({ before, after }) =>
      `같은 문제가 압축 전에 ${before}번, 압축 뒤에 ${after}번 났습니다`,
    'abandoned-approach': ({ edits }, tokens) =>
      `수정 ${edits}건을 폐기했지만 그 ${tokens} 토큰은 컨텍스트에 남았습니다`,
    'undone-edit': (edit) => `한 파일의 수정을 ${edit.times}번 되돌렸습니다`,
    'unused-output': ({ outputs }, tokens) =>
      `큰 출력 ${outputs}개, 모두 ${tokens} 토큰이 다시 쓰인 흔적 없이 컨텍스트에 남았습니다`,
    'stale-copies': (_, tokens) =>
      `파일을 다시 읽거나 쓰는 동안 이전 사본 ${tokens} 토큰이 컨텍스트에 남았습니다`,
    'wide-scan': ({ files, unused }, tokens) =>
      `Claude가 연 파일 ${files}개 중 ${unused}개는 다시 쓰이지 않은 채 ${tokens} 토큰이 남았습니다`,
    'long-claude-md': ({ lines }, tokens) =>
      `${lines}줄(${tokens} 토큰)짜리 CLAUDE.md가 호출마다 전송됐습니다`,
    'unused-mcp': ({ servers }, tokens) =>
      `쓰지 않은 서버 ${servers}개의 도구 스키마 ${tokens} 토큰이 호출마다 전송됐습니다`,
  },
)

/** Says what happened, for the kinds of finding that cost something outside a verdict's points. */
export function causeOf(
  kind: FindingKind,
  figures: Record<string, number>,
  format: Formats,
): string | undefined {
  return CAUSES[format.language][kind]?.(figures as never, format.estimate(estimated(figures.tokens ?? 0)))
}
