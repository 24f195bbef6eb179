import { methodTable, type BreakerState, type RequestRecord, type Span } from '@hintgate/protocol';
import type { TelemetryPorts } from './ports';
import { processInstruments } from './instruments';
import { hintReportsOf, statusOf } from './outcome';

const BREAKER_VALUES: Record<BreakerState, number> = { closed: 0, half_open: 1, open: 2 };

const CHAIN_WRITES = new Set(
  Object.entries(methodTable).flatMap(([name, { permission }]) =>
    /^(write|erase)_chains$/.test(permission) ? [name] : [],
  ),
);

export interface GatewayMetrics {
  observe(record: RequestRecord): void;
  text(): string;
}

export function gatewayMetrics({ engine, teamStatus: status }: TelemetryPorts): GatewayMetrics {
  const all = processInstruments();
  const requests = all.counter('hintgate_requests_total', 'Requests, by how they ended.', [
    'method',
    'door',
    'status',
  ]);
  const requestTime = all.latency(
    'hintgate_request_duration_seconds',
    'Time to answer a request.',
    ['method'],
  );
  const hints = all.counter('hintgate_hints_total', 'Hints in replies, by their status.', [
    'hint',
    'status',
  ]);
  const hintTime = all.latency(
    'hintgate_hint_duration_seconds',
    "Time from a request's start until a hint was resolved.",
    ['hint'],
  );
  const calls = all.counter('hintgate_source_calls_total', 'Calls to sources, by how they ended.', [
    'source',
    'op',
    'status',
  ]);
  const callTime = all.latency('hintgate_source_duration_seconds', 'Time that a source took.', [
    'source',
  ]);
  const queueWait = all.latency(
    'hintgate_queue_wait_seconds',
    'Time that a step spent reaching a worker.',
    [],
  );
  const tokens = all.counter(
    'hintgate_tokens_returned_total',
    'Tokens of context and of chain windows.',
    ['method'],
  );
  const tokensCut = all.counter('hintgate_tokens_cut_total', 'Estimated tokens that budgets cut.', [
    'method',
  ]);
  const chainWrites = all.counter(
    'hintgate_chain_writes_total',
    'Acknowledged changes to chains.',
    ['method'],
  );

  all.observed('hintgate_cache_lookups_total', 'counter', 'Cache lookups, by tier.', () =>
    Object.entries(engine.cacheLookups).flatMap(([tier, counts]) =>
      Object.entries(counts).map(([result, count]): [Record<string, string>, number] => [
        { tier, result },
        count,
      ]),
    ),
  );
  all.observed('hintgate_source_breaker_state', 'gauge', '0 closed, 1 half open, 2 open.', () =>
    engine.sources.map(({ info, state }) => [{ source: info.name }, BREAKER_VALUES[state]]),
  );
  if (status) {
    all.observed('hintgate_redis_breaker_state', 'gauge', '0 closed, 1 half open, 2 open.', () =>
      (['queue', 'cache'] as const).map((use) => [{ use }, BREAKER_VALUES[status()[use]]]),
    );
    all.observed('hintgate_workers', 'gauge', 'Live workers.', () => status().workers.length);
    all.observed('hintgate_source_workers', 'gauge', 'Live workers that serve a source.', () => {
      const { workers } = status();
      return engine.sources.map(({ info: { name } }) => [
        { source: name },
        workers.filter(({ sources }) => sources.includes(name)).length,
      ]);
    });
    all.observed('hintgate_queue_depth', 'gauge', "This gateway's steps in the queue.", () =>
      (['waiting', 'active'] as const).map((state) => [
        { state },
        status().queues.reduce((sum, queue) => sum + queue[state], 0),
      ]),
    );
  }

  function observeSteps({ children }: Span): void {
    for (const span of children) {
      const { name, duration, attributes } = span;
      if (name === 'source' && duration !== undefined) {
        calls(1, attributes.source as string, attributes.op as string, statusOf(span.error));
        callTime(duration, attributes.source as string);
      } else if (name === 'queue' && duration !== undefined) queueWait(duration);
      else observeSteps(span);
    }
  }

  return {
    observe(record) {
      const { method, span, facts, error } = record;
      requests(1, method, record.door, statusOf(error));
      requestTime(span.duration ?? 0, method);
      if (facts.tokens) tokens(facts.tokens, method);
      if (facts.tokens !== undefined) tokensCut(facts.tokensCut ?? 0, method);
      if (!error && CHAIN_WRITES.has(method)) chainWrites(1, method);
      const reports = hintReportsOf(record);
      for (const hint in reports) {
        hints(1, hint, reports[hint]?.status ?? 'ok');
        const step = span.children.find(({ name }) => name === hint);
        hintTime(
          step?.duration === undefined
            ? (span.duration ?? 0)
            : step.start + step.duration - span.start,
          hint,
        );
      }
      for (const step of span.children) observeSteps(step);
    },
    text: () => all.text(),
  };
}
