import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { Store } from '../src/main/store/store.ts'
import { Calendar } from '../src/shared/calendar.ts'
import { GROUPINGS } from '../src/shared/results/usage.ts'
import { largestSession, startAfresh } from './commands.ts'
import { median, ms, p95, report, type Subject } from './measure.ts'
import { timeAction, withPage, type Action } from './page.ts'
import { serving, untilWatching } from './serving.ts'

const ROUNDS = 20
const WORDS =
  'test,error,commit message,rebase conflict,the,con,src/index.ts,fix the failing test,npm run build,zzqqx,합계,a'.split(
    ',',
  )
const LIST = '[role=gridcell] a'
const LIST_OR_NONE = `${LIST}, .empty`

const pick = (choices: string[], round: number): string => choices[round % choices.length]!

/** Visits every screen once, and adds one figure to each entry of `times`. */
async function tour(
  page: Page,
  round: number,
  times: Map<string, number[]>,
  week: string,
  beforeVisit?: () => void,
): Promise<void> {
  async function step(name: string, action: Action, shown: string, answered = true): Promise<void> {
    beforeVisit?.()
    times.set(name, [...(times.get(name) ?? []), await timeAction(page, action, shown, answered)])
    await page.waitForTimeout(50)
  }
  await step('overview', { go: '/' }, '.figures')
  await step(
    'list',
    { go: `/sessions?sort=${pick(['ended', 'cost', 'peak', 'saved', 'title'], round)}` },
    LIST,
  )
  await step(
    'filter by verdict',
    { go: `/sessions?verdict=${pick(['clear', 'fine', 'compact'], round)}` },
    LIST_OR_NONE,
  )
  await step('filter by title', { type: pick(WORDS, round), into: 'input[type=search]' }, LIST_OR_NONE)
  await page.keyboard.press('Control+k')
  const word = pick(WORDS, round)
  await step(
    'search, to its first hits',
    { type: word, into: 'dialog input' },
    `[data-query="${word}"]`,
    false,
  )
  await page.keyboard.press('Escape')
  await page.keyboard.press('Control+k')
  await step('search, until it stops', { type: word, into: 'dialog input' }, `[data-query="${word}"]`)
  await page.keyboard.press('Escape')
  await step('failures', { go: '/failures' }, '.pane dl, .empty')
  await step('weekly report, with trends', { go: `/reports?week=${week}` }, '.summary')
  await step('limits', { go: '/limits?anyway=1' }, '.sheet .lower')
  await step('overhead', { go: '/reports?tab=overhead' }, '.sheet, .empty')
  for (const by of GROUPINGS)
    await step(`usage by ${by}`, { go: `/reports?tab=usage&by=${by}` }, '.total, .empty')
  await step('settings', { go: '/settings' }, '#data .setting')
}

function print(title: string, times: Map<string, number[]>): void {
  for (const [name, all] of times)
    report(`${title}: ${name}, p95`, ms(p95(all)), `median ${ms(median(all))}, ${all.length} times`)
}

export async function timeScreens(subject: Subject): Promise<void> {
  const week = new Calendar('').weekOf(largestSession(subject).started)
  const server = await serving(subject)
  await untilWatching(server)
  await withPage(server, async (page) => {
    // The app keeps some answers until the database changes, as it does all the time while a session runs.
    const store = new Store(join(subject.scratch, 'data'))
    for (const [title, beforeVisit] of [
      ['After a write', () => store.setMeta('benchmark', performance.now())],
      ['Unchanged', undefined],
    ] as const) {
      const times = new Map<string, number[]>()
      for (let round = 0; round < ROUNDS; round++) await tour(page, round, times, week, beforeVisit)
      print(title, times)
    }
    store.close()
  })
}

export async function timeScreensInImport(subject: Subject): Promise<void> {
  startAfresh(subject)
  await withPage(await serving(subject), async (page) => {
    const times = new Map<string, number[]>()
    for (let round = 0; await page.locator('nav .importing').count(); round++)
      await tour(page, round, times, '')
    if (times.size) print('While importing', times)
    else report('While importing', 'not run', 'the import was over too soon')
  })
}
