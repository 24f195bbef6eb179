import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Within this many pixels of the end, a reader is at the end. */
const NEAR_PX = 40;

/** What stays where it is when the messages change: an end, or one message at its distance from the top. */
export type Anchor = 'top' | 'end' | { id: string; offset: number };

interface ReadingPlace {
  scroller: RefObject<HTMLDivElement | null>;
  /** Notes where the reader is, and returns that. */
  note: () => Anchor;
  /** Where to be once the next messages have come. */
  aimAt: (anchor: Anchor) => void;
}

const messagesIn = (element: HTMLElement): HTMLElement[] => [
  ...element.querySelectorAll<HTMLElement>('[data-id]'),
];

/** Keeps the reader's place in a scroller while messages come and go around it. */
export function useReadingPlace(first: Anchor, content: unknown, isLast: boolean): ReadingPlace {
  const scroller = useRef<HTMLDivElement>(null);
  const anchor = useRef(first);
  const aim = useRef<Anchor | undefined>(undefined);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const place = (anchor.current = aim.current ?? anchor.current);
    aim.current = undefined;
    if (typeof place === 'string') element.scrollTop = place === 'top' ? 0 : element.scrollHeight;
    else {
      const message = messagesIn(element).find(({ dataset }) => dataset.id === place.id);
      if (message) element.scrollTop = message.offsetTop - place.offset;
    }
  }, [content]);

  const note = (): Anchor => {
    const { scrollTop, scrollHeight, clientHeight } = scroller.current!;
    const top = messagesIn(scroller.current!).find(
      ({ offsetTop, offsetHeight }) => offsetTop + offsetHeight > scrollTop,
    );
    const isAtEnd = isLast && scrollHeight - scrollTop - clientHeight < NEAR_PX;
    anchor.current =
      isAtEnd || !top ? 'end' : { id: top.dataset.id!, offset: top.offsetTop - scrollTop };
    return anchor.current;
  };
  return { scroller, note, aimAt: (next) => void (aim.current = next) };
}
