/** Text that stays text: no markup, table cell, link or mention can come of it. */
export const escapeMarkdown = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>|~&#!@$]|:(?=\/\/)|(?<=www)\./gi, '\\$&')
    .replace(/^[-+=]|(?<=^\d+)[.)]/, '\\$&')

/** A code block with a longer fence than any inside it. */
export function fenced(text: string, language = ''): string {
  const fence = '`'.repeat(
    (text.match(/`{3,}/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2) + 1,
  )
  return `${fence}${language}\n${text}\n${fence}`
}
