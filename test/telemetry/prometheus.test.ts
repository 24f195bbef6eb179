import { execFileSync, spawn } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'yaml';
import { startProduct, type Product } from '../support/product';
import { describeWith, findProgram } from '../support/programs';
import { eventually, freePort, onCleanUp, scratchFolder } from '../support/scratch';
import { REDIS_PROGRAMS } from '../support/servers';

const KEY = 'metrics-test-key-0123456789abcdef';
const OPERATOR = 'operator-test-key-0123456789abcdef';
const DASHBOARDS = 'deploy/grafana/dashboards';

describeWith(['prometheus', 'promtool', ...REDIS_PROGRAMS], 'metrics in a real Prometheus', () => {
  let product: Product;
  let prometheus: string;
  const promtool = (args: string[], input?: string) =>
    execFileSync(findProgram('promtool')!, args, { input, stdio: 'pipe' }).toString();
  const scrape = async (url: string) =>
    (await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${OPERATOR}` } })).text();

  async function work() {
    const scope = { scope_id: 'private-scope' };
    await product.call('mcp.context', {
      question: 'private question about orders',
      max_tokens: 150,
      ...scope,
    });
    await product.call('sql.query', { query: 'SELECT 1 FROM users', ...scope });
    await product.call('chain.append', {
      chain_id: 'private-chain',
      create: true,
      messages: [{ role: 'user', content: 'hi' }],
      ...scope,
    });
    await product.fail('private.method');
    await product.fail('mcp.context', { context_hint: 'private_hint' });
  }

  beforeAll(async () => {
    const config = {
      sources: { shop: { type: 'demo' } },
      keys: [
        { name: 'private-name', key: KEY, tenant: 'private-tenant' },
        { name: 'operator', key: OPERATOR },
      ],
    };
    const folder = scratchFolder();
    const env = { HINTGATE_METRICS_KEY_FILE: join(folder, 'key') };
    product = await startProduct({ mode: 'team', gateways: 1, workers: 1, key: KEY, config, env });
    const shipped = parse(readFileSync('deploy/prometheus/prometheus.yml', 'utf8'));
    const targets = [product.url, product.workers[0]!.url].map((url) => new URL(url).host);
    const settings = {
      global: { scrape_interval: '200ms' },
      rule_files: [resolve('deploy/prometheus/alerts.yml')],
      scrape_configs: shipped.scrape_configs.map(({ job_name }: any, at: number) => ({
        job_name,
        authorization: { credentials_file: env.HINTGATE_METRICS_KEY_FILE },
        static_configs: [{ targets: [targets[at]] }],
      })),
    };
    writeFileSync(join(folder, 'prometheus.yml'), JSON.stringify(settings));
    const address = `127.0.0.1:${await freePort()}`;
    const args = [
      '--config.file=prometheus.yml',
      '--storage.tsdb.path=data',
      `--web.listen-address=${address}`,
    ];
    const server = spawn(findProgram('prometheus')!, args, { cwd: folder, stdio: 'ignore' });
    onCleanUp(() => server.kill('SIGKILL'));
    prometheus = `http://${address}`;
    await work();
  });

  test('promtool passes the config, the rules and the metrics', async () => {
    // The key's file exists only inside Compose.
    const shipped = 'deploy/prometheus/prometheus.yml';
    expect(promtool(['check', 'config', '--syntax-only', shipped])).toContain('SUCCESS');
    expect(promtool(['check', 'rules', 'deploy/prometheus/alerts.yml'])).toMatch(
      /SUCCESS: \d+ rules found/,
    );
    for (const { url } of [product.first, ...product.workers])
      expect(promtool(['check', 'metrics'], await scrape(url))).toBe('');
  });

  test('labels hold nothing that a caller chose', async () => {
    const text = await scrape(product.url);
    expect(text).toContain(
      'hintgate_requests_total{method="unknown",door="jsonrpc",status="method"} 1',
    );
    expect(text).not.toContain('private');
  });

  test('alerts use only metrics that exist', async () => {
    const text = await scrape(product.url);
    const used = readFileSync('deploy/prometheus/alerts.yml', 'utf8').match(/hintgate_\w+/g)!;
    expect(used.filter((name) => !text.includes(`\n${name}`))).toEqual([]);
  });

  test('every query of every dashboard returns data', async () => {
    const queries: string[] = readdirSync(DASHBOARDS)
      .flatMap((file) => JSON.parse(readFileSync(join(DASHBOARDS, file), 'utf8')).panels)
      .flatMap(({ targets }) =>
        targets.map(({ expr }: any) => expr.replaceAll('$__rate_interval', '1m')),
      );
    expect(queries.length).toBeGreaterThan(15);
    await eventually(async () => {
      await work();
      for (const query of queries) {
        const { data } = await (
          await fetch(`${prometheus}/api/v1/query?${new URLSearchParams({ query })}`)
        ).json();
        const hasData = data.result.some(({ value }: any) => Number.isFinite(Number(value[1])));
        expect([query, hasData]).toEqual([query, true]);
      }
    });
  });
});
