import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import UPlot from 'uplot';
import { clock } from '../format';

export interface Line {
  label: string;
  /** The name of a CSS colour variable. */
  color: string;
  values: (number | null)[];
}

interface ChartProps {
  /** Seconds since the epoch. */
  times: number[];
  lines: Line[];
  format: (value: number) => string;
  max?: number;
  /** The values are estimates, and the legend says so. */
  isRough?: boolean;
}

const HEIGHT = 170;

/** Read at each drawing, so that a chart follows the theme. */
const colour =
  (name: string, alpha = '') =>
  (): string =>
    getComputedStyle(document.documentElement).getPropertyValue(name) + alpha;

export function Chart({ times, lines, format, max, isRough }: ChartProps): VNode {
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<UPlot>(null);
  useEffect(() => {
    const element = holder.current as HTMLDivElement;
    const axis = {
      stroke: colour('--muted'),
      ticks: { show: false },
      font: '11px system-ui, sans-serif',
    };
    const made = new UPlot(
      {
        width: element.clientWidth,
        height: HEIGHT,
        cursor: { drag: { x: false }, y: false },
        scales: { y: { range: (_plot, _least, most) => [0, max ?? (most || 1) * 1.15] } },
        axes: [
          {
            ...axis,
            grid: { show: false },
            size: 28,
            space: 80,
            values: (_plot, ticks) => ticks.map((at) => clock(at * 1000)),
          },
          {
            ...axis,
            grid: { stroke: colour('--line'), width: 1 },
            size: 58,
            values: (_plot, ticks) => ticks.map(format),
          },
        ],
        series: [
          { label: 'At', value: (_plot, at) => (at === null ? '' : clock(at * 1000)) },
          ...lines.map(({ label, color }, at) => ({
            label,
            stroke: colour(color),
            fill: at === 0 ? colour(color, '1f') : undefined,
            width: 1.5,
            // A line needs two values, so one that has gaps also marks each value.
            points: {
              show: (drawn: UPlot) => (drawn.data[at + 1] as Line['values']).includes(null),
              size: 4,
              fill: colour(color),
            },
            value: (_plot: UPlot, value: number | null) =>
              value === null ? '' : `${isRough ? '≈ ' : ''}${format(value)}`,
          })),
        ],
      },
      [[], ...lines.map(() => [])],
      element,
    );
    plot.current = made;
    const observer = new ResizeObserver(() =>
      made.setSize({ width: element.clientWidth, height: HEIGHT }),
    );
    observer.observe(element);
    return () => {
      observer.disconnect();
      made.destroy();
    };
  }, []);
  useEffect(() => plot.current?.setData([times, ...lines.map(({ values }) => values)]));
  return (
    <div
      class="chart"
      ref={holder}
      role="img"
      aria-label={`Chart of ${lines.map(({ label }) => label).join(' and ')}`}
    />
  );
}
