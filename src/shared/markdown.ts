/** Text that stays text: no markup, table cell, link or mention can come of it. */
export const escapeMarkdown = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>|~&#!@$]|:(?=\/\/)|(?<=www)\./gi, '\\$&')
    .replace(/^[-+=]|(?<=^\d+)[.)]/, '\\$&')

/** More backticks than any run inside the text, so that it cannot end its own quotation. */
export const ticksAround = (text: string, least: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least))

export function fenced(text: string, language = ''): string {
  const fence = ticksAround(text, 3)
  return `${fence}${language}\n${text}\n${fence}`
}
