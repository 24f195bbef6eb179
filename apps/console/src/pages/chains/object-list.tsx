import type { ContextObject } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { count } from '../../format';
import { Badge } from '../../parts/basics';
import { objectText } from './object-text';

const ROW_PX = 34;
const ROWS_IN_VIEW = 10;
const ROWS_AROUND = 10;
const MOVES: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -ROWS_IN_VIEW,
  PageDown: ROWS_IN_VIEW,
  Home: -Infinity,
  End: Infinity,
};

interface ListProps {
  objects: ContextObject[];
  /** How many objects of the chain come before these. */
  before: number;
  chosen: number;
  onChoose: (index: number) => void;
}

/** Only the rows in view are in the page, so a long chain costs no more than a short one. */
export function ObjectList({ objects, before, chosen, onChoose }: ListProps): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  useLayoutEffect(() => {
    const element = scroller.current as HTMLDivElement;
    element.scrollTop = Math.max(
      Math.min(element.scrollTop, chosen * ROW_PX),
      (chosen + 1 - ROWS_IN_VIEW) * ROW_PX,
    );
    setTop(element.scrollTop);
  }, [chosen]);
  const first = Math.max(0, Math.floor(top / ROW_PX) - ROWS_AROUND);

  const move = (event: KeyboardEvent): void => {
    const by = MOVES[event.key];
    if (by === undefined) return;
    event.preventDefault();
    onChoose(Math.max(0, Math.min(objects.length - 1, chosen + by)));
  };
  return (
    <div
      class="objects"
      ref={scroller}
      role="listbox"
      tabIndex={0}
      aria-label="Objects, root first"
      aria-activedescendant={`object-${chosen}`}
      style={{ maxHeight: `${ROWS_IN_VIEW * ROW_PX}px` }}
      onScroll={(event) => setTop(event.currentTarget.scrollTop)}
      onKeyDown={move}
    >
      <div style={{ height: `${objects.length * ROW_PX}px` }}>
        {objects.slice(first, first + ROWS_IN_VIEW + 2 * ROWS_AROUND).map((object, at) => (
          <div
            key={object.id}
            id={`object-${first + at}`}
            role="option"
            aria-selected={first + at === chosen}
            class={object.status}
            style={{ top: `${(first + at) * ROW_PX}px`, height: `${ROW_PX}px` }}
            onClick={() => onChoose(first + at)}
          >
            <span class="figure muted">{count(before + first + at + 1)}</span>
            <span class={`role ${object.role}`}>{object.role}</span>
            <span class="clipped">{objectText(object).slice(0, 300)}</span>
            <small>{object.audience?.length ? `for ${object.audience.join(', ')}` : ''}</small>
            <Badge status={object.status} />
          </div>
        ))}
      </div>
    </div>
  );
}
