import type { GatewayStatus, TrafficPoint } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { useCall } from '../api';
import { count, duration, plural } from '../format';
import { Badge, Card, Table } from '../parts/basics';
import { Chart, type Line } from '../parts/chart';
import { RequestList } from '../parts/request-list';
import { Await, Empty, Problem } from '../parts/states';

/** A gateway that has only just begun to get requests shows them across at least this many seconds. */
const LEAST_SECONDS = 30;

const BREAKER_WORDS = { closed: 'working', half_open: 'being probed', open: 'cut off' };

export function Overview(): VNode {
  const status = useCall('ops.status', {}, { everyMs: 2000 });
  return (
    <Await on={status}>
      {({ mode, version, started_at, problems, traffic, totals, sources, team }) => (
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
  const cacheable = (point: typeof totals): number => point.cache_hits + point.cache_misses;
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  const headline = (figure: string, note: string): VNode => (
    <p class="headline">
      <strong>{figure}</strong> <span class="muted">{note}</span>
    </p>
  );
  return (
    <div class="columns three">
      <Card title="Traffic">
        {headline(count(totals.requests), `in five minutes, ${plural(totals.errors, 'error')}`)}
        <Chart
          times={times}
          format={(value) => `${count(value)}/s`}
          lines={[
            line('Requests', '--accent', (point) => point.requests),
            line('Errors', '--bad', (point) => point.errors),
          ]}
        />
      </Card>
      <Card title="Latency">
        {headline(duration(totals.p50_ms ?? 0), `median, ${duration(totals.p99_ms ?? 0)} at p99`)}
        <Chart
          times={times}
          format={(value) => `${count(value)} ms`}
          lines={[
            line('p50', '--accent', (point) => point.p50_ms),
            line('p99', '--violet', (point) => point.p99_ms),
          ]}
        />
      </Card>
      <Card title="Cache hits">
        {headline(
          percent(totals.cache_hits / (cacheable(totals) || 1)),
          'of context replies, served whole',
        )}
        <Chart
          times={times}
          format={percent}
          max={1}
          lines={[
            line('Hits', '--accent', (point) =>
              cacheable(point) ? point.cache_hits / cacheable(point) : null,
            ),
          ]}
        />
      </Card>
    </div>
  );
}

function Slowest(): VNode {
  const list = useCall('ops.requests', { order: 'slowest', limit: 8 }, { everyMs: 5000 });
  return (
    <Card title="Slowest recent requests">
      <Await on={list}>
        {({ requests }) =>
          requests.length === 0 ? <Empty title="None yet" /> : <RequestList requests={requests} />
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
          head={['Name', 'Type', 'Served by', 'Breaker']}
          rows={sources.map(({ name, type, breaker }) => [
            <strong key="name">{name}</strong>,
            type,
            servedBy(name),
            <Badge key="breaker" status={breaker}>
              {BREAKER_WORDS[breaker]}
            </Badge>,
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
