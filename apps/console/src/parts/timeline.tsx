import type { VNode } from 'preact';
import { duration } from '../format';

export interface Bar {
  name: string;
  note?: string;
  depth?: number;
  start_ms?: number;
  duration_ms?: number;
  error?: string;
}

export function Timeline({ bars, totalMs }: { bars: Bar[]; totalMs: number }): VNode {
  const percent = (ms: number): string => `${Math.min(100, (100 * ms) / (totalMs || 1))}%`;
  return (
    <ol class="timeline">
      {bars.map(({ name, note, depth = 0, start_ms = 0, duration_ms = 0, error }, at) => (
        <li key={at} class={error ? 'failed' : undefined} title={error}>
          <span style={{ paddingLeft: `${depth * 12}px` }}>
            {name} <small>{error ?? note}</small>
          </span>
          <span class="track">
            <i style={{ left: percent(start_ms), width: percent(duration_ms) }} />
          </span>
          <span class="figure">{duration(duration_ms)}</span>
        </li>
      ))}
    </ol>
  );
}
