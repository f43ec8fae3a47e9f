import { ORPCError, os } from '@orpc/server'
import * as z from 'zod'
import { messageOf, textsOf, UserError } from '../../shared/user-error.ts'
import { whenUnlocked } from '../engine/when-unlocked.ts'
import { remembered } from '../queries/remembered.ts'
import type { Scope } from '../queries/scope.ts'
import type { App } from './app.ts'

const STATUS = { usage: 'BAD_REQUEST', missing: 'NOT_FOUND', state: 'CONFLICT' } as const

/**
 * Every method is built on this one. If another host holds the lock, the method is run again from its start. Errors
 * are passed on in full, because the page belongs to the user.
 */
export const method = os.$context<{ app: App }>().use(async ({ context, next }) => {
  try {
    return await whenUnlocked(() => next())
  } catch (thrown) {
    if (thrown instanceof ORPCError) throw thrown
    const error = context.app.engine.handle(thrown)
    throw new ORPCError(error instanceof UserError ? STATUS[error.kind] : 'INTERNAL_SERVER_ERROR', {
      message: messageOf(error),
      data: { texts: textsOf(error) },
    })
  }
})

export const text = z.string().max(4096)
export const index = z.int().min(0)
export const selection = z.object({ project: text, since: text, until: text, week: text }).partial()

let steadyQuestions = 0

/** Defines a method that only reads. All its queries see one snapshot of the database. */
/* eslint-disable @typescript-eslint/explicit-function-return-type -- the client's types are inferred from it */
export const question = <Input extends z.ZodType, Answer>(
  input: Input,
  answer: (scope: Scope, input: z.output<Input>) => Answer,
) =>
  method
    .input(input)
    .handler(({ context, input }) =>
      context.app.engine.ask((scope) => answer(scope, input as z.output<Input>)),
    )

/** Defines a question about much of the history whose answer follows from the database alone, and so can be kept. */
export const steadyQuestion = <Input extends z.ZodType, Answer>(
  input: Input,
  answer: (scope: Scope, input: z.output<Input>) => Answer,
) => {
  const name = ++steadyQuestions
  return question(input, (scope, asked) => remembered(scope, [name, asked], () => answer(scope, asked)))
}
