/** Turns a checker's rule into something to do while writing code, where there is such a thing. */
import type { BrokenRule, Convention, Linter } from '../../../shared/lessons.ts'
import type { ConventionName } from '../../../shared/text/conventions.ts'

/** The names that the linters have for each convention, without that of a plugin. */
const RULES: Record<ConventionName, string> = {
  unused:
    'TS6133 TS6192 TS6196 no-unused-vars no-unused-imports noUnusedVariables noUnusedImports noUnusedFunctionParameters unused_imports unused_variables dead_code unused F401 F841 reportUnusedImport reportUnusedVariable',
  'new-fields': 'TS2739 TS2741',
  'may-be-missing':
    'TS2531 TS2532 TS18047 TS18048 union-attr reportOptionalMemberAccess reportOptionalSubscript',
  annotate:
    'TS7006 TS7031 no-untyped-def reportMissingParameterType ANN001 ANN201 explicit-function-return-type',
  'type-imports': 'TS1484 TS1205 consistent-type-imports useImportType',
  'no-any': 'no-explicit-any noExplicitAny',
  'no-non-null': 'no-non-null-assertion noNonNullAssertion',
  'hook-dependencies': 'exhaustive-deps useExhaustiveDependencies',
  'state-in-effect': 'set-state-in-effect',
  'only-components': 'only-export-components',
  'stable-keys': 'no-array-index-key noArrayIndexKey',
  braces: 'curly useBlockStatements',
  'sorted-imports': 'I001 organizeImports order',
  // E402 is left out, because scripts set their path before their imports on purpose.
  'imports-on-top': 'PLC0415',
  'plain-characters': 'RUF001 RUF002 RUF003',
  'raw-patterns': 'RUF043',
  'strict-zip': 'B905',
  'type-arguments': 'type-arg reportMissingTypeArgument',
  'untyped-values':
    'no-any-return reportUnknownVariableType reportUnknownArgumentType reportUnknownMemberType',
  'needless-ignore': 'unused-ignore',
  'needless-noqa': 'RUF100',
  'raise-from': 'B904',
  'class-variables': 'RUF012',
  'code-fences': 'MD040',
  'blank-lines': 'MD022 MD031 MD032',
  'check-errors': 'errcheck',
  'wrap-errors': 'wrapcheck',
  'return-errors': 'nilerr',
  'pass-context': 'noctx',
  constants: 'goconst',
  'concrete-types': 'ireturn',
  'integer-range': 'intrange',
  'explain-nolint': 'nolintlint',
  'embedded-first': 'embeddedstructfieldcheck',
  'constant-parameters': 'unparam',
  'testing-helpers': 'usetesting',
  'checked-assertions': 'forcetypeassert',
  'collapse-ifs': 'collapsible_if SIM102',
  'needless-borrow': 'needless_borrow needless_borrows_for_generic_args',
  'inline-format': 'uninlined_format_args',
  'doc-backticks': 'doc_markdown',
  'alias-modules': 'Nested_modules',
  'sorted-aliases': 'The_alias',
  'implicit-try': 'Prefer_using_an_implicit',
}
const CONVENTION_OF = new Map(
  Object.entries(RULES).flatMap(([name, rules]) =>
    rules.split(' ').map((rule) => [rule, name as ConventionName]),
  ),
)

/** These linters name a rule after what it asks for, so Claude can follow one by its name. */
const NAMES_SPEAK: Linter[] = ['eslint', 'biome', 'clippy']
/** These report faults or large functions, which nobody writes on purpose. */
const NO_CONVENTION = /^warnings$|undef|undeclared|unresolved|before.?de|complex|too_many_lines|^no-unsafe-/i
const LAYOUT =
  /^(?:format|Formatter|prettier|gofmt|gofumpt|goimports|gci|I001|organizeImports|order|useSorted\w+)$/

const ownName = (rule: string): string => rule.slice(rule.lastIndexOf('/') + 1).replaceAll(' ', '_')

/** A tool puts these right, and is better at it than Claude. */
export const isLayout = ({ rule }: BrokenRule): boolean => LAYOUT.test(ownName(rule))

export function conventionOf(broken: BrokenRule): Convention | undefined {
  const { linter, rule, limit } = broken
  if (limit) return { kind: 'line-length', limit }
  const name = CONVENTION_OF.get(ownName(rule))
  if (name) return { kind: 'known', name }
  const speaks = NAMES_SPEAK.includes(linter) && !isLayout(broken) && !NO_CONVENTION.test(ownName(rule))
  return speaks ? { kind: 'rule', name: rule } : undefined
}
