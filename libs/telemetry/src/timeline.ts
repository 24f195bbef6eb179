import type { Span, TimelineEntry } from '@hintgate/protocol';

const ENTRIES = 200;

export const roundedMs = (ms: number): number => Math.round(ms * 1000) / 1000;

/** A request's spans, each before its children. One that never ended lasts as long as the request. */
export function timelineOf(root: Span): TimelineEntry[] {
  const end = root.start + (root.duration ?? 0);
  const entriesOf = (span: Span, depth: number): TimelineEntry[] => [
    {
      name: span.name,
      depth,
      start_ms: roundedMs(span.start - root.start),
      duration_ms: roundedMs(span.duration ?? Math.max(0, end - span.start)),
      attributes: span.attributes,
      error: span.error?.reason,
    },
    ...span.children.flatMap((child) => entriesOf(child, depth + 1)),
  ];
  return entriesOf(root, 0).slice(0, ENTRIES);
}
