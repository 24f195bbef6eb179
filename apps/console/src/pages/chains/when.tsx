import type { VNode } from 'preact';

/** A date and time in the reader's zone. This year's need no year. */
export function When({ time }: { time: string }): VNode {
  const date = new Date(time);
  const short = date.toLocaleString('en-GB', {
    day: 'numeric',
    month: 'short',
    year: date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric',
    hour: '2-digit',
    minute: '2-digit',
  });
  return (
    <time dateTime={time} title={date.toLocaleString('en-GB', { timeZoneName: 'short' })}>
      {short}
    </time>
  );
}
