// Starts an installed `hintgate` on its demo, and checks one request and the console.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

const gateway = spawn(process.argv[2], ['serve', '--port', '0', '--data-dir', 'data']);
const closed = once(gateway, 'close');
try {
  let url;
  for await (const line of createInterface(gateway.stderr)) {
    console.log(line);
    if (line.includes('"Ready')) ({ url } = JSON.parse(line));
    if (url) break;
  }
  assert.ok(url, 'The gateway did not start.');
  const params = {
    query: "SELECT name FROM users WHERE name MATCH '张三'",
    context_hint: 'schema+history+sample_data',
  };
  const body = JSON.stringify({ method: 'sql.query', params });
  const { result } = await (await fetch(`${url}/mcp`, { method: 'POST', body })).json();
  assert.deepEqual(result.data, [{ name: '张三' }]);
  assert.equal(result.context.schema[0].table, 'users');
  assert.ok(result.context.sample_data[0].rows.length > 0);
  assert.match(await (await fetch(url)).text(), /<title>Hintgate/);
  console.log(`The main job works on Node ${process.version}.`);
} finally {
  gateway.stderr.resume();
  gateway.kill();
}
assert.deepEqual(await closed, [0, null]);
