import { SessionBuilder, type SessionOptions } from '../../src/main/demo/session-builder.ts'

const FAILURE = "FAIL src/cart.test.ts\nTypeError: Cannot read properties of undefined (reading 'total')"

/** A session with something for every table: a loop, a compaction, Korean text, a subagent and a title. */
export function workday(name: string, options: SessionOptions = {}, rounds = 1) {
  const session = new SessionBuilder({ name, ...options })
  for (let round = 0; round < rounds; round++) {
    session
      .prompt(`Fix the cart total for ${name}, 장바구니 합계 \u2028 round ${round}`)
      .read('src/cart.ts', 300)
    for (let attempt = 0; attempt < 4; attempt++) session.edit('src/cart.ts').bash('npm test', FAILURE, 1)
    session
      .reply(`The cart of ${name} still fails.`)
      .compact('auto')
      .prompt('Try the rounding')
      .reply('Done.')
  }
  session.subagent(`Find the cart users of ${name}`, (agent) => agent.read('src/shop.ts', 100), 'Two users.')
  return session.title(`Cart of ${name}`)
}

/** A copy of the history under a new id. Old clients did not say where it came from, and renewed its times. */
export function forkOf(parent: SessionBuilder, name: string, style: 'named' | 'old', cwd = parent.cwd) {
  const fork = new SessionBuilder({ name, cwd, start: parent.time + 86_400_000 })
  for (const record of parent.records.filter((record) => record.uuid)) {
    const origin =
      style === 'named' ? { requestSessionId: parent.id } : { timestamp: new Date(fork.time).toISOString() }
    fork.records.push({ ...record, ...origin, cwd, sessionId: fork.id })
  }
  return fork.prompt(`Go on in ${name}`).reply('Going on.')
}
