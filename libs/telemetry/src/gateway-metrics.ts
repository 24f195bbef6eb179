import {
  methodTable,
  type BreakerState,
  type RequestRecord,
  type Span,
  type TeamStatus,
} from '@hintgate/protocol';
import type { ObservableResult } from '@opentelemetry/api';
import type { TelemetryPorts } from './ports';
import { Metrics } from './metrics';
import { hintReportsOf, statusOf } from './outcome';

const BREAKER_VALUES: Record<BreakerState, number> = { closed: 0, half_open: 1, open: 2 };

const CHAIN_WRITES = new Set(
  Object.entries(methodTable).flatMap(([name, { permission }]) =>
    /^(write|erase)_chains$/.test(permission) ? [name] : [],
  ),
);

export interface GatewayMetrics {
  observe(record: RequestRecord): void;
  text(): Promise<string>;
}

/** The metrics that are read from the gateway's parts at each scrape. */
function observeParts(metrics: Metrics, { engine, teamStatus }: TelemetryPorts): void {
  const BREAKER_HELP = '0 closed, 1 half open, 2 open.';
  metrics.meter
    .createObservableCounter('hintgate_cache_lookups_total', {
      description: 'Cache lookups, by tier.',
    })
    .addCallback((lookups) => {
      for (const [tier, counts] of Object.entries(engine().cacheLookups))
        for (const [result, count] of Object.entries(counts))
          lookups.observe(count, { tier, result });
    });
  metrics.gauge('hintgate_source_breaker_state', BREAKER_HELP, (result) => {
    for (const { info, state } of engine().sources)
      result.observe(BREAKER_VALUES[state], { source: info.name });
  });

  const teamGauge = (
    name: string,
    help: string,
    read: (result: ObservableResult, team: TeamStatus) => void,
  ): void =>
    metrics.gauge(name, help, (result) => {
      const team = teamStatus();
      if (team) read(result, team);
    });
  teamGauge('hintgate_redis_breaker_state', BREAKER_HELP, (result, team) => {
    for (const use of ['queue', 'cache'] as const)
      result.observe(BREAKER_VALUES[team[use]], { use });
  });
  teamGauge('hintgate_workers', 'Live workers.', (result, { workers }) =>
    result.observe(workers.length),
  );
  teamGauge(
    'hintgate_source_workers',
    'Live workers that serve a source.',
    (result, { workers }) => {
      for (const { info } of engine().sources) {
        const serving = workers.filter(({ sources }) => sources.includes(info.name));
        result.observe(serving.length, { source: info.name });
      }
    },
  );
  teamGauge(
    'hintgate_queue_depth',
    'Jobs in the queues, from all gateways.',
    (result, { queues }) => {
      for (const state of ['waiting', 'active'] as const)
        result.observe(
          queues.reduce((sum, queue) => sum + queue[state], 0),
          { state },
        );
    },
  );
}

/** Milliseconds from a request's start until a hint's step ended, or until the request did. */
function timeUntilResolved(request: Span, hint: string): number {
  const step = request.children.find(({ name }) => name === hint);
  if (step?.duration === undefined) return request.duration ?? 0;
  return step.start + step.duration - request.start;
}

export function gatewayMetrics(ports: TelemetryPorts): GatewayMetrics {
  const metrics = new Metrics();
  observeParts(metrics, ports);
  const countRequests = metrics.counter('hintgate_requests_total', 'Requests, by how they ended.', [
    'method',
    'door',
    'status',
  ]);
  const requestTime = metrics.latency(
    'hintgate_request_duration_seconds',
    'Time to answer a request.',
    'method',
  );
  const countHints = metrics.counter('hintgate_hints_total', 'Hints in replies, by their status.', [
    'hint',
    'status',
  ]);
  const hintTime = metrics.latency(
    'hintgate_hint_duration_seconds',
    "Time from a request's start until a hint was resolved.",
    'hint',
  );
  const countCalls = metrics.counter(
    'hintgate_source_calls_total',
    'Calls to sources, by how they ended.',
    ['source', 'op', 'status'],
  );
  const callTime = metrics.latency(
    'hintgate_source_duration_seconds',
    'Time that a source took.',
    'source',
  );
  const queueWait = metrics.latency(
    'hintgate_queue_wait_seconds',
    'Time that a step spent reaching a worker.',
  );
  const countTokens = metrics.counter(
    'hintgate_tokens_returned_total',
    'Tokens of context and of chain windows.',
    ['method'],
  );
  const countTokensCut = metrics.counter(
    'hintgate_tokens_cut_total',
    'Estimated tokens that budgets cut.',
    ['method'],
  );
  const countChainWrites = metrics.counter(
    'hintgate_chain_writes_total',
    'Acknowledged changes to chains.',
    ['method'],
  );

  const countModelTokens = metrics.counter(
    'hintgate_model_tokens_total',
    'Tokens that providers counted. Input includes cache_read and cache_write.',
    ['provider', 'key', 'kind'],
  );

  function observeUsage({ caller, facts: { modelCall } }: RequestRecord): void {
    if (!caller || !modelCall?.usage) return;
    // Keys are few, but there is no end to the subjects of tokens.
    const key = caller.name.startsWith('jwt:') ? 'jwt' : caller.name;
    for (const [kind, count] of Object.entries(modelCall.usage))
      countModelTokens(count, modelCall.provider, key, kind);
  }

  function observeSteps({ children }: Span): void {
    for (const span of children) {
      const {
        name,
        duration,
        attributes: { source, op },
      } = span;
      if (name === 'source' && duration !== undefined) {
        countCalls(1, source, op, statusOf(span.error));
        callTime.record(duration / 1000, source);
      } else if (name === 'queue' && duration !== undefined) queueWait.record(duration / 1000);
      else observeSteps(span);
    }
  }

  return {
    observe(record) {
      const { method, door, span, facts, error } = record;
      countRequests(1, method, door, statusOf(error));
      requestTime.record((span.duration ?? 0) / 1000, method);
      if (facts.tokens) countTokens(facts.tokens, method);
      if (facts.tokens !== undefined) countTokensCut(facts.tokensCut ?? 0, method);
      if (!error && CHAIN_WRITES.has(method)) countChainWrites(1, method);
      for (const [hint, { status }] of Object.entries(hintReportsOf(record) ?? {})) {
        countHints(1, hint, status);
        hintTime.record(timeUntilResolved(span, hint) / 1000, hint);
      }
      observeUsage(record);
      for (const step of span.children) observeSteps(step);
    },
    text: () => metrics.text(),
  };
}
