import { mockHttp } from '../support/mock-http';
import { startProduct } from '../support/product';
import { copyOfChinook, POINT_QUERIES, TASK } from './chinook';
import { figures, interleaved, rpcBody } from './load';
import { measureOverhead } from './overhead';

export default async function (dataFolder: string) {
  const collector = await mockHttp((request, response) =>
    request.resume().on('end', () => response.end()),
  );
  const config = { sources: { chinook: { type: 'sqlite', path: copyOfChinook(dataFolder) } } };
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    OTEL_TRACES_SAMPLER: 'parentbased_traceidratio',
    OTEL_TRACES_SAMPLER_ARG: '0.1',
  };
  const products = [await startProduct({ config }), await startProduct({ config, env })];
  const workloads = {
    'point queries': POINT_QUERIES.map((query) => rpcBody('sql.query', { query })),
    'a repeated question': [rpcBody('mcp.context', { question: TASK.question, format: 'text' })],
  };
  console.log('traces sampled at 10%, against no exporter');
  for (const [name, bodies] of Object.entries(workloads)) {
    const [off, on] = products.map(({ url }) => ({ url: `${url}/mcp`, bodies, seconds: 3 }));
    const measured = await interleaved({ off: off!, on: on! }, 5);
    const cost = 100 * (1 - measured.on.rate / measured.off.rate);
    console.log(`${name}: ${figures(measured.on)}; they cost ${cost.toFixed(1)}% of throughput`);
  }
  if (collector.requests.length === 0) throw new Error('No trace was exported.');
  await Promise.all(products.map((product) => product.stop()));

  console.log("metrics and the console's records, against none");
  await measureOverhead(dataFolder, 'telemetry', () => ({ startTrace() {}, observe() {} }));
}
