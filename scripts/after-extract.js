import { statSync } from 'node:fs'
import { join } from 'node:path'

/**
 * An offline layout has an empty file in place of Electron, and so no fuses to set.
 * @param {import('electron-builder').AfterPackContext} context
 * @returns {void}
 */
export default function afterExtract({ appOutDir, packager }) {
  const binary = statSync(join(appOutDir, 'electron'), { throwIfNoEntry: false })
  if (binary?.size === 0) Object.assign(packager.config, { electronFuses: null })
}
