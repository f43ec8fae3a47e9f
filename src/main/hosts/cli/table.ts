import { eastAsianWidth } from 'get-east-asian-width'
import { plainLine, style, terminalWidth } from './terminal.ts'

export interface Column {
  head: string
  right?: true
  /** The column is cut short when the terminal is too narrow. */
  flexible?: true
  /** The column is left out when cutting is not enough. The last such column goes first. */
  optional?: true
}

const GAP = 2
const NARROWEST_FLEXIBLE = 12

/** The string-width package is not used, because its tables of emoji take 30 ms to load. */
const cellsOf = (letter: string): number =>
  letter < '\u0300' ? 1 : /[\p{Mn}\p{Cf}]/u.test(letter) ? 0 : eastAsianWidth(letter.codePointAt(0)!)

const NARROW_ONLY = /^[ -\u02ff]*$/

const stringWidth = (text: string): number =>
  NARROW_ONLY.test(text)
    ? text.length
    : [...text.normalize()].reduce((sum, letter) => sum + cellsOf(letter), 0)

function truncate(text: string, mostCells: number): string {
  return `${[...text.normalize()].filter((letter) => (mostCells -= cellsOf(letter)) > 0).join('')}…`
}

/** Lays rows out in columns that fit the terminal, counting Korean letters as two cells. */
export function table(columns: Column[], rows: string[][], mostCells = terminalWidth()): string {
  const cells = [columns.map(({ head }) => head), ...rows.map((row) => row.map(plainLine))]
  const shown = columns.map((column, index) => ({
    ...column,
    index,
    width: cells.reduce((widest, row) => Math.max(widest, stringWidth(row[index] ?? '')), 0),
  }))
  const excess = (widthOf: (column: (typeof shown)[number]) => number): number =>
    shown.reduce((sum, column) => sum + widthOf(column) + GAP, -GAP) - mostCells
  const narrowest = ({ flexible, width }: (typeof shown)[number]): number =>
    flexible ? Math.min(width, 2 * NARROWEST_FLEXIBLE) : width
  for (let last; excess(narrowest) > 0 && (last = shown.findLastIndex((column) => column.optional)) >= 0;)
    shown.splice(last, 1)
  while (excess(({ width }) => width) > 0) {
    const [widest] = shown.filter((column) => column.flexible).sort((a, b) => b.width - a.width)
    if (!widest || widest.width <= NARROWEST_FLEXIBLE) break
    widest.width--
  }

  const lines = cells.map((row) =>
    shown
      .map(({ index, width, right }) => {
        const whole = row[index] ?? ''
        const text = stringWidth(whole) > width ? truncate(whole, width) : whole
        const padding = ' '.repeat(Math.max(0, width - stringWidth(text)))
        return right ? padding + text : text + padding
      })
      .join(' '.repeat(GAP))
      .trimEnd(),
  )
  return [style('bold', lines[0]!), ...lines.slice(1)].join('\n')
}
