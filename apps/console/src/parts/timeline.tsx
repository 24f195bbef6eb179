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

/** Time that no step accounts for is named once it is this much of the whole, and worth a thought. */
const NOTABLE = { share: 0.2, ms: 5 };

function timeOutside(bars: Bar[], totalMs: number): number {
  let [covered, reached] = [0, 0];
  const inOrder = bars.toSorted((a, b) => (a.start_ms ?? 0) - (b.start_ms ?? 0));
  for (const { start_ms = 0, duration_ms = 0 } of inOrder) {
    covered += Math.max(0, start_ms + duration_ms - Math.max(reached, start_ms));
    reached = Math.max(reached, start_ms + duration_ms);
  }
  return totalMs - covered;
}

/** A bar of depth 0 stands for the whole request, and any other for one of its steps. */
export function Timeline({ bars, totalMs }: { bars: Bar[]; totalMs: number }): VNode {
  const steps = bars.filter(({ depth }) => depth !== 0);
  const outside = steps.length > 0 ? timeOutside(steps, totalMs) : 0;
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
      {outside >= Math.max(NOTABLE.ms, NOTABLE.share * totalMs) && (
        <li class="muted">
          <span>outside these steps</span>
          <small class="clipped">waiting for its turn, or writing the reply</small>
          <span class="figure">{duration(outside)}</span>
        </li>
      )}
    </ol>
  );
}
