const NOT_OURS =
  /\b(?:pre-?existing|unrelated|flaky|already fail\w+)\b|기존|무관|既存|無関係|既有|[无無][关關]/i

/** Tells whether a reply says that a failure is not of Claude's making. */
export const callsItOld = (reply: string): boolean => NOT_OURS.test(reply)
