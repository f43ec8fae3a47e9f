import type { Detector } from './detector.ts'
import { taskSwitch } from './task-switch/task-switch.ts'

export const DETECTORS: Detector[] = [taskSwitch]
