import type { RequestDetail } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { useCall } from '../../api';
import { count } from '../../format';
import { Badge, Card, ReplyText } from '../../parts/basics';
import { Revealed } from '../../parts/revealed';
import { Await, Problem } from '../../parts/states';
import { Timeline } from '../../parts/timeline';
import { chainHref } from '../../route';

export function Detail({ id }: { id: string }): VNode {
  const detail = useCall('ops.request', { request_id: id });
  return (
    <Revealed when={detail.data}>
      <Card title="Request" aside={detail.data && <Badge status={detail.data.outcome} />}>
        <Await on={detail}>{(request) => <DetailBody request={request} />}</Await>
      </Card>
    </Revealed>
  );
}

function DetailBody({ request }: { request: RequestDetail }): VNode {
  const { scope_id: scope, chain_id: chain, model_call: model } = request;
  const facts = {
    Asked: request.about !== chain && request.about,
    Chain: chain && scope && <a href={chainHref(scope, chain)}>{chain}</a>,
    Model: model && [model.model, model.provider].filter(Boolean).join(' at '),
    Usage: Object.entries(model?.usage ?? {})
      .filter(([, tokens]) => tokens > 0)
      .map(([kind, tokens]) => `${count(tokens)} ${kind.replace('_', ' ')}`)
      .join(', '),
    At: new Date(request.at).toLocaleString('en-GB'),
    Caller: `${request.caller} over ${request.door}`,
    Scope: scope,
    Hints: request.hints.join(', '),
    Sources: request.sources.join(', '),
    Tokens: request.tokens && `about ${count(request.tokens)}`,
    Id: request.request_id,
    Trace: request.trace_id,
  };
  const bars = request.timeline.map((entry) => {
    const { source, op, tier, worker } = entry.attributes;
    return { ...entry, note: [source, op, tier, worker].filter(Boolean).join(' ') };
  });
  return (
    <div class="stack">
      {request.error && <Problem>{request.error.message}</Problem>}
      {request.failures.map((failure) => (
        <Problem key={failure}>{failure}</Problem>
      ))}
      <dl>
        {Object.entries(facts).flatMap(([name, value]) =>
          value ? [<dt key={name}>{name}</dt>, <dd key={`${name} value`}>{value}</dd>] : [],
        )}
      </dl>
      <h3>Timeline</h3>
      <Timeline bars={bars} totalMs={request.duration_ms} />
      {(request.reply ?? request.reply_withheld) !== undefined && <h3>What the agent got</h3>}
      {request.reply !== undefined && <ReplyText text={request.reply} />}
      {request.reply_withheld && (
        <p class="muted">The reply is not shown. {request.reply_withheld}</p>
      )}
    </div>
  );
}
