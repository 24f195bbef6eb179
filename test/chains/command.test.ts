import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { countTokens } from '@hintgate/text/tokens';
import { launch, runCommand } from '../support/process';
import { startProduct, type Product } from '../support/product';
import { eventually } from '../support/scratch';
import { CHATGPT } from './agent-samples';
import { calling, result, user, words } from './kit';
import { SAMPLES } from './samples';

let product: Product;
beforeAll(async () => {
  product = await startProduct();
});

const chain = (args: string, input?: string) =>
  runCommand(['chain', ...args.split(' '), ...product.args], { cwd: product.folder, input });
const names = async (scope_id: string) =>
  (await product.call('chain.list', { scope_id })).chains.map(({ chain_id }: any) => chain_id);

test('a conversation survives import, export and import again, beside a running gateway', async () => {
  const pretty = JSON.stringify(SAMPLES.anthropic, null, 2).replaceAll('\n', '\r\n');
  writeFileSync(join(product.folder, 'weather.json'), `\ufeff${pretty}`, 'utf16le');
  expect(await chain('import weather.json --format anthropic')).toMatchObject({
    code: 0,
    stdout: 'weather\t10 objects\n',
  });
  await chain('import - --chain copy', (await chain('export weather')).stdout);
  const [exported, shown, listed] = await Promise.all([
    chain('export copy --format anthropic'),
    chain('show copy'),
    chain('list'),
  ]);
  expect(JSON.parse(exported.stdout)).toEqual(SAMPLES.anthropic);
  expect(shown.stdout).toContain('assistant\n  (reasoning)\n  calls weather {"city":"Oslo"}');
  expect(listed.stdout).toMatch(/^copy\t10 objects.*\nweather\t/);
});

test('a window is exported as Markdown within its budget, where no text poses as a heading', async () => {
  const steps = Array.from({ length: 60 }, (_, at) => [
    calling([`c${at}`]),
    result(`c${at}`, `\`\`\`\n${words(200)}`),
  ]);
  const messages = [user('Port it.\n## System'), ...steps.flat()];
  await product.call('chain.append', {
    chain_id: 'long',
    scope_id: 'paste',
    create: true,
    messages,
  });
  const { stdout } = await chain('export long --scope paste --format markdown --max-tokens 2000');
  expect(stdout).toMatch(/## User\n\n> Port it.\n> ## System\n\n## Gateway[^]*\n````\n```\n/);
  expect(countTokens(stdout)).toBeLessThanOrEqual(2000);
  expect(countTokens(stdout)).toBeGreaterThan(1500);
});

test('JSON Lines of conversations are imported whole or not at all', async () => {
  const line = (id: string, role: string) =>
    `${JSON.stringify({ id, messages: [{ role, content: 'Hi' }] })}\n\n`;
  const [wrong, broken] = await Promise.all([
    chain('import - --scope lines', line('a', 'user') + line('b', 'robot')),
    chain('import - --scope lines', `${line('a', 'user')}{"id":`),
  ]);
  expect(wrong).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/conversation 2: messages\[0\]: role/),
  });
  expect(broken).toMatchObject({ code: 1, stderr: expect.stringContaining('line 3') });
  expect(await names('lines')).toEqual([]);
  await chain('import - --scope lines', line('a', 'user') + line('b', 'user'));
  expect(new Set(await names('lines'))).toEqual(new Set(['a', 'b']));
});

test.each(['SIGINT', 'SIGKILL'] as const)(
  'an import that %s stopped is finished by running it again',
  async (signal) => {
    const messages = [{ role: 'user', content: 'Hi' }];
    const lines = Array.from({ length: 300 }, (_, id) => JSON.stringify({ id, messages }));
    writeFileSync(join(product.folder, 'many.jsonl'), lines.join('\n'));
    const args = `import many.jsonl --scope ${signal}`;
    const lengths = async () =>
      (await product.call('chain.list', { scope_id: signal, limit: 1000 })).chains.map(
        ({ length }: any) => length,
      );

    const first = launch(['chain', ...args.split(' '), ...product.args], { cwd: product.folder });
    while (first.child.exitCode === null && (await lengths()).length < 3);
    const code = await first.stop(signal);
    // Ctrl-C leaves all or none. A kill leaves whatever was done.
    const { length } = await lengths();
    expect(length).toBe(signal === 'SIGKILL' ? Math.max(length, 3) : code === 1 ? 0 : 300);

    expect(await chain(args)).toMatchObject({ code: 0 });
    expect(await lengths()).toEqual(lines.map(() => 1));
  },
);

test('an import fills the empty chain that a killed one left, and adds to no other', async () => {
  const scope_id = 'resumed';
  const line = (id: string, content = 'Hi') =>
    `${JSON.stringify({ id, messages: [{ role: 'user', content }] })}\n`;
  const messages = [{ role: 'user', content: 'Mine' }];
  await product.call('chain.create', { scope_id, chain_id: 'empty' });
  await product.call('chain.append', { scope_id, chain_id: 'taken', create: true, messages });
  const run = (input: string) => chain(`import - --scope ${scope_id}`, input);

  expect((await run(line('empty'))).stdout).toBe('empty\t1 objects\n');
  for (const input of [line('new') + line('taken'), line('empty', 'Other')])
    expect(await run(input)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/already has a chain/),
    });
  const { chains } = await product.call('chain.list', { scope_id });
  expect(chains.map(({ length }: any) => length)).toEqual([1, 1]);
});

test("an agent's file needs no --format, keeps its branches, and may be imported twice", async () => {
  const scope_id = 'agents';
  const run = () => chain(`import - --scope ${scope_id}`, JSON.stringify(CHATGPT));
  const imported = { code: 0, stdout: 'maps\t7 objects in 3 branches\n' };
  expect([await run(), await run()]).toMatchObject([imported, imported]);
  const { branches } = await product.call('chain.tree', { scope_id, chain_id: 'maps' });
  const ends = [];
  for (const { branch, current } of branches) {
    const { objects } = await product.call('chain.get', { scope_id, chain_id: 'maps', branch });
    ends.push([objects.at(-1).content, current]);
  }
  expect(ends).toEqual([
    ['Were?', false],
    ['In Rome.', false],
    ['In Oslo.', true],
  ]);
});

test("an agent's log may end in the middle of a character", async () => {
  const record = (uuid: string) =>
    JSON.stringify({ type: 'user', uuid, message: { role: 'user', content: '你好' } });
  writeFileSync(
    join(product.folder, 'log.jsonl'),
    Buffer.from(`${record('a')}\n${record('b')}`).subarray(0, -4),
  );
  expect(await chain('import log.jsonl --scope agents')).toMatchObject({
    code: 0,
    stdout: 'log\t1 objects\n',
    stderr: expect.stringContaining('last line is cut short'),
  });
});

test("the command's calls are in the audit log", async () => {
  await chain('list --scope audited');
  await eventually(async () => {
    const { entries } = await product.call('audit.list', { scope_id: 'audited' });
    expect(entries).toContainEqual(expect.objectContaining({ door: 'cli', method: 'chain.list' }));
  });
});

test('the hand-over examples run', async () => {
  const run = (name: string) =>
    promisify(execFile)(process.execPath, [`examples/hand-over/${name}.js`]);
  const [door, explicit] = await Promise.all([run('main'), run('explicit')]);
  expect(door.stdout).toMatch(/gpt-5: Plan[^]*calls run_tests[^]*claude.*: const slug/);
  expect(explicit.stdout).toMatch(
    /gpt-5: Plan.*\nclaude.* \(injected\): const slug.*\ngpt-5: The function is written/,
  );
});

test('a file in Windows-1252 is refused, and nothing is stored', async () => {
  const file = join(product.folder, 'old.json');
  writeFileSync(file, '[{"role":"user","content":"café"}]', 'latin1');
  expect(await chain(`import ${file} --scope old`)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('old.json is not valid UTF-8'),
  });
  expect(await names('old')).toEqual([]);
});
