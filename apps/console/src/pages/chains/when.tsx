import type { VNode } from 'preact';

const SHORT = { day: 'numeric', month: 'short', hour: '2-digit', minute: '2-digit' } as const;
const THIS_YEAR = new Intl.DateTimeFormat('en-GB', SHORT);
const OTHER_YEAR = new Intl.DateTimeFormat('en-GB', { ...SHORT, year: 'numeric' });

/** A date and time in the reader's zone. */
export function When({ time }: { time: string }): VNode {
  const date = new Date(time);
  const format = date.getFullYear() === new Date().getFullYear() ? THIS_YEAR : OTHER_YEAR;
  return (
    <time dateTime={time} title={time}>
      {format.format(date)}
    </time>
  );
}
