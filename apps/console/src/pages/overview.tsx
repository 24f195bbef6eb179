import type { GatewayStatus, SourceState, TrafficPoint } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useCall } from '../api';
import { count, plural, roughDuration } from '../format';
import { Badge, Card, Choice, Table } from '../parts/basics';
import { Chart, type Line } from '../parts/chart';
import { Indexing } from '../parts/indexing';
import { RequestList } from '../parts/request-list';
import { Await, Empty, Problem } from '../parts/states';
import { hrefOf } from '../route';

/** A gateway that has only just begun to get requests shows them across at least this many seconds. */
const LEAST_SECONDS = 30;

const BREAKER_WORDS = { closed: 'working', half_open: 'being probed', open: 'cut off' };

const SOURCE_WORDS: Record<SourceState, string> = {
  untried: 'not called yet',
  working: 'working',
  failing: 'last call failed',
  cut_off: 'cut off',
  no_worker: 'no worker',
};

const SPANS_MS: Record<string, number> = { minute: 60_000, '5 minutes': 300_000, hour: 3_600_000 };

export function Overview(): VNode {
  const status = useCall('ops.status', {}, { everyMs: 2000 });
  return (
    <Await on={status}>
      {({ mode, version, started_at, problems, traffic, totals, sources, indexing, team }) => (
        <div class="stack">
          <div class="title">
            <h1>Overview</h1>
            <span class="muted">
              Hintgate {version}, {mode} mode, up since{' '}
              {new Date(started_at).toLocaleString('en-GB')}
            </span>
          </div>
          {problems.map((problem) => (
            <Problem key={problem}>{problem}</Problem>
          ))}
          <Charts traffic={traffic} totals={totals} />
          <div class="columns">
            <Slowest />
            <div class="stack">
              <Sources sources={sources} team={team} />
              <Indexing indexing={indexing} />
              <Workers team={team} />
            </div>
          </div>
        </div>
      )}
    </Await>
  );
}

function Charts({ traffic, totals }: Pick<GatewayStatus, 'traffic' | 'totals'>): VNode {
  const first = traffic.findIndex(({ requests }) => requests > 0);
  if (first < 0) {
    return (
      <Card title="Traffic">
        <Empty title="No requests in the last five minutes">
          Send one from the <a href="#playground">playground</a>, or connect an agent, and the
          charts start here.
        </Empty>
      </Card>
    );
  }
  const points = traffic.slice(Math.min(first, traffic.length - LEAST_SECONDS));
  const times = points.map(({ at }) => at);
  const line = (
    label: string,
    color: string,
    of: (point: TrafficPoint) => number | null,
  ): Line => ({ label, color, values: points.map(of) });
  const replies = (point: typeof totals): number => point.cache_hits + point.cache_misses;
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  const partial = totals.partial > 0 ? `, ${count(totals.partial)} partial` : '';
  const headline = (figure: string, note: string): VNode => (
    <p class="headline">
      <strong>{figure}</strong> <span class="muted">{note}</span>
    </p>
  );
  return (
    <div class="columns three">
      <Card title="Traffic">
        {headline(
          count(totals.requests),
          `in five minutes, ${plural(totals.errors, 'error')}${partial}`,
        )}
        <Chart
          times={times}
          format={(value) => `${count(value)}/s`}
          lines={[
            line('Requests', '--accent', (point) => point.requests),
            line('Errors', '--bad', (point) => point.errors || null),
            line('Partial', '--warn', (point) => point.partial || null),
          ]}
        />
      </Card>
      <Card title="Latency">
        {headline(
          `≈ ${roughDuration(totals.p50_ms ?? 0)}`,
          `median, ≈ ${roughDuration(totals.p99_ms ?? 0)} at p99`,
        )}
        <Chart
          times={times}
          format={(value) => `${count(value)} ms`}
          isRough
          lines={[
            line('p50', '--accent', (point) => point.p50_ms),
            line('p99', '--violet', (point) => point.p99_ms),
          ]}
        />
      </Card>
      <Card title="Cache hits">
        {headline(
          replies(totals) > 0 ? percent(totals.cache_hits / replies(totals)) : '–',
          `${count(totals.cache_hits)} of ${count(replies(totals))} context and SQL replies`,
        )}
        <Chart
          times={times}
          format={percent}
          max={1}
          lines={[
            line('Hits', '--accent', (point) =>
              replies(point) ? point.cache_hits / replies(point) : null,
            ),
          ]}
        />
      </Card>
    </div>
  );
}

function Slowest(): VNode {
  const [span, setSpan] = useState('minute');
  const list = useCall(
    'ops.requests',
    { order: 'slowest', within_ms: SPANS_MS[span], limit: 8 },
    { everyMs: 5000 },
  );
  return (
    <Card
      title="Slowest requests"
      aside={
        <Choice
          label="In the last"
          options={Object.keys(SPANS_MS)}
          value={span}
          onChange={setSpan}
        />
      }
    >
      <Await on={list}>
        {({ requests }) =>
          requests.length === 0 ? (
            <Empty title={`None in the last ${span}`} />
          ) : (
            <RequestList requests={requests} />
          )
        }
      </Await>
    </Card>
  );
}

function Sources({ sources, team }: Pick<GatewayStatus, 'sources' | 'team'>): VNode {
  const servedBy = (name: string): string =>
    team
      ? plural(team.workers.filter((worker) => worker.sources.includes(name)).length, 'worker')
      : 'this process';
  return (
    <Card title="Sources">
      {sources.length === 0 ? (
        <Empty title="No sources">
          Add one to hintgate.yaml, or use a key that is granted one.
        </Empty>
      ) : (
        <Table
          head={['Name', 'Type', 'Served by', 'State']}
          rows={sources.map(({ name, type, state }) => [
            <a key="name" href={hrefOf({ page: 'sources', path: [name] })}>
              {name}
            </a>,
            type,
            servedBy(name),
            <span key="state" class="row">
              <Badge status={state}>{SOURCE_WORDS[state]}</Badge>
              {(state === 'failing' || state === 'cut_off') && (
                <a href={hrefOf({ page: 'requests', query: { text: name } })}>See its requests</a>
              )}
            </span>,
          ])}
        />
      )}
    </Card>
  );
}

function Workers({ team }: Pick<GatewayStatus, 'team'>): VNode {
  const uses =
    team &&
    (['queue', 'cache'] as const).map((use) => (
      <Badge key={use} status={team[use]}>{`${use} ${BREAKER_WORDS[team[use]]}`}</Badge>
    ));
  return (
    <Card title="Workers and queues" aside={uses}>
      {!team && (
        <Empty title="This process does all the work">
          With redis in the config, workers and their queues appear here.
        </Empty>
      )}
      {team?.workers.length === 0 && (
        <Empty title="No worker is alive">Start one with hintgate worker.</Empty>
      )}
      {team && team.workers.length > 0 && (
        <>
          <Table
            head={['Worker', 'Sources', 'Running']}
            rows={team.workers.map(({ id, sources, active }) => [id, sources.join(', '), active])}
          />
          <Table
            head={['Queue', 'Waiting', 'Taken']}
            rows={team.queues.map(({ name, waiting, active }) => [name, waiting, active])}
          />
        </>
      )}
    </Card>
  );
}
