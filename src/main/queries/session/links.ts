import { DAY } from '../../../shared/calendar.ts'
import type { SessionLink } from '../../../shared/results/session.ts'
import type { SessionRef } from '../../store/derived/sessions.ts'
import type { Store } from '../../store/store.ts'
import { clearedFrom, type SessionSpan } from '../cleared-from.ts'

interface Neighbour extends SessionSpan {
  title: string
}

export function linksOf(store: Store, session: SessionRef): SessionLink[] {
  const columns = 'id, title, cwd, started, ended, cleared, process'
  const self = store.get<Neighbour>(`SELECT ${columns} FROM sessions WHERE key = ?`, session.key)!
  const near = store.all<Neighbour>(
    `SELECT ${columns} FROM shown_sessions WHERE started > 0 AND (cwd = @cwd AND ended > @from AND started < @to
       OR id = @process OR process != '' AND process IN (@process, @id)) ORDER BY started`,
    { cwd: self.cwd, from: self.started - DAY, to: self.ended + DAY, process: self.process, id: self.id },
  )
  const forks = (ids: string, value: unknown): Pick<Neighbour, 'id' | 'title'>[] =>
    store.all(`SELECT id, title FROM shown_sessions WHERE ${ids} ORDER BY started LIMIT 20`, value)
  const related = {
    'cleared-from': [clearedFrom(self, near) ?? []].flat(),
    'forked-from': forks(
      'id IN (SELECT owner FROM call_copies WHERE session = ? AND owner IS NOT NULL)',
      session.key,
    ),
    'forked-to': forks('key IN (SELECT session FROM call_copies WHERE owner = ?)', session.id),
    'cleared-to': near
      .filter((other) => other.started > self.started && clearedFrom(other, near)?.id === self.id)
      .slice(0, 1),
  }
  return Object.entries(related).flatMap(([relation, sessions]) =>
    sessions.map(({ id, title }) => ({ relation: relation as SessionLink['relation'], id, title })),
  )
}
