import { LOCAL_CALLER, Span } from '@hintgate/protocol';
import { gatewayMetrics } from '@hintgate/telemetry/gateway-metrics';
import { startWorkerTelemetry } from '@hintgate/telemetry/worker-telemetry';
import { code, page, table } from '../markdown';

// A metric appears once it has a value, so each process is shown one request that touches them all.

const STEP = { source: 'shop', op: 'query' };

function gatewayText() {
  const metrics = gatewayMetrics({
    engine: () => ({
      cacheLookups: { memory: { hit: 1 } },
      sources: [{ info: { name: 'shop' }, state: 'closed' }],
    }),
    teamStatus: () => ({ queue: 'closed', cache: 'closed', workers: [], queues: [] }),
  } as never);
  const span = new Span('request');
  const step = span.child('schema');
  step.child('source', STEP).end();
  step.child('queue').end();
  span.end();
  metrics.observe({
    method: 'chain.append',
    door: 'jsonrpc',
    caller: LOCAL_CALLER,
    span,
    result: { hints: { schema: { status: 'ok' } } },
    facts: {
      hints: ['schema'],
      tokens: 1,
      tokensCut: 1,
      modelCall: { provider: 'gpt', usage: { input: 1 } },
    },
  } as never);
  return metrics.text();
}

async function workerText() {
  const telemetry = await startWorkerTelemetry(console);
  telemetry.observe(new Span('step', STEP));
  return telemetry.metrics().finally(telemetry.close);
}

function metricsTable(text: string) {
  const rows = [...text.matchAll(/^# HELP (\w+) (.*)\n# TYPE \w+ (\w+)\n(.*)/gm)].map(
    ([, name, help, type, sample]) => [
      code(name!),
      type!,
      (sample!.match(/\w+(?==")/g) ?? []).map(code).join(', '),
      help!,
    ],
  );
  return table(['name', 'type', 'labels', 'meaning'], rows);
}

export const metricsPage = async () =>
  page('Metrics', [
    'These are served at `GET /metrics`, each once it has a value. [Observability](../observability.md#metrics) says how to scrape them.',
    '## Gateways',
    metricsTable(await gatewayText()),
    '## Workers',
    metricsTable(await workerText()),
  ]);
