import { defineStore } from 'pinia'
import { ref, shallowRef } from 'vue'
import type { SessionOrder, SessionRow } from '../../shared/results/sessions.ts'

/** The list as it was last seen, so that Back finds it at once, with its scroll and selection. */
export const useSessionList = defineStore('session-list', () => ({
  /** Which filter and history all this is for. */
  question: ref(''),
  order: shallowRef<SessionOrder>(),
  rows: shallowRef(new Map<string, SessionRow>()),
  scroll: ref(0),
  selected: ref(''),
}))
