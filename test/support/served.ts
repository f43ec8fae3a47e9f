import { once } from 'node:events'
import { createORPCClient } from '@orpc/client'
import { RPCLink } from '@orpc/client/fetch'
import type { RouterClient } from '@orpc/server'
import type { ChildProcessWithoutNullStreams } from 'node:child_process'
import { onTestFinished } from 'vitest'
import type { Router } from '../../src/main/api/router.ts'

export const SERVE = ['serve', '--no-open']

export async function kill(child: ChildProcessWithoutNullStreams) {
  if (child.exitCode !== null || child.signalCode) return
  const exited = once(child, 'exit')
  child.kill('SIGKILL')
  await exited
}

/** A client of a `tidemark serve` that the test has just started. The server ends with the test. */
export async function served(child: ChildProcessWithoutNullStreams) {
  onTestFinished(() => kill(child))
  const address = new URL(String((await once(child.stdout, 'data'))[0]).trim())
  const authorization = `Bearer ${address.searchParams.get('token')}`
  const link = new RPCLink({ url: `${address.origin}/api`, headers: { authorization } })
  return { child, address, authorization, api: createORPCClient<RouterClient<Router>>(link) }
}
