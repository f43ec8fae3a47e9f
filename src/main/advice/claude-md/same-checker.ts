/** A script hides which checker it starts, but the wording of the complaints gives it away. */
import type { Prevention } from '../../../shared/lessons.ts'
import type { FailureObservation } from '../../../shared/loops.ts'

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

/**
 * Returns a function to pass each group's line through, costliest first. The first line for a checker in a folder
 * stays as it is, so that it does not depend on where the list is cut.
 */
export function oneLinePerChecker(): (
  project: string,
  checker: string | undefined,
  prevention: Prevention | null,
) => Prevention | null {
  const kept = new Set<string>()
  return (project, checker, prevention) => {
    if (prevention?.lesson.kind !== 'check' || !checker) return prevention
    const key = JSON.stringify([
      project,
      checker,
      prevention.folder,
      /^cd \S+/.exec(prevention.lesson.command),
    ])
    if (kept.has(key)) return null
    kept.add(key)
    return prevention
  }
}
