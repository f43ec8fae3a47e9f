import type { SessionBuilder } from '../../src/main/demo/session-builder.ts'
import { handoffOf, type HandoffRequest } from '../../src/main/queries/handoff.ts'
import { scratchHome, synced } from './history.ts'
import { session } from './timeline.ts'

export const handoff = async (built: SessionBuilder, request: Partial<HandoffRequest> = {}) =>
  handoffOf(await synced(scratchHome(built)), { id: built.id, language: 'en', ...request })

export const section = (plan: string, heading: string) =>
  plan.split('\n## ').find((part) => part.startsWith(heading)) ?? ''

/** Returns a section's list, without its heading and the sentence that leads it. */
export const listIn = (plan: string, heading: string) =>
  section(plan, heading).trim().split('\n').slice(3).join('\n')

export const planOf = async (built: SessionBuilder) => (await handoff(built)).plan
export const committedWork = () =>
  session()
    .prompt('Add a sitemap to the shop, with every product page in it.')
    .edit('src/sitemap.ts')
    .reply('Added the sitemap.')
    .prompt('commit and push')
    .commit('Add a sitemap')
    .bash('git push')
    .reply('Pushed.')
