/** Reads which rules of a linter or type checker an output names. A script hides the checker, but its wording does not. */
import type { BrokenRule, Linter } from '../../shared/lessons.ts'
import { linesOf } from './diagnostics.ts'

const MOST_RULES = 8
const LONGEST_LINE = 600

/** The groups of a pattern are the rule's name, and then any limit that goes with it. */
const RULE_OF: Record<Linter, RegExp> = {
  tsc: /\berror (TS\d+):/,
  eslint: /^\s*\d+:\d+\s+(?:error|warning)\s.*\s\s([@\w/-]+)$|^\s*\d+:\d+ error .* ([@\w/]+-[\w/-]+)$/,
  biome: /\b(?:lint|assist)\/\w+\/(\w+) .*━|\S (format|organizeImports) ━|× (Formatter) would have/,
  clippy: /rust-clippy\/\S+#(\w+)|`-D (?:clippy::)?([\w-]+)` implied by/,
  golangci: /\.go:\d+(?::\d+)?: .* \(([a-z]\w+)\)$|^(?:\[\S+\] )?\* ([a-z]\w+): \d+$/,
  ruff: /(?:^|\.py:\d+:\d+: )(?:(E501) .*> (\d+)|([A-Z]{1,5}\d{3,4}) (?:\[\*\] )?[A-Za-z`])/,
  mypy: /\.pyi?:\d+(?::\d+)?: error: .*\[([a-z-]+)\]$/,
  pyright: /\((report[A-Z]\w+)\)$/,
  markdownlint: /\b(?:(MD013)\/.*Expected: (\d+)|(MD\d{3})\/[a-z])/,
  shellcheck: /\b(SC\d{4})(?: \(\w+\))?:/,
  credo: /┃ \[[A-Z]\] \S (Nested modules|The alias|Prefer using an implicit|Function body is nested)/,
}

const PATTERNS = Object.entries(RULE_OF) as [Linter, RegExp][]
/** This cheap test passes over most lines. */
const MAY_NAME_RULE = /\d:\d|[A-Z]\d{3}|[━┃×]|clippy|implied by|: error|\* \w+: \d|\(report/

export function brokenRules(output: string): BrokenRule[] {
  const found = new Map<string, BrokenRule>()
  for (const line of linesOf(output)) {
    if (line.length > LONGEST_LINE || !MAY_NAME_RULE.test(line)) continue
    for (const [linter, pattern] of PATTERNS) {
      const [name, limit] = pattern.exec(line.trimEnd())?.slice(1).filter(Boolean) ?? []
      if (!name) continue
      // Clippy spells a lint with hyphens in one line and with underscores in the next.
      const rule = linter === 'clippy' ? name.replaceAll('-', '_') : name
      found.set(rule, { linter, rule, ...(limit && { limit }) })
      break
    }
    if (found.size === MOST_RULES) break
  }
  return [...found.values()]
}

const SILENCES =
  /(?:noqa|nolint|type: ignore|eslint-disable|biome-ignore|@ts-(?:ignore|expect)|allow\(clippy).{0,80}/g

/** Returns the comments that turn a rule off, among those that the edits add to existing code. */
export const silencesIn = (edits: { before: string; after: string }[]): string =>
  edits
    .flatMap(
      ({ before, after }) =>
        (before && after.match(SILENCES)?.filter((each) => !before.includes(each))) || [],
    )
    .slice(0, MOST_RULES)
    .join(' ')
