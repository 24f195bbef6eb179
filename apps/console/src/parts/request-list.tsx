import type { RequestSummary } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { clock, duration } from '../format';
import { hrefOf, type Route } from '../route';
import { Badge } from './basics';
import { moveFocus } from './move-focus';

/** Links to requests. Tab stops at one of them, and the arrow keys reach the others. */
export function RequestList({
  requests,
  chosen,
  query,
}: {
  requests: RequestSummary[];
  chosen?: string;
  /** The filters, which stay in force when a request is chosen. */
  query?: Route['query'];
}): VNode {
  const stop = requests.find(({ request_id }) => request_id === chosen) ?? requests[0];
  return (
    <div class="picks requests" onKeyDown={moveFocus}>
      {requests.map((request) => (
        <a
          key={request.request_id}
          class="request"
          href={hrefOf({ page: 'requests', path: [request.request_id], query })}
          tabIndex={request === stop ? 0 : -1}
          aria-current={request.request_id === chosen}
        >
          <span class="figure muted">{clock(request.at)}</span>
          <strong>{request.method}</strong>
          <span class="clipped">
            {[request.model_call?.model, request.about].filter(Boolean).join(' · ') ||
              request.hints.join('+') ||
              request.sources.join(', ')}
          </span>
          <Badge status={request.outcome === 'ok' && request.cached ? 'cached' : request.outcome} />
          <span class="figure">{duration(request.duration_ms)}</span>
        </a>
      ))}
    </div>
  );
}
