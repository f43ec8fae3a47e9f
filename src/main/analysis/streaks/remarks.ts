/** What Claude says right after a failure tells whether it is trying to get past it. */

/** These words say that the failure is not Claude's to fix, so the edits that follow are not attempts to fix it. */
const DISOWNED =
  /pr[eé]-?exist|unrelated (?:to|err|fail)|not (?:caused by|from) (?:my|our)|not related to|known (?:failure|flak|ones?\b)|(?:(?:also|already) fail\w*|as (?:it does|they do)) on (?:main|master)|existing (?:\w+ )?(?:errors|failures)|(?:were|was) already (?:there|failing|broken|present)|(?:existed|fail\w*) before (?:my|our)|기존(?:에|부터) (?:있던|실패)|기존 (?:오류|에러|문제|실패)|무관(?:한|합)|관련 ?(?:이 )?없|既存の?(?:エラー|問題|失敗|テスト失敗|\d)|無関係|[无無][关關]|(?:已有|既有|原有|已存在|预先存在)的?(?:问题|問題|错误|錯誤|失[败敗])/gi
/** After these words, Claude only wonders whether it is so, or denies it. */
const DOUBTED = /(?:if|whether|not) [^.]{0,40}$/i
/** A test that is written first is meant to fail. */
const INTENDED =
  /\bfail\w* as expected|expected to fail|\b(?:is|are|'s) expected\b|for the right reason|\bmutants?\b|\bmutation (?:test|check)|\bfail\w* (?:correctly|without (?:the|my) fix)|\bred phase|\bred,? as expected|예상대로 실패|(?:想定|期待)(?:通|どお)り.{0,6}失敗|如[预預]期.{0,4}失[败敗]/i

export function remarkIn(reply: string): 'disowned' | 'intended' | undefined {
  if (reply.matchAll(DISOWNED).some(({ index }) => !DOUBTED.test(reply.slice(0, index)))) return 'disowned'
  return INTENDED.test(reply) ? 'intended' : undefined
}
