/** Joins the rules that are one rule in other words: "no commits to main" and "never commit to main, use a PR". */

/** Two rules of one stance are the same when they share this many terms, and this share of the shorter one's. */
const LEAST_SHARED = { terms: 2, share: 0.65 }

interface Rule {
  /** `do:` or `not:`, then the terms of its subject. */
  key: string
}

/** Each group is led by its first rule, and a later rule joins the first group whose leader it matches. */
export function ruleGroups<Member extends Rule>(rules: Member[]): Member[][] {
  const groups: { size: number; members: Member[] }[] = []
  const byTerm = new Map<string, typeof groups>()
  for (const rule of rules) {
    const [stance] = rule.key.split(':', 1) as [string]
    const terms = rule.key
      .slice(stance.length + 1)
      .split(' ')
      .map((term) => `${stance}:${term}`)
    const sharing = Map.groupBy(
      terms.flatMap((term) => byTerm.get(term) ?? []),
      (group) => group,
    )
    const [same] =
      sharing
        .entries()
        .find(
          ([{ size }, { length }]) =>
            length >= Math.max(LEAST_SHARED.terms, LEAST_SHARED.share * Math.min(size, terms.length)),
        ) ?? []
    if (same) {
      same.members.push(rule)
      continue
    }
    const group = { size: terms.length, members: [rule] }
    groups.push(group)
    for (const term of terms) (byTerm.get(term) ?? byTerm.set(term, []).get(term)!).push(group)
  }
  return groups.map(({ members }) => members)
}
