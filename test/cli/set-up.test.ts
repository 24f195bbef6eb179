import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { initConfig } from '@hintgate/cli/init/init';
import { Ajv } from 'ajv';
import { parse } from 'yaml';
import { request, shop } from '../mcp/kit';
import { runCommand } from '../support/process';
import { sqliteFile, startProduct } from '../support/product';
import { describeWith } from '../support/programs';
import { freePort, scratchFolder } from '../support/scratch';
import { POSTGRES_PROGRAMS, startPostgres } from '../support/servers';

const { folder, config } = shop();
writeFileSync(join(folder, 'hintgate.yaml'), JSON.stringify(config));
const inShop = (...args: string[]) => runCommand(args, { cwd: folder });

async function findingsFor(settings: object) {
  writeFileSync(join(folder, 'other.yaml'), JSON.stringify(settings));
  const { code, stdout } = await inShop('doctor', '-c', 'other.yaml');
  expect([code, stdout]).toEqual([1, expect.not.stringContaining('hunter2')]);
  return stdout.trimEnd().split(/\n(?=\S)/);
}

const schema = JSON.parse(readFileSync('dist/hintgate.schema.json', 'utf8'));
const isValid = new Ajv({ allowUnionTypes: true }).compile(schema);

describe('ask', () => {
  test('prints the answer alone, whatever a module prints or keeps open', async () => {
    const args = ['--hint', 'schema+tokens', '--param', 'theme=a=b', '--json'];
    const { code, stdout } = await inShop('ask', 'orders', ...args);
    expect(code).toBe(0);
    const { context } = JSON.parse(stdout);
    expect([context.schema[0].table, context.tokens.theme]).toEqual(['orders', 'a=b']);
  });

  test('takes a source with no config, and prints text', async () => {
    const { code, stdout, stderr } = await runCommand(['ask', '张三', join(folder, 'shop.db')]);
    expect([code, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(/^## schema \(shop\)[^]*users/);
  });

  test.each([[[]], [['--json']]])('fails if its only database is down %j', async (args) => {
    const url = `postgres://ann@127.0.0.1:${await freePort()}/shop`;
    const { code, stdout } = await runCommand(['ask', 'orders', url, ...args]);
    expect([code, stdout]).toEqual([1, expect.stringContaining('unavailable')]);
  });

  test.each([
    [['orders', '--hint', 'shema'], 'Did you mean "schema"'],
    [['shop.db'], 'question comes first'],
  ])('%j fails, and says why', async (args, message) => {
    const stderr = expect.stringContaining(message);
    expect(await inShop('ask', ...args)).toEqual({ code: 1, stdout: '', stderr });
  });
});

test.each([
  ['ask', 'orders'],
  ['chain', 'list'],
  ['knowledge', 'list'],
])("%s needs none of the providers' keys", async (command, argument) => {
  const providers = { gpt: { format: 'openai', url: 'http://127.0.0.1:1', key: '${UNSET_KEY}' } };
  const file = join(scratchFolder(), 'hintgate.yaml');
  writeFileSync(file, JSON.stringify({ providers, sources: { demo: { type: 'demo' } } }));
  expect(await runCommand([command, argument, '-c', file])).toMatchObject({ code: 0 });
});

test('an empty list of proposals says which database it is of', async () => {
  const { stdout } = await runCommand(['knowledge', 'list', '--proposed']);
  expect(stdout).toContain('no proposals for "demo"');
});

test('a key for a source that the config lacks comes with a warning', async () => {
  const args = ['--sources', 'shop,shopp,x*', '--data-dir', scratchFolder()];
  const { code, stderr } = await inShop('keys', 'create', 'ann', ...args);
  expect([code, stderr.match(/have no "\w+"/g)]).toEqual([0, ['have no "shopp"']]);
});

describe('init', () => {
  test("writes a valid config once, and each client's line starts it", async () => {
    const cwd = join(scratchFolder(), "Ann's project");
    mkdirSync(join(cwd, 'docs'), { recursive: true });
    sqliteFile(join(cwd, 'a #1 ${X}.db'), 'CREATE TABLE t (id)');
    const { code, stdout } = await runCommand(['init', 'a #1 ${X}.db', 'docs'], { cwd });
    expect(code).toBe(0);
    const text = readFileSync(join(cwd, 'hintgate.yaml'), 'utf8');
    expect(existsSync(new URL(/\$schema=(.*)/.exec(text)![1]!))).toBe(true);
    expect(parse(text).sources.docs).toEqual({ type: 'files', path: './docs' });
    const everyExample = text.replace(/^( *)# (?= *(?:[a-z_]+:|- ))(?!yaml)/gm, '$1');
    expect(Object.keys(parse(everyExample))).toHaveLength(7);
    expect([isValid(parse(everyExample)), isValid.errors]).toEqual([true, null]);

    const [cursor, vsCode] = stdout.match(/^ {2}\{.*/gm)!.map((line) => JSON.parse(line));
    const { command, args } = cursor.mcpServers.hintgate;
    expect(vsCode.servers.hintgate).toEqual({ type: 'stdio', command, args });
    const lines = stdout.match(/(?<=mcp add hintgate -- ).*/g)!;
    expect(lines).toEqual([lines[0], lines[0]]);
    const words = execFileSync('sh', ['-c', `printf '%s\\n' ${lines[0]}`], { encoding: 'utf8' });
    expect(words.trimEnd().split('\n')).toEqual([command, ...args]);
    for (const name of ['doctor', 'serve'])
      expect(stdout).toContain(`  ${lines[0]!.replace(' stdio ', ` ${name} `)}\n`);
    const input = JSON.stringify(request('context.hints'));
    const served = await runCommand(args.slice(1), { input });
    expect(JSON.parse(served.stdout).result.sources).toMatchObject([
      { name: 'a #1 ${X}' },
      { name: 'docs' },
    ]);

    const again = { config: join(cwd, 'hintgate.yaml') };
    await expect(initConfig(again)).rejects.toThrow('exists');
    expect(stdout).toContain(await initConfig({ ...again, snippets: true }));
    expect(readFileSync(join(cwd, 'hintgate.yaml'), 'utf8')).toBe(text);
  });

  test('keeps passwords out of the file and the snippets, unless asked', async () => {
    const cwd = scratchFolder();
    const port = await freePort();
    const closed = `127.0.0.1:${port}`;
    const urls = [
      `postgres://ann:hunter2@${closed}/shop`,
      `mysql://ann:hunter2%40@${closed}/shop`,
      `jdbc:postgresql://${closed}/sales?user=ann&password=hunter2`,
      `postgresql+psycopg2://ann@${closed}/open`,
      `password=hunter2 host=127.0.0.1 port=${port} dbname=crm`,
    ];
    const stdout = await initConfig({ config: join(cwd, 'hintgate.yaml'), sources: urls });
    const text = readFileSync(join(cwd, 'hintgate.yaml'), 'utf8');
    expect(stdout + text).not.toContain('hunter2');
    expect(Object.values<any>(parse(text).sources).map(({ url }) => url)).toEqual([
      '${SHOP_URL}',
      '${SHOP_2_URL}',
      '${SALES_URL}',
      urls[3],
      '${CRM_URL}',
    ]);
    expect(stdout).toContain('env_vars = ["SHOP_URL","SHOP_2_URL","SALES_URL","CRM_URL"]');

    const kept = { config: join(cwd, 'kept.yaml'), sources: urls, keepPassword: true };
    expect(await initConfig(kept)).not.toContain('hunter2');
    expect(readFileSync(join(cwd, 'kept.yaml'), 'utf8')).toContain('hunter2');
    expect(statSync(join(cwd, 'kept.yaml')).mode & 0o077).toBe(0);
  });

  test('writes nothing for a source that is not there', async () => {
    const file = join(folder, 'new.yaml');
    await expect(initConfig({ config: file, sources: ['none.db'] })).rejects.toThrow('none.db');
    expect(existsSync(file)).toBe(false);
  });

  test.each([
    'jdbc:sqlserver://127.0.0.1:1;password=hunter2',
    'jdbc:oracle:thin:ann/hunter2@127.0.0.1:1',
    'Host=127.0.0.1;Port=1;Password=hunter2',
    'ann:hunter2@tcp(127.0.0.1:1)/shop',
    'DATABASE_URL=postgres://ann:hunter2@127.0.0.1:1/shop',
    'postgres://ann@127.0.0.1:1/shop?password=a&hunter2',
  ])('refuses %s without showing its password', async (source) => {
    const writing = initConfig({ config: join(folder, 'new.yaml'), sources: [source] });
    await expect(writing).rejects.toThrow(/SOURCE|url/);
    await expect(writing).rejects.not.toThrow('hunter2');
  });

  test('a connection string out of place is not printed', async () => {
    const url = 'postgres://ann:hunter2@127.0.0.1:1/shop';
    for (const args of [
      [url],
      ['init', '-c', url],
      ['serve', `--url=${url}`],
      ['ask', 'Who?', '--source', url],
      ['keys', 'revoke', url, '--data-dir', scratchFolder()],
    ]) {
      const { stdout, stderr } = await inShop(...args);
      expect(stderr).toContain('<connection string>');
      expect(stdout + stderr).not.toContain('hunter2');
    }
  });

  test('finds ~ where no shell has expanded it', async () => {
    const home = scratchFolder();
    sqliteFile(join(home, 'mine.db'), 'CREATE TABLE a (b)');
    await runCommand(['init', '-c', '~/made.yaml', '~/mine.db'], {
      cwd: folder,
      env: { HOME: home },
    });
    expect(parse(readFileSync(join(home, 'made.yaml'), 'utf8')).sources.mine.path).toBe(
      './mine.db',
    );
  });

  test('the JSON Schema takes variables for numbers, and refuses a misspelt key', () => {
    const source = { type: 'sqlite', path: 'a.db' };
    expect(isValid({ sources: { a: { ...source, timeout_ms: '${MS}' } } })).toBe(true);
    expect(isValid({ sources: { a: { ...source, timeout_ms: 'soon' } } })).toBe(false);
    expect(isValid({ sources: { a: { ...source, hyde: [] } } })).toBe(false);
  });
});

describe('doctor', () => {
  const matching = (...patterns: RegExp[]) =>
    patterns.map((pattern) => expect.stringMatching(pattern));

  test('reports every source, whatever became of the others, and no password', async () => {
    const closed = `127.0.0.1:${await freePort()}`;
    const url = `postgres://ann:hunter2@${closed}/sales`;
    const broken = {
      gone: { type: 'sqlite', path: 'gone.db' },
      down: { type: 'postgres', url },
      web: { type: 'http', url: `http://${closed}/?q={question}&key=hunter2` },
    };
    const settings = { ...config, store: url, sources: { ...broken, ...config.sources } };
    expect(await findingsFor(settings)).toEqual(
      matching(
        /^ok +config: .*6 sources, 1 skill$/,
        /^FAIL +store: [^.]*\. Check that PostgreSQL runs/,
        /^FAIL +source gone: .*gone\.db/,
        /^FAIL +source down/,
        /^FAIL +source web: .*correct its url/,
        /^ok +source shop: 2 tables; callers' SQL is allowed/,
        /^WARN +source tokens: .*needs theme/,
        /^WARN +source waits/,
      ),
    );
  });

  test.each([
    [{ sorces: {} }, /^FAIL +config: .*Did you mean "sources"/],
    [{ skills: { a: { requires_context: ['shema'], prompt: '' } } }, /^FAIL +config: .*shema/],
  ])('reports the config %j', async (settings, line) => {
    expect((await findingsFor(settings))[0]).toMatch(line);
  });

  test('reports a Redis that is down, and still reads the sources', async () => {
    const redis = `redis://127.0.0.1:${await freePort()}`;
    expect(await findingsFor({ redis, sources: { shop: config.sources.shop } })).toEqual(
      matching(/^ok/, /^ok/, /^FAIL +redis: .*Start it/, /^ok +source shop, from here/),
    );
  });
});

describeWith(POSTGRES_PROGRAMS, 'doctor on a database server', () => {
  test("says that a superuser's source runs no SQL for callers, and how to mend that", async () => {
    const { url } = await startPostgres();
    const findings = await findingsFor({ sources: { sales: { type: 'postgres', url } } });
    expect(findings[2]).toMatch(/^FAIL +source sales: .*callers' SQL fails[^]*CREATE ROLE/);
    expect(findings[2]).toContain('The link is not encrypted');
    const config = join(scratchFolder(), 'hintgate.yaml');
    expect(await initConfig({ config, sources: [url] })).toMatch(/superuser[^]*CREATE ROLE/);
    const { first } = await startProduct({
      config: { sources: { sales: { type: 'postgres', url } } },
    });
    const { msg } = await first.logged((log) => log.reason === 'unsafe_role');
    expect(msg).toMatch(/superuser[^]*CREATE ROLE/);
  });
});
