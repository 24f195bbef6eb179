import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launch, runCommand } from '../support/process';
import { eventually } from '../support/scratch';
import { request, shop, textOf, toolCall, waitCall } from './kit';

const { folder, config, marked } = shop();
writeFileSync(join(folder, 'hintgate.yaml'), JSON.stringify(config));
const running = launch(['stdio'], { cwd: folder });

const replies = () =>
  running.stdout
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

function send(message: unknown) {
  running.child.stdin.write(
    `${typeof message === 'string' ? message : JSON.stringify(message)}\r\n`,
  );
}

const replyTo = (id: unknown) =>
  eventually(() => {
    const reply = replies().find((each) => each.id === id);
    expect(reply).toBeDefined();
    return reply;
  });

test("what a team's module prints goes to standard error", async () => {
  send(toolCall('get_context', { context_hint: 'tokens', theme: 'dark' }, 'prints'));
  expect(textOf((await replyTo('prints')).result)).toContain('#0af');
  await eventually(() => expect(running.stderr).toMatch(/loaded[^]*asked[^]*written/));
  expect(replies()).toHaveLength(1);
});

test('a bad line gets an error, and the next line is served', async () => {
  send('');
  send('{"jsonrpc":');
  send({ ...request('tools/list', {}, 'odd'), extra: 1 });
  send(request('sql.query', { query: 'SELECT 1 AS one' }, 'own'));
  expect((await replyTo(null)).error.data.reason).toBe('parse_error');
  expect((await replyTo('odd')).error.code).toBe(-32600);
  expect((await replyTo('own')).result.data).toEqual([{ one: 1 }]);
});

test('each request of an MCP batch is answered', async () => {
  send([request('ping', {}, 'first'), toolCall('sql_query', { query: 'SELECT 42' }, 'second')]);
  expect((await replyTo('first')).result).toEqual({});
  expect(textOf((await replyTo('second')).result)).toContain('42');
});

test('only a line feed ends a message, and one past the limit is refused', async () => {
  send('x'.repeat(17 * 2 ** 20));
  send(request('sql.query', { query: 'SELECT ? AS text', args: ['一\u2028二'] }, 'whole'));
  expect((await replyTo('whole')).result.data).toEqual([{ text: '一\u2028二' }]);
  expect(replies().at(-2).error.data.reason).toBe('body_too_large');
});

test('an integer beyond 2^53 keeps its digits', async () => {
  const call = toolCall(
    'sql_query',
    { query: 'SELECT name FROM users WHERE id = ?', args: [0] },
    'long',
  );
  send(JSON.stringify(call).replace('[0]', '[9007199254740993]'));
  expect(textOf((await replyTo('long')).result)).toContain('Odd');
});

test.each([
  ['direct', {}],
  ['sdk', { unknown: 1 }],
])('a notification cancels a call, which then gets no reply: %s', async (id, extra) => {
  const call = waitCall(id, id);
  send({ ...call, params: { ...(call.params as object), ...extra } });
  await marked(`${id}.started`);
  send({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id } });
  await marked(`${id}.cancelled`);
  send(request('ping', {}, `after ${id}`));
  await replyTo(`after ${id}`);
  expect(replies().map((reply) => reply.id)).not.toContain(id);
});

test("given a source, it loads nothing from the working folder's config", async () => {
  const input = JSON.stringify(request('context.hints'));
  const { stdout, stderr } = await runCommand(['stdio', 'shop.db'], { cwd: folder, input });
  expect(JSON.parse(stdout).result.sources).toMatchObject([{ name: 'shop' }]);
  expect(stderr).not.toContain('tokens loaded');
});

test('when the input ends, it answers what it can, cancels the rest and exits', async () => {
  send(waitCall('last', 'last'));
  await marked('last.started');
  running.child.stdin.end(JSON.stringify(request('tools/list', {}, 'piped')));
  expect(await running.closed).toBe(0);
  expect((await replyTo('piped')).result.tools).toHaveLength(7);
  expect(textOf((await replyTo('last')).result, true)).toContain('cancelled');
});
