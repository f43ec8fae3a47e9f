/** What the context chart draws, as Chart.js data and options. */
import type { ChartDataset, ChartOptions, Point } from 'chart.js'
import type { AnnotationOptions } from 'chartjs-plugin-annotation'
import { CONTENT_KINDS } from '../../shared/content.ts'
import type { VerdictPoint } from '../../shared/findings.ts'
import type { ChartPoint, Drop } from '../../shared/results/session.ts'
import { format, t } from '../words.ts'
import type { Axis } from './axis.ts'
import type { Palette } from './palette.ts'

export const Y_AXIS_WIDTH = 64
const MOST_MARKERS = 60

export interface Drawing {
  axis: Axis
  drops: Drop[]
  moves: VerdictPoint[]
  top: number
  /** Of the plot, in pixels. */
  width: number
  palette: Palette
}

export function datasetsOf({ axis, palette }: Drawing): ChartDataset<'line', Point[]>[] {
  const { points, edges } = axis
  const series = (valueOf: (point: ChartPoint) => number | null): Point[] =>
    edges.map((x, index) => ({ x, y: valueOf(points[Math.min(index, points.length - 1)]!) ?? NaN }))
  const line = (
    valueOf: Parameters<typeof series>[0],
    borderColor: string,
    borderWidth: number,
    borderDash: number[] = [],
  ): ChartDataset<'line', Point[]> => ({
    data: series(valueOf),
    borderColor,
    borderWidth,
    borderDash,
  })
  // Each band is drawn from the floor, the lowest in front: quicker than filling between lines, and without seams.
  const bands = CONTENT_KINDS.flatMap((kind, index) =>
    points.some(({ stack }) => stack[index])
      ? [
          {
            data: series(({ stack }) => stack.slice(0, index + 1).reduce((sum, tokens) => sum + tokens)),
            fill: 'origin',
            backgroundColor: palette[kind],
            borderWidth: 0,
          },
        ]
      : [],
  )
  // A stretch of the dashed line ends with its last call, not at that call's start.
  const ifMoved = series((point) => point.ifMoved).map((point, index, all) =>
    Number.isNaN(point.y) && index ? { ...point, y: all[index - 1]!.y } : point,
  )
  return [
    { ...line(() => null, palette.ink, 1.75, [5, 3]), data: ifMoved },
    line((point) => point.compactAt, palette.soon, 1, [2, 3]),
    line((point) => point.window, palette.soft, 1),
    ...bands,
  ]
}

const LABEL_FONT = { size: 10.5, weight: 500 }
const ruler = new OffscreenCanvas(1, 1).getContext('2d')!

function halfWidth(lines: string[], family: string): number {
  ruler.font = `${LABEL_FONT.weight} ${LABEL_FONT.size}px ${family}`
  return Math.max(...lines.map((line) => ruler.measureText(line).width)) / 2
}

/** Lines at calls, each with a label beside it where that overlaps no other. */
function markerRow(
  { axis, width, palette }: Drawing,
  row: 'top' | 'bottom',
): (call: number, colour: string, content: string[]) => AnnotationOptions {
  let takenUpTo = 0
  return (call, colour, content) => {
    const at = axis.share(axis.start(call)) * width
    const half = halfWidth(content, palette.font) + 8
    // Where there is room: right of a fall, and left of a move, whose dashed line goes right.
    const sides = row === 'top' ? [1, -1] : [-1, 1]
    const side = sides.find(
      (each) => at + each * half - half >= takenUpTo && at + each * half + half <= width,
    )
    if (side) takenUpTo = at + side * half + half
    return {
      type: 'line',
      scaleID: 'x',
      value: axis.start(call),
      borderColor: colour,
      borderWidth: 1,
      label: {
        display: side !== undefined,
        z: 1,
        content,
        position: row === 'top' ? 'start' : 'end',
        xAdjust: (side ?? 0) * half,
        color: colour,
        backgroundColor: palette.page,
        borderColor: palette.line,
        borderWidth: 1,
        borderRadius: 4,
        padding: { x: 5, y: 3 },
        font: { family: palette.font, ...LABEL_FONT },
      },
    }
  }
}

function annotationsOf(drawing: Drawing): AnnotationOptions[] {
  const { axis, drops, moves, palette } = drawing
  const [words, { tokens }] = [t.value, format.value]
  const [above, below] = [markerRow(drawing, 'top'), markerRow(drawing, 'bottom')]
  const inView = ({ call }: { call: number }): boolean =>
    call >= axis.points[0]!.call && call <= axis.points.at(-1)!.call + 1
  // Hundreds of lines would hide the chart, which shows the falls by itself.
  const few = <Marked>(all: Marked[]): Marked[] => (all.length > MOST_MARKERS ? [] : all)
  return [
    ...few(drops).map(({ call, cause, before, after }) =>
      above(call, palette.soft, [
        words.drops[cause],
        `${tokens(before)} → ${after === null ? '…' : tokens(after)}`,
      ]),
    ),
    ...few(moves.filter(inView)).map(({ call, kind }) =>
      kind === 'clear'
        ? below(call, palette.act, [words.chart.ifCleared])
        : below(call, palette.soon, [words.chart.ifCompacted]),
    ),
  ]
}

export function optionsOf(drawing: Drawing): ChartOptions<'line'> {
  const { axis, top, palette } = drawing
  const { tokens, count, time, exactTime, dayTime } = format.value
  const ticks = {
    color: palette.soft,
    font: { family: palette.font, size: 11 },
    maxRotation: 0,
    includeBounds: false,
  }
  const minutes = (axis.max - axis.min) / 60_000
  const clock = minutes > 20 * 60 ? dayTime : minutes > 10 ? time : exactTime
  return {
    animation: false,
    maintainAspectRatio: false,
    parsing: false,
    events: [],
    layout: { autoPadding: false, padding: { top: 6 } },
    datasets: { line: { stepped: 'before', pointRadius: 0 } },
    scales: {
      x: {
        type: 'linear',
        min: axis.min,
        max: axis.max,
        grid: { display: false },
        border: { color: palette.line },
        ticks: {
          ...ticks,
          align: 'inner',
          padding: 2,
          precision: 0,
          maxTicksLimit: axis.byClock ? 6 : 10,
          callback: (value) => (axis.byClock ? clock : count)(Number(value)),
        },
      },
      y: {
        min: 0,
        max: top,
        afterFit: (scale) => (scale.width = Y_AXIS_WIDTH),
        grid: { color: palette.line, drawTicks: false },
        border: { display: false },
        ticks: { ...ticks, padding: 8, maxTicksLimit: 6, callback: (value) => tokens(Number(value)) },
      },
    },
    plugins: { annotation: { annotations: annotationsOf(drawing) } },
  }
}
