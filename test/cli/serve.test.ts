import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { libraryDatabase } from '../support/library';
import { mockHttp } from '../support/mock-http';
import { launch, runCommand } from '../support/process';
import { sqliteFile, startProduct } from '../support/product';
import { rpcClient } from '../support/rpc';
import { eventually, scratchFolder } from '../support/scratch';

async function serve(args: string[], options?: Parameters<typeof launch>[1]) {
  const running = launch(['serve', '--port', '0', ...args], options);
  const { url } = await running.logged(({ msg }) => msg.startsWith('Ready'));
  return Object.assign(
    running,
    { url },
    rpcClient(() => url),
  );
}

test('with no arguments it serves the demo on loopback, and writes nothing where it runs', async () => {
  const cwd = scratchFolder();
  const gateway = await serve([], { cwd, env: { HOME: scratchFolder() } });
  expect(gateway.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(
    (await gateway.call('sql.query', { query: "SELECT name FROM users WHERE name = '张三'" })).data,
  ).toHaveLength(1);
  expect(await (await fetch(`${gateway.url}/readyz`)).json()).toEqual({
    status: 'ok',
    problems: [],
  });
  const second = await runCommand(['serve', '--port', new URL(gateway.url).port]);
  expect(second).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('choose another with --port'),
  });
  expect(readdirSync(cwd)).toEqual([]);
});

test('a mistyped path is an error, and no file is made', async () => {
  const cwd = scratchFolder();
  const { code, stderr } = await runCommand(['serve', 'shpo.db'], { cwd });
  expect([code, existsSync(join(cwd, 'shpo.db'))]).toEqual([1, false]);
  expect(stderr).toContain(join(cwd, 'shpo.db'));
});

test('hints that depend on each other are refused at start-up', async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'a.mjs'), "export default { dependsOn: ['b'], resolve() {} }");
  writeFileSync(join(cwd, 'b.mjs'), "export default { dependsOn: ['a'], resolve() {} }");
  writeFileSync(
    join(cwd, 'hintgate.yaml'),
    'sources: { a: { type: module, path: a.mjs }, b: { type: module, path: b.mjs } }',
  );
  expect(await runCommand(['serve'], { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/hintgate\.yaml: .*a -> b -> a/),
  });
});

test('history outlives a restart, follows the file and not its name, and a newer store is refused', async () => {
  const dataDir = scratchFolder();
  const [mine, namesake] = [scratchFolder(), scratchFolder()].map((folder) =>
    libraryDatabase(folder, 'app.db'),
  );
  const historyAfter = async (path: string, query?: string) => {
    const gateway = await serve([path, '--data-dir', dataDir]);
    const { context } = await gateway.call(query ? 'sql.query' : 'mcp.context', {
      query,
      context_hint: 'history',
    });
    expect(await gateway.stop()).toBe(0);
    return context.history.map((past: any) => past.query);
  };
  await historyAfter(mine!, 'SELECT * FROM loans');
  expect(await historyAfter(mine!)).toEqual(['SELECT * FROM loans']);
  expect(await historyAfter(namesake!)).toEqual([]);

  sqliteFile(join(dataDir, 'store.db'), 'UPDATE hintgate_meta SET format = format + 1');
  expect(await runCommand(['serve', '--data-dir', dataDir])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Upgrade Hintgate'),
  });
});

test('SIGTERM lets a running request finish', async () => {
  let answer = () => {};
  const upstream = await mockHttp(
    (_request, response) => (answer = () => void response.end('{"late":true}')),
  );
  const { first } = await startProduct({
    config: { sources: { slow: { type: 'http', url: upstream.url } } },
  });
  const running = first.call('mcp.context', { context_hint: 'slow' });
  await eventually(() => expect(upstream.requests).toHaveLength(1));
  const stopped = first.stop();
  await first.logged(({ msg }) => msg === 'Shutting down');
  answer();
  expect((await running).context.slow.late).toBe(true);
  expect(await stopped).toBe(0);
});

test('more requests than one turn starts, on new connections, each get their own answer', async () => {
  const gateway = await serve([]);
  const numbers = Array.from({ length: 300 }, (_, at) => at);
  const ask = async (at: number) =>
    (await gateway.call('sql.query', { query: `SELECT ${at} AS n` })).data[0].n;
  expect(await Promise.all(numbers.map(ask))).toEqual(numbers);
});
