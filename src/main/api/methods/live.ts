import * as z from 'zod'
import { languageOf, LANGUAGES, type Language } from '../../../shared/format.ts'
import { handoffOf, saveHandoff } from '../../queries/handoff.ts'
import { liveSessions } from '../../queries/live.ts'
import type { Scope } from '../../queries/scope.ts'
import { index, method, text } from '../method.ts'

/** The page's language. A browser's need not be this machine's, so Settings alone cannot say. */
const spoken = z.object({ language: z.enum(LANGUAGES).optional() })
const request = spoken.extend({ id: text, turn: index.optional() })

const languageFor = ({ settings }: Scope, given?: Language): Language =>
  given ??
  (settings.language === 'system'
    ? languageOf(new Intl.DateTimeFormat().resolvedOptions().locale)
    : settings.language)

export const liveMethods = {
  sessions: method
    .input(spoken.optional())
    .handler(({ context, input }) =>
      context.app.engine.ask((scope) => liveSessions(scope, languageFor(scope, input?.language))),
    ),

  handoff: method
    .input(request)
    .handler(({ context, input }) =>
      context.app.engine.ask((scope) =>
        handoffOf(scope, { ...input, language: languageFor(scope, input.language) }),
      ),
    ),

  saveHandoff: method
    .input(request)
    .handler(({ context, input }) =>
      context.app.engine.ask((scope) =>
        saveHandoff(scope, { ...input, language: languageFor(scope, input.language) }),
      ),
    ),
}
