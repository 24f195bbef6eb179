import type { RequestSummary } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { clock, duration } from '../format';
import { Badge } from './basics';

function moveFocus(event: KeyboardEvent): void {
  const row = event.target as HTMLElement;
  const next = {
    ArrowUp: row.previousElementSibling,
    ArrowDown: row.nextElementSibling,
    Home: row.parentElement?.firstElementChild,
    End: row.parentElement?.lastElementChild,
  }[event.key];
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
}

/** Links to requests. Tab stops at one of them, and the arrow keys reach the others. */
export function RequestList({
  requests,
  chosen,
}: {
  requests: RequestSummary[];
  chosen?: string;
}): VNode {
  const stop = requests.find(({ request_id }) => request_id === chosen) ?? requests[0];
  return (
    <div class="picks requests" onKeyDown={moveFocus}>
      {requests.map((request) => (
        <a
          key={request.request_id}
          class="request"
          href={`#requests/${request.request_id}`}
          tabIndex={request === stop ? 0 : -1}
          aria-current={request.request_id === chosen}
        >
          <span class="figure muted">{clock(request.at)}</span>
          <strong>{request.method}</strong>
          <span class="clipped">{request.about ?? request.hints.join('+')}</span>
          <Badge status={request.outcome === 'ok' && request.cached ? 'cached' : request.outcome} />
          <span class="figure">{duration(request.duration_ms)}</span>
        </a>
      ))}
    </div>
  );
}
