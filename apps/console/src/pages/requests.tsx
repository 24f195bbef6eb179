import type { RequestDetail, RequestSummary } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useCall, type PageProps } from '../api';
import { count } from '../format';
import { Badge, Card, Choice, Field, ReplyText } from '../parts/basics';
import { RequestList } from '../parts/request-list';
import { Await, Empty, Problem } from '../parts/states';
import { Timeline } from '../parts/timeline';

export function Requests({ me, route }: PageProps): VNode {
  const [chosen] = route.path;
  const [filter, setFilter] = useState({
    text: '',
    method: '',
    outcome: '',
    slower: '',
    order: 'newest',
  });
  const [live, setLive] = useState(true);
  // Rows stay where they are while the pointer or the keyboard is choosing among them.
  const isChoosing = (): boolean =>
    document.querySelector('.request:hover, .request:focus-visible') !== null;
  const params = {
    text: filter.text || undefined,
    method: filter.method || undefined,
    outcome: (filter.outcome || undefined) as RequestSummary['outcome'] | undefined,
    min_ms: Number.parseInt(filter.slower) || undefined,
    order: filter.order as 'newest' | 'slowest',
  };
  const list = useCall('ops.requests', params, {
    everyMs: 2000,
    isPaused: () => !live || isChoosing(),
    afterMs: 100,
  });
  const bind = (
    name: keyof typeof filter,
  ): { value: string; onChange: (value: string) => void } => ({
    value: filter[name],
    onChange: (value) => setFilter({ ...filter, [name]: value }),
  });
  const methods = me.methods.filter((name) => !/^(ops|access)\./.test(name));
  return (
    <div class="stack">
      <div class="title">
        <h1>Requests</h1>
        <span class="muted">The latest on this gateway. Slow and failed ones are kept longer.</span>
      </div>
      <div class="filters">
        <Field
          label="Search"
          placeholder="Question, SQL, caller, request or trace id"
          {...bind('text')}
        />
        <Choice label="Method" placeholder="Any" options={methods} {...bind('method')} />
        <Choice
          label="Outcome"
          placeholder="Any"
          options={['ok', 'partial', 'error']}
          {...bind('outcome')}
        />
        <Choice
          label="Slower than"
          placeholder="Any"
          options={['10 ms', '100 ms', '1000 ms']}
          {...bind('slower')}
        />
        <Choice label="Order" options={['newest', 'slowest']} {...bind('order')} />
        <button onClick={() => setLive(!live)}>{live ? 'Pause' : 'Resume'}</button>
      </div>
      <div class="columns">
        <Card title="Recent">
          <Await on={list}>
            {({ requests }) =>
              requests.length === 0 ? (
                <Empty title="No requests">
                  {filter.text || filter.method || filter.outcome || filter.slower
                    ? 'None matches these filters.'
                    : 'Requests appear here as agents send them.'}
                </Empty>
              ) : (
                <RequestList requests={requests} chosen={chosen} />
              )
            }
          </Await>
        </Card>
        {chosen ? (
          <Detail key={chosen} id={chosen} />
        ) : (
          <Card title="Request">
            <Empty title="Choose a request">
              Its timeline shows where the time went, and its reply what the agent got.
            </Empty>
          </Card>
        )}
      </div>
    </div>
  );
}

function Detail({ id }: { id: string }): VNode {
  const detail = useCall('ops.request', { request_id: id });
  const top = useRef<HTMLDivElement>(null);
  // On a narrow screen it lies below the list.
  useEffect(() => {
    const element = top.current as HTMLDivElement;
    if (element.getBoundingClientRect().top > innerHeight / 2) element.scrollIntoView();
  }, [detail.data]);
  return (
    <div ref={top}>
      <Card title="Request" aside={detail.data && <Badge status={detail.data.outcome} />}>
        <Await on={detail}>{(request) => <DetailBody request={request} />}</Await>
      </Card>
    </div>
  );
}

function DetailBody({ request }: { request: RequestDetail }): VNode {
  const facts = {
    Asked: request.about,
    At: new Date(request.at).toLocaleString('en-GB'),
    Caller: `${request.caller} over ${request.door}`,
    Scope: request.scope_id,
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
      {Object.entries(request.hint_reports ?? {}).map(
        ([hint, { message }]) => message && <Problem key={hint}>{`${hint}: ${message}`}</Problem>,
      )}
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
