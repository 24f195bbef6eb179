import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { joinText, type Box, type Drawing } from './diagram-layout';

const CHAR_WIDTH = 7.25;
const MOST_CHARS = 30;
const PADDING = 10;
const GAP = { across: 64, down: 16 };
/** It shrinks to fit the page only while it stays legible, and scrolls from then on. */
const LEAST_SCALE = 0.75;

/** A Chinese character is as wide as two Latin ones. */
const widthOf = (text: string): number => text.replace(/[\u2e80-\uffef]/g, '  ').length;

function fitted(text: string): string {
  let start = text.slice(0, MOST_CHARS);
  while (widthOf(start) > MOST_CHARS) start = start.slice(0, -1);
  return start === text ? text : `${start.slice(0, -1)}…`;
}

export function Diagram({
  drawing: { columns, lines },
  hrefTo,
}: {
  drawing: Drawing;
  hrefTo: (table: string) => string;
}): VNode {
  const [lit, setLit] = useState<string>();
  const boxHeight = columns.flat().some(({ detail }) => detail) ? 40 : 28;
  const step = boxHeight + GAP.down;
  const height = Math.max(3, ...columns.map(({ length }) => length)) * step;
  const places = new Map<Box, { x: number; y: number; width: number; column: number }>();
  let right = 1 - GAP.across;
  columns.forEach((boxes, column) => {
    const texts = boxes.flatMap(({ table, detail = '' }) => [table, detail]);
    const width =
      2 * PADDING + CHAR_WIDTH * Math.max(...texts.map((text) => widthOf(fitted(text))));
    const x = right + GAP.across;
    boxes.forEach((box, at) =>
      places.set(box, { x, width, column, y: height / 2 + (at - (boxes.length - 1) / 2) * step }),
    );
    right = x + width;
  });
  const pathOf = ({ from, to }: Drawing['lines'][number]): string => {
    const [start, end] = [places.get(from)!, places.get(to)!];
    const way = Math.sign(end.column - start.column);
    const [x1, x2] = way > 0 ? [start.x + start.width, end.x] : [start.x, end.x + end.width];
    // A line that passes a column bows, so that it does not seem to end at a box on its way.
    const bow = Math.abs(end.column - start.column) > 1 && start.y === end.y ? step * 0.7 : 0;
    const bend = (way * GAP.across) / 2;
    return `M${x1} ${start.y}C${x1 + bend} ${start.y + bow} ${x2 - bend} ${end.y + bow} ${x2} ${end.y}`;
  };
  const width = right + 1;
  // Many lines that run behind other boxes read as joins of those boxes.
  const passing = lines.filter(
    ({ from, to }) => places.get(to)!.column - places.get(from)!.column !== 1,
  );
  const isTangled = passing.length > places.size / 2 && columns.length > 3;
  const classOf = (line: Drawing['lines'][number]): string => {
    const { from, to, join } = line;
    const classes = {
      inferred: join.inferred,
      lit: from.table === lit || to.table === lit,
      folded: isTangled && passing.includes(line),
    };
    return Object.entries(classes)
      .flatMap(([name, holds]) => (holds ? name : []))
      .join(' ');
  };
  return (
    <div class="stack">
      <div class="scrolls">
        <svg
          class="diagram"
          role="group"
          aria-label="Diagram of joins"
          viewBox={`0 0 ${width} ${height}`}
          style={{ maxWidth: `${width}px`, minWidth: `${width * LEAST_SCALE}px` }}
        >
          <marker
            id="arrow"
            markerWidth="8"
            markerHeight="8"
            refX="7"
            refY="4"
            orient="auto"
            markerUnits="userSpaceOnUse"
          >
            <path d="M1 1l6 3-6 3z" />
          </marker>
          {lines.map((line, at) => (
            <path key={at} class={classOf(line)} d={pathOf(line)} marker-end="url(#arrow)">
              <title>{joinText(line.join)}</title>
            </path>
          ))}
          {[...places].map(([{ table, detail, isChosen }, place]) => (
            <a
              key={`${place.column} ${table}`}
              href={hrefTo(table)}
              aria-label={table}
              aria-current={isChosen}
              onPointerEnter={() => setLit(table)}
              onFocus={() => setLit(table)}
              onPointerLeave={() => setLit(undefined)}
            >
              <title>{table}</title>
              <rect
                x={place.x}
                y={place.y - boxHeight / 2}
                width={place.width}
                height={boxHeight}
                rx="6"
              />
              <text x={place.x + PADDING} y={place.y + (detail ? -3 : 4)}>
                {fitted(table)}
              </text>
              {detail && (
                <text class="detail" x={place.x + PADDING} y={place.y + 12}>
                  {fitted(detail)}
                </text>
              )}
            </a>
          ))}
        </svg>
      </div>
      <small>
        An arrow leads from the table that holds the key.
        {lines.some(({ join }) => join.inferred) &&
          ' A dashed one is inferred from names and values.'}
        {isTangled && ' Joins that pass other tables show when you point at a table.'}
      </small>
    </div>
  );
}
