import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../../../test/support/scratch';
import { loadConfig } from './load';

const folder = scratchFolder();
const file = join(folder, 'hintgate.yaml');

function load(content: string | Buffer) {
  writeFileSync(file, content);
  return loadConfig({ config: file });
}

const CLEAN = 'sources:\n  商店:\n    type: sqlite\n    path: ./shop.db\n    timeout_ms: 500\n';

test.each([
  ['clean', CLEAN],
  ['with a byte order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['with CR alone', `# Ours\r${CLEAN.replaceAll('\n', '\r')}`],
  ['from a web page', CLEAN.replaceAll(' ', '\u00a0')],
  ['with the type as its makers spell it', CLEAN.replace('sqlite', 'SQLite')],
  ['as UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
  [
    'with a quoted number and empty keys',
    `${CLEAN.replace('500', '"500"')}skills:\nkeys:\nredis:\n`,
  ],
  ['with a default from the environment', CLEAN.replace('500', '${HINTGATE_TEST_UNSET:-500}')],
])('a file saved %s reads the same', async (_how, content) => {
  expect((await load(content)).sources).toMatchObject([
    { info: { name: '商店', timeoutMs: 500 }, settings: { path: join(folder, 'shop.db') } },
  ]);
});

test.each([
  ['source:\n  a: 1', /"source" is not known. Did you mean "sources"/],
  ['sources:\n  a: { type: sqlite, pth: x }', /"sources.a.pth" is not known. Did you mean "path"/],
  ['sources:\n  a: { type: sqlite }', /"sources.a.path" is missing/],
  ['sources:\n  a: { type: oracle }', /"sources.a.type": expected .sqlite.*postgres/],
  ['store: ${HINTGATE_TEST_UNSET}', /"store" needs the environment variable HINTGATE_TEST_UNSET/],
  ['sources:\n\ta: 1', /line 2, column 1.*Indent with spaces/],
  ['sources: {}\nsources: {}', /line 2.*unique/],
  ['', /expected settings/],
  ['sources:\n  a: { type: query, source: b, sql: SELECT 1 }', /sources.a: there is no source "b"/],
  ['sources:\n  a: { type: http, url: "https://{host}/x" }', /"sources.a.url".*not in the host/],
  ['sources:\n  schema: { type: http, url: "https://example.com" }', /built-in hint/],
  ['sources:\n  a: { type: module, path: none.js }', /sources.a: there is no file/],
])('%j names the file, the key and the remedy', async (content, message) => {
  const error = await load(content).catch((thrown) => thrown);
  expect(error.message.startsWith(`${file}: `)).toBe(true);
  expect(error.message).toMatch(message);
});

test('an error never quotes a value, which may be a password', async () => {
  for (const content of [
    'store: mysql://me:s3cret@db/x',
    'store: { a: "s3cret" ]',
    'redis: s3cret',
  ]) {
    expect((await load(content).catch((thrown) => thrown)).message).not.toContain('s3cret');
  }
});

test('a variable cannot change the structure, and never reaches a prompt', async () => {
  process.env.HINTGATE_TEST_VALUE = 'x.db }\nredis: redis://127.0.0.1';
  const config = await load(
    'sources:\n  a: { type: sqlite, path: "${HINTGATE_TEST_VALUE}" }\nskills:\n  s: { prompt: "${HINTGATE_TEST_VALUE}" }',
  );
  expect([config.redis, config.skills[0]?.prompt]).toEqual([undefined, '${HINTGATE_TEST_VALUE}']);
});

test('sources on the command line are named after their file, folder or database', async () => {
  mkdirSync(join(folder, 'docs'));
  const { sources } = await loadConfig({
    sources: [
      join(folder, 'a/app.db'),
      join(folder, 'b/app.db'),
      join(folder, 'docs'),
      'postgresql://me:p%2Fw@127.0.0.1/warehouse?sslmode=disable',
      'mysql://me@127.0.0.1:1/crm',
    ],
  });
  expect(sources.map(({ info }) => `${info.name} ${info.type}`)).toEqual([
    'app sqlite',
    'app_2 sqlite',
    'docs files',
    'warehouse postgres',
    'crm mysql',
  ]);
  expect(sources[0]?.info.identity).not.toBe(sources[1]?.info.identity);
});

test('a configured source is not served again, without its hide, from the command line', async () => {
  writeFileSync(file, 'sources: { main: { type: sqlite, path: shop.db, hide: [pin] } }');
  const { sources } = await loadConfig({ config: file, sources: [join(folder, 'shop.db')] });
  expect(sources).toMatchObject([{ info: { name: 'main', hide: ['pin'] } }]);
});

test('a file in Windows-1252 is refused, since its hide would name nothing', async () => {
  const text = 'sources:\n  hr: { type: sqlite, path: hr.db, hide: [staff.rémunération] }';
  await expect(load(Buffer.from(text, 'latin1'))).rejects.toThrow(/not valid UTF-8.*Windows-1252/);
  await expect(load(Buffer.from(`\uFEFF${text}\uD800x`, 'utf16le'))).rejects.toThrow(/UTF-16LE/);
});

test('a folder is no config file', async () => {
  await expect(loadConfig({ config: folder })).rejects.toThrow('this is a folder');
});
