import type { Detector } from './detector.ts'
import { failureLoop } from './failure-loop.ts'
import { fixItLoop } from './fix-it-loop.ts'
import { taskSwitch } from './task-switch/task-switch.ts'

export const DETECTORS: Detector[] = [failureLoop, fixItLoop, taskSwitch]
