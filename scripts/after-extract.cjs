const { statSync } = require('node:fs')
const { join } = require('node:path')

/**
 * An offline layout has an empty file in place of Electron, and so no fuses to set.
 * @param {import('electron-builder').AfterExtractContext} context
 * @returns {void}
 */
module.exports = ({ appOutDir, packager }) => {
  const binary = statSync(join(appOutDir, 'electron'), { throwIfNoEntry: false })
  if (binary?.size === 0) Object.assign(packager.config, { electronFuses: null })
}
