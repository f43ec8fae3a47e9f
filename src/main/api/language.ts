import { languageOf, type Language } from '../../shared/format.ts'
import type { Scope } from '../queries/scope.ts'

/** For text that is written with no page to ask. */
export const languageFor = ({ settings }: Scope): Language =>
  settings.language === 'system'
    ? languageOf(new Intl.DateTimeFormat().resolvedOptions().locale)
    : settings.language
