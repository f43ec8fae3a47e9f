import type { SessionBuilder } from '../../src/main/demo/session-builder.ts'
import { failureLoop } from '../../src/main/detectors/failure-loop/failure-loop.ts'
import type { Finding } from '../../src/shared/findings.ts'
import { session, timelineOf } from './timeline.ts'

export const loopsIn = (built: SessionBuilder) =>
  failureLoop.detect(timelineOf(built)) as Finding<'failure-loop'>[]
export const start = () => session().prompt('Make the build pass').read('src/cart.ts')
export const typeError = (line: number, name = 'qty') =>
  `src/cart.ts(${line},5): error TS2339: Property '${name}' does not exist.`

/** Runs the command once for each output, with an edit before all but the first. */
export function tried(outputs: string[], command = 'npx tsc', built = start()) {
  outputs.forEach((output, at) =>
    (at ? built.edit('src/cart.ts') : built).bash(command, output, command.includes('|') ? 0 : 1),
  )
  return built
}
export const sameError = (times: number) => Array.from({ length: times }, (_, at) => typeError(10 + at))
export function otherWork(built: SessionBuilder, calls: number) {
  for (let call = 0; call < calls; call++) built.read(`src/part${call}.ts`, 20)
  return built
}
