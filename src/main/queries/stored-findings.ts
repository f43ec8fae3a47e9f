import { latestVersions, type Finding } from '../../shared/findings.ts'
import { fromJson } from '../store/codec.ts'
import type { Scope } from './scope.ts'

/** Returns a session's findings as the detectors left them. Of its moments, only those with these keys are included. */
export const storedFindings = ({ store }: Scope, session: number, moments: string[]): Finding[] =>
  latestVersions(
    store
      .column<string>(
        `SELECT data FROM shown_observations
         WHERE session = ? AND (+type = 'finding' OR (+type = 'moment' AND +key IN (SELECT value FROM json_each(?))))`,
        session,
        JSON.stringify(moments),
      )
      .map((data) => fromJson<Finding>(data)),
  )
