/**
 * Counts each API call once, however many sessions hold a copy and in whatever order they arrive.
 *
 * Every copy is kept. When the copies of a call change, what they added up to is taken out of `usage`
 * and what they now add up to is put in. So a fork that is imported before its parent holds the calls
 * for a while, and then hands them over.
 */
import { crc32 } from 'node:zlib'
import { SLOT_MS, type Span } from '../../../shared/calendar.ts'
import type { Milestone } from '../../analysis/usage/milestones.ts'
import type { Renaming } from '../../analysis/usage/replies.ts'
import {
  areTwoCalls,
  bySize,
  mergeCopies,
  tokensOf,
  type CallCopy,
  type CallKind,
} from '../../analysis/usage/usage-reader.ts'
import { anyOf, choicesAmong } from './folder-sets.ts'
import type { Rates } from './rates.ts'
import type { SessionRef } from './sessions.ts'
import { UsageSums, type UsageKey } from './usage-sums.ts'
import type { Store } from '../store.ts'

interface HeldCopy {
  row?: number
  holder: SessionRef
  /** The owner that is stored for this copy. It is null when the session that holds the copy is the owner. */
  owner: string | null
  call: CallCopy
}

interface CopyRow extends Omit<CallCopy['usage'], 'webSearches'> {
  row: number
  message_id: string
  key: number
  id: string
  folder: number
  made_in: string
  owner: string | null
  kind: CallKind
  time: number
  began: number
  background: number
  active_ms: number
  rate: number
  web_searches: number
  is_floor: number
  spare_key: string | null
  lines: number
}

const byAge = (a: HeldCopy, b: HeldCopy): number =>
  (a.call.time || Infinity) - (b.call.time || Infinity) ||
  (a.holder.id < b.holder.id ? -1 : a.holder.id > b.holder.id ? 1 : a.holder.folder - b.holder.folder)

/**
 * Returns the session that made the call. That is the one that a copy names, or else the holder of the earliest copy
 * that is not a background copy. `copies` are in order of age.
 */
function ownerOf(copies: HeldCopy[]): string {
  if (copies.length === 1) return copies[0]!.call.madeIn || copies[0]!.holder.id
  const named = copies.map((copy) => copy.call.madeIn).filter(Boolean)
  // A fork of a fork names its parent, which may itself have copied the call from another session.
  const passesOn = (id: string): boolean =>
    copies.some(({ holder, call }) => holder.id === id && call.madeIn !== '' && call.madeIn !== id)
  return (
    named.find((id) => !passesOn(id)) ??
    named[0] ??
    (copies.find(({ call }) => !call.background) ?? copies[0]!).holder.id
  )
}

/** Orders the folders so that, of any that are chosen, the first one holds a copy that decides the owner. */
function rankFolders(copies: HeldCopy[]): number[] {
  if (!copies.length) return []
  const owner = ownerOf(copies)
  const { folder } = copies.find(({ holder, call }) => (call.madeIn || holder.id) === owner)!.holder
  return [folder, ...rankFolders(copies.filter(({ holder }) => holder.folder !== folder))]
}

/** Whether the call is the same whichever of the copies are chosen. */
function agree(copies: HeldCopy[]): boolean {
  const [first, ...others] = copies.map(
    ({ holder, call }) => `${call.madeIn || holder.id} ${call.time} ${tokensOf(call.usage)}`,
  )
  return others.every((other) => other === first)
}

/** Gives a first reply its spare key if a copy of it has that key already, or if its id names another call. */
function toldApart(holder: SessionRef, call: CallCopy, stored: Map<string, HeldCopy[]>): CallCopy {
  const { spareKey } = call
  if (!spareKey) return call
  const others = stored.get(call.messageId) ?? []
  const isAnother =
    others.length > 0 &&
    others.every((other) => other.holder.id !== (call.madeIn || holder.id) && areTwoCalls(other.call, call))
  return stored.has(spareKey) || isAnother ? { ...call, messageId: spareKey, spareKey: undefined } : call
}

/** Adds and removes copies of calls. An instance lasts for one transaction. */
export class UsageWriter {
  /** Sessions that gained or lost calls through a change to another session. */
  readonly affected = new Set<number>()
  readonly #store: Store
  readonly #rates: Rates
  readonly #sums = new UsageSums()
  /** The leg that was last looked up for each owner. Its next call is almost always in the same one. */
  readonly #legs = new Map<string, Span>()

  constructor(store: Store, rates: Rates) {
    this.#store = store
    this.#rates = rates
  }

  add(holder: SessionRef, read: CallCopy[]): void {
    const stored = this.#copiesOf(
      read.flatMap(({ messageId, spareKey }) => (spareKey ? [messageId, spareKey] : [messageId])),
    )
    const calls = read.map((call) => toldApart(holder, call, stored))
    for (const call of calls) {
      const copies = stored.get(call.messageId) ?? []
      this.#count(copies, -1)
      let own = copies.find((copy) => copy.holder.key === holder.key)
      if (own) own.call = mergeCopies(own.call, call)
      else copies.push((own = { holder, owner: null, call }))
      this.#settle(copies, [own])
    }
  }

  /** Moves a session's copy of a call to another key. The copies in sessions that ended after that call go with it. */
  rename(holder: SessionRef, { from, to }: Renaming): void {
    const copies = this.#copiesOf([from]).get(from) ?? []
    const moved = copies.filter(({ holder: { key }, call: { spareKey } }) =>
      spareKey ? spareKey === to : key === holder.key,
    )
    if (!moved.length) return
    this.#count(copies, -1)
    for (const { row } of moved) this.#store.run('DELETE FROM call_copies WHERE id = ?', row)
    this.#settle(
      copies.filter((copy) => !moved.includes(copy)),
      [],
    )
    for (const copy of moved) {
      if (copy.holder.key !== holder.key) this.affected.add(copy.holder.key)
      this.add(copy.holder, [{ ...copy.call, messageId: to, spareKey: undefined }])
    }
  }

  /** Calls that were counted before a milestone was known, such as a subagent's, are moved to the new legs. */
  addMilestones(session: string, milestones: Milestone[]): void {
    if (!milestones.length) return
    if (this.#sums.hasUnwritten(session)) this.flush()
    const times = milestones.flatMap(({ time }) => time || []).sort((a, b) => a - b)
    const ids = [...Map.groupBy(times, (time) => this.#legAt(session, time))].flatMap(([leg, [first]]) =>
      this.#restOfLeg(session, leg, first!),
    )
    const later = ids.length ? [...this.#copiesOf(ids).values()] : []
    for (const copies of later) this.#count(copies, -1)
    for (const { time, kind, name } of milestones)
      this.#store.run('INSERT OR IGNORE INTO milestones VALUES (?, ?, ?, ?)', session, time, kind, name)
    this.#legs.delete(session)
    for (const copies of later) this.#count(copies, 1)
  }

  /** Removes a session's copies. Copies in other sessions then no longer name it as their maker. */
  remove(holder: SessionRef): void {
    const ids = this.#store.column<string>(
      'SELECT message_id FROM call_copies WHERE session = ? UNION SELECT message_id FROM call_copies WHERE owner = ?',
      holder.key,
      holder.id,
    )
    for (const copies of this.#copiesOf(ids).values()) {
      this.#count(copies, -1)
      const left = copies.filter((copy) => copy.holder.key !== holder.key)
      for (const { call } of left) if (call.madeIn === holder.id) call.madeIn = ''
      if (left.length) this.#settle(left, left)
    }
    this.#store.run('DELETE FROM call_copies WHERE session = ?', holder.key)
  }

  /** Writes the sums. Call it before the transaction ends. */
  flush(): void {
    this.#sums.flush(this.#store)
  }

  /**
   * Returns the ids of a leg's calls from a time on, and perhaps some others. A subagent's calls can outlast their
   * leg, so the sums say where it ends. Where folders disagree about a call, they may not agree on its time either.
   */
  #restOfLeg(session: string, leg: number, from: number): string[] {
    const to = this.#store.value<number | null>(
      `SELECT max(iif(folders LIKE '=%', 9e999, (slot + 1) * ${SLOT_MS})) FROM usage WHERE session = +? AND leg = +?`,
      session,
      leg,
    )
    if (!to || to <= from) return []
    return this.#store.column<string>(
      `SELECT message_id FROM sessions s CROSS JOIN call_copies ON session = key
       WHERE s.id = @session AND time >= @from AND time < @to
       UNION ALL SELECT message_id FROM call_copies WHERE owner = @session AND time >= @from AND time < @to`,
      { session, from, to },
    )
  }

  #copiesOf(messageIds: string[]): Map<string, HeldCopy[]> {
    const rows = this.#store.all<CopyRow>(
      `SELECT c.*, c.id AS row, s.key, s.id, s.folder FROM call_copies c JOIN sessions s ON s.key = c.session
       WHERE checksum IN (SELECT value FROM json_each(?))`,
      JSON.stringify(messageIds.map((id) => crc32(id))),
    )
    const wanted = new Set(rows.length ? messageIds : [])
    const copies = rows.filter((row) => wanted.has(row.message_id)).map((row) => this.#fromRow(row))
    return Map.groupBy(copies, (copy) => copy.call.messageId)
  }

  #fromRow(row: CopyRow): HeldCopy {
    const { input, output, write5m, write1h, read } = row
    return {
      row: row.row,
      holder: { key: row.key, id: row.id, folder: row.folder },
      owner: row.owner,
      call: {
        messageId: row.message_id,
        kind: row.kind,
        madeIn: row.made_in,
        time: row.time,
        began: row.began,
        background: row.background === 1,
        activeMs: row.active_ms,
        tariff: this.#rates.tariffOf(row.rate),
        usage: { input, output, write5m, write1h, read, webSearches: row.web_searches },
        outputIsFloor: row.is_floor === 1,
        lines: row.lines,
        spareKey: row.spare_key ?? undefined,
      },
    }
  }

  #settle(copies: HeldCopy[], changed: HeldCopy[]): void {
    const ownerId = this.#count(copies, 1)
    for (const copy of copies) {
      const owner = copy.holder.id === ownerId ? null : ownerId
      if (owner === copy.owner && !changed.includes(copy)) continue
      if (owner !== copy.owner) this.affected.add(copy.holder.key)
      const { call } = copy
      const { usage } = call
      // REPLACE is not used, because it copies every page that it touches into a journal of its own.
      if (copy.row !== undefined) this.#store.run('DELETE FROM call_copies WHERE id = ?', copy.row)
      this.#store.run(
        'INSERT INTO call_copies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
        copy.row ?? null,
        crc32(call.messageId),
        call.messageId,
        copy.holder.key,
        call.madeIn,
        owner,
        call.kind,
        call.time,
        call.activeMs,
        this.#rates.idOf(call.tariff),
        usage.input,
        usage.output,
        usage.write5m,
        usage.write1h,
        usage.read,
        usage.webSearches,
        +call.outputIsFloor,
        call.lines,
        call.began,
        +call.background,
        call.spareKey ?? null,
      )
    }
  }

  /** Adds the call that the copies amount to, or takes it out. Returns its owner. */
  #count(copies: HeldCopy[], sign: 1 | -1): string {
    if (!copies.length) return ''
    if (copies.length === 1) return this.#sum(copies, anyOf([copies[0]!.holder.folder]), sign)
    copies.sort(byAge)
    const folders = [...new Set(copies.map((copy) => copy.holder.folder))].sort((a, b) => a - b)
    if (folders.length === 1 || agree(copies)) return this.#sum(copies, anyOf(folders), sign)
    const callIn = (folder: number): CallCopy =>
      copies.flatMap(({ holder, call }) => (holder.folder === folder ? [call] : [])).reduce(mergeCopies)
    for (const { name, without } of choicesAmong(rankFolders(copies), (a, b) =>
      bySize(callIn(a), callIn(b)),
    )) {
      const counted = copies.filter(({ holder }) => !without.includes(holder.folder))
      this.#sum(counted, name, sign)
    }
    return ownerOf(copies)
  }

  /** Returns the time of the owner's latest milestone up to `time`. */
  #legAt(owner: string, time: number): number {
    let leg = this.#legs.get(owner)
    if (!leg || time < leg.from || time >= leg.to) {
      const [from, to] = this.#store.tuples<[number | null, number | null]>(
        `SELECT (SELECT max(time) FROM milestones WHERE session = +? AND time <= ?),
           (SELECT min(time) FROM milestones WHERE session = +? AND time > ?)`,
        owner,
        time,
        owner,
        time,
      )[0]!
      this.#legs.set(owner, (leg = { from: from ?? 0, to: to ?? Infinity }))
    }
    return leg.from
  }

  #sum(copies: HeldCopy[], folders: string, sign: 1 | -1): string {
    const owner = ownerOf(copies)
    const call = copies.map((copy) => copy.call).reduce(mergeCopies)
    const key: UsageKey = [
      owner,
      this.#legAt(owner, Math.min(call.time, call.began || call.time)),
      Math.floor(call.time / SLOT_MS),
      this.#rates.idOf(call.tariff),
      call.kind,
      folders,
    ]
    this.#sums.add(key, call, sign)
    return owner
  }
}
