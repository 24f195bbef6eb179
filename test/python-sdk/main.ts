// Checks `mcp` sources against a server made with the official Python SDK.
// The argument is a Python that has the `mcp` package.
import { deepStrictEqual } from 'node:assert';
import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { startProduct } from '../support/product';
import { cleanUp, eventually, freePort, onCleanUp } from '../support/scratch';

const python = process.argv[2] ?? 'python3';
const script = resolve('test/python-sdk/server.py');

try {
  const port = await freePort();
  const upstream = spawn(python, [script, String(port)], { stdio: 'inherit' });
  onCleanUp(() => upstream.kill('SIGKILL'));
  const url = `http://127.0.0.1:${port}/mcp`;
  await eventually(() => fetch(new URL('/', url)));

  const common = { type: 'mcp', timeout_ms: 60_000, retries: 0 };
  const tickets = { ...common, tool: 'tickets', arguments: { count: '{count}' }, select: 'result' };
  const sources = {
    over_stdio: { ...tickets, command: python, args: [script] },
    over_http: { ...tickets, url },
    older: { ...tickets, url, protocol: 'legacy' },
    links: { ...common, url, tool: 'links' },
    slow: {
      ...common,
      url,
      tool: 'slow',
      arguments: { closings: '{closings}' },
      protocol: 'legacy',
    },
  };
  const product = await startProduct({ config: { sources } });
  const ask = async (hint: string, params = {}) =>
    (await product.call('mcp.context', { required: hint, timeout_ms: 60_000, ...params })).context[
      hint
    ];

  for (const hint of ['over_stdio', 'over_http', 'older']) {
    for (const count of [0, 1, 2]) {
      const items = Array.from({ length: count }, () => ({
        id: '9007199254740993',
        context_source: hint,
      }));
      deepStrictEqual(await ask(hint, { count }), items);
    }
  }
  deepStrictEqual(await ask('links'), [
    { uri: 'wiki://pages/refunds', name: 'Refunds', context_source: 'links' },
  ]);
  deepStrictEqual((await ask('slow', { closings: 1 })).calls, 1);
  deepStrictEqual((await ask('slow', { closings: 3 })).calls, 2);
  console.log('Lists keep their shape, links arrive, and closed streams are resumed.');
} finally {
  await cleanUp();
}
