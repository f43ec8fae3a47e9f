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
/** Beyond this many, markers keep their lines and lose their labels. */
const MOST_LABELS = 6

export interface Drawing {
  axis: Axis
  drops: Drop[]
  moves: VerdictPoint[]
  top: number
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

function annotationsOf({ axis, drops, moves, palette }: Drawing): AnnotationOptions[] {
  const { tokens } = format.value
  // Where there is room: right of a fall, and left of a move, whose dashed line goes right.
  const beside = (call: number, content: string[], left: boolean): number => {
    const share = axis.share(axis.start(call))
    return (halfWidth(content, palette.font) + 8) * ((left ? share > 0.25 : share > 0.8) ? -1 : 1)
  }
  const marker = (
    call: number,
    colour: string,
    content: string[],
    labelled: boolean,
    low = false,
  ): AnnotationOptions => ({
    type: 'line',
    scaleID: 'x',
    value: axis.start(call),
    borderColor: colour,
    borderWidth: 1,
    label: {
      display: labelled,
      z: 1,
      content,
      position: low ? 'end' : 'start',
      yAdjust: low ? -2 : 0,
      xAdjust: beside(call, content, low),
      color: colour,
      backgroundColor: palette.page,
      borderColor: palette.line,
      borderWidth: 1,
      borderRadius: 4,
      padding: { x: 5, y: 3 },
      font: { family: palette.font, ...LABEL_FONT },
    },
  })
  // A label needs room: one that is close to the one before goes without.
  let taken = -1
  const hasRoom = (call: number): boolean => {
    const share = axis.share(axis.start(call))
    if (share - taken < 1 / (MOST_LABELS + 1)) return false
    taken = share
    return true
  }
  const inView = ({ call }: { call: number }): boolean =>
    call >= axis.points[0]!.call && call <= axis.points.at(-1)!.call + 1
  const dropMarkers = drops
    .slice(0, 200)
    .map(({ call, cause, before, after }) =>
      marker(
        call,
        palette.soft,
        [t.value.drops[cause], `${tokens(before)} → ${after === null ? '…' : tokens(after)}`],
        hasRoom(call),
      ),
    )
  taken = -1
  const moveMarkers = moves.filter(inView).map(({ call, kind }) => {
    const cleared = kind === 'clear'
    return marker(
      call,
      cleared ? palette.act : palette.soon,
      [cleared ? t.value.chart.ifCleared : t.value.chart.ifCompacted],
      hasRoom(call),
      true,
    )
  })
  return [...dropMarkers, ...moveMarkers]
}

export function optionsOf(drawing: Drawing): ChartOptions<'line'> {
  const { axis, top, palette } = drawing
  const { tokens, count, time, dayTime } = format.value
  const ticks = {
    color: palette.soft,
    font: { family: palette.font, size: 11 },
    maxRotation: 0,
    includeBounds: false,
  }
  const clock = axis.max - axis.min > 20 * 3_600_000 ? dayTime : time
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
