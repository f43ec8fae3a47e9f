/** The scores from which a prompt is taken to be something. `npm run train` prints what each one achieves. */
export const LEAST_SCORE = {
  /** The prompt is not a plain follow-up, so a summary before it loses less. The verdict prefers to compact there. */
  turnsAway: 0.11,
  /** From this score, the user is told that a new task may have begun. */
  likelyNewTask: 0.28,
  /** From this score, a task switch is shown as a finding. */
  newTask: 0.48,
  /** From this score, the finding advises /clear. */
  sureNewTask: 0.6,
  /** From this score, the user is interrupted at once, before later turns can confirm the switch. */
  newTaskWhenTyped: 0.8,
  /** The user says that the subject changes. */
  announces: 0.75,
  /** The prompt is worded like a request that stands on its own. */
  request: 0.42,
  correction: 0.39,
  /** The user's own words say that something is wrong, and that it still is. */
  complains: 0.4,
  persists: 0.5,
  /** The user says that this fault is not the one before. */
  anotherFault: 0.6,
  /** From this chance, two complaints are linked. Several weak links can add up to a loop. */
  link: 0.18,
  /** From this score, linked complaints are shown as a fix-it loop. */
  loop: 0.3,
  /** From this score, a fix-it loop advises /clear. */
  sureLoop: 0.6,
  rule: 0.62,
  /** A sentence's first two words alone can make it a rule, as in "Never …". */
  ruleOpening: 0.9,
}
