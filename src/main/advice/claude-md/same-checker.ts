/** A script hides which checker it starts, but the wording of the complaints gives it away. */
import type { Prevention } from '../../../shared/lessons.ts'
import type { FailureObservation } from '../../../shared/loops.ts'
import { MOST_COMPLAINTS } from './choose.ts'

const WORDINGS = Object.entries({
  tsc: /\berror TS\d+:/,
  'golangci-lint': /\.go:\d+:\d+: .* \([a-z]+\)$/,
  biome: /^× /,
  eslint: /:\d+:\d+: (?:error|warning) (?!TS\d)/,
  mypy: /\.py:\d+: error: .*\[[a-z-]+\]$/,
  ruff: /(?:^|\.py:\d+:\d+: )[A-Z]{1,4}\d{3,4} /,
})

/** Returns the checker that worded most of the complaints in these cases. */
export function checkerBehind(cases: { what: FailureObservation }[]): string | undefined {
  const lines = cases.flatMap(({ what }) => (what.checker && what.message ? what.line : []))
  return WORDINGS.find(
    ([, wording]) => lines.filter((line) => wording.test(line)).length > lines.length / 2,
  )?.[0]
}

/** The names in a complaint differ from case to case. A Go linter's name at its end does not. */
const ruleIn = (complaint: string): string => / \([a-z]+\)$/.exec(complaint)?.[0] ?? complaint

/**
 * Returns a function to pass each group's line through, costliest first. The first line for a checker in a folder
 * stays, and takes in what the later ones would have added.
 */
export function oneLinePerChecker(): (
  project: string,
  checker: string | undefined,
  prevention: Prevention | null,
) => Prevention | null {
  const kept = new Map<string, Prevention>()
  return (project, checker, prevention) => {
    if (prevention?.lesson.kind !== 'check' || !checker) return prevention
    const key = JSON.stringify([
      project,
      checker,
      prevention.folder,
      /^cd \S+/.exec(prevention.lesson.command),
    ])
    const first = kept.get(key)
    if (!first) {
      kept.set(key, prevention)
      return prevention
    }
    const known = first.errors.map(ruleIn)
    const added = prevention.errors.filter((error) => !known.includes(ruleIn(error)))
    first.errors = [...first.errors, ...added].slice(0, MOST_COMPLAINTS)
    if (prevention.inHook) first.inHook = true
    return null
  }
}
