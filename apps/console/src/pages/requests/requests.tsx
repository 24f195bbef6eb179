import type { RequestSummary } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useCall, type PageProps } from '../../api';
import { count } from '../../format';
import { Card, Choice, Field } from '../../parts/basics';
import { RequestList } from '../../parts/request-list';
import { Await, Empty } from '../../parts/states';
import { setQuery } from '../../route';
import { Detail } from './detail';

const FIRST_SHOWN = 100;
/** More than a gateway keeps. */
const ALL = 1000;

/** Rows stay where they are while the pointer or the keyboard is choosing among them. */
const isChoosing = (): boolean =>
  document.querySelector('.request:hover, .request:focus-visible') !== null;

export function Requests({ route: { path, query } }: PageProps): VNode {
  const [chosen] = path;
  const [live, setLive] = useState(true);
  const [limit, setLimit] = useState(FIRST_SHOWN);
  const filters = {
    text: query.text,
    method: query.method,
    outcome: query.outcome as RequestSummary['outcome'] | undefined,
    min_ms: Number.parseInt(query.slower ?? '') || undefined,
  };
  const list = useCall(
    'ops.requests',
    { ...filters, order: query.order === 'slowest' ? 'slowest' : 'newest', limit },
    { everyMs: 2000, isPaused: () => !live || isChoosing(), afterMs: 100 },
  );
  const bind = (name: string, usual = ''): { value: string; onChange(value: string): void } => ({
    value: query[name] ?? usual,
    onChange: (value) => setQuery({ [name]: value }),
  });
  const methods = [...new Set([...(list.data?.methods ?? []), query.method ?? []].flat())];
  const { requests = [], total = 0 } = list.data ?? {};
  const more = total > requests.length && (
    <>
      <span class="muted">
        {count(requests.length)} of {count(total)}
      </span>
      <button onClick={() => setLimit(ALL)}>Show all</button>
    </>
  );
  return (
    <div class="stack">
      <div class="title">
        <h1>Requests</h1>
        <span class="muted">
          The latest few hundred on this gateway. Slow and failed ones are kept longer.
        </span>
      </div>
      <div class="filters">
        <Field label="Search" placeholder="Question, SQL, error, caller or id" {...bind('text')} />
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
        <Choice label="Order" options={['newest', 'slowest']} {...bind('order', 'newest')} />
        <button onClick={() => setLive(!live)}>{live ? 'Pause' : 'Resume'}</button>
      </div>
      <div class="columns">
        <Card title="Recent" aside={more}>
          <Await on={list}>
            {() =>
              requests.length === 0 ? (
                <Empty title="No requests">
                  {Object.values(filters).some(Boolean)
                    ? 'None matches these filters.'
                    : 'Requests appear here as agents send them.'}
                </Empty>
              ) : (
                <RequestList requests={requests} chosen={chosen} query={query} />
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
