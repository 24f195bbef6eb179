import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { eventually, freePort, onCleanUp, scratchFolder } from '../support/scratch';
import { MCP_HEADERS, rpcBody, toolBody } from './load';

const FOLDER = join(tmpdir(), 'hintgate-peers');
const PACKAGES = ['@bytebase/dbhub@2.1', '@toolbox-sdk/server@1.12'];

/** A SQLite file, or a postgres:// URL with a user and a password. */
export type PeerDatabase = { sqlite: string } | { postgres: string };

/** DBHub needs Node 22 or later. PEER_NODE names one, where this one is older. */
function peerNode() {
  if (process.env.PEER_NODE) return process.env.PEER_NODE;
  if (Number.parseInt(process.versions.node) >= 22) return process.execPath;
  throw new Error('DBHub needs Node 22 or later: set PEER_NODE to the path of such a node.');
}

function installed(path: string) {
  const file = join(FOLDER, 'node_modules', path);
  if (existsSync(file)) return file;
  mkdirSync(FOLDER, { recursive: true });
  const PATH = dirname(peerNode()) + delimiter + process.env.PATH;
  execFileSync('npm', ['install', '--prefix', FOLDER, ...PACKAGES], {
    env: { ...process.env, PATH },
    stdio: 'inherit',
  });
  return file;
}

/** Sends one MCP request with no handshake, and gives its result. */
export async function mcpResult(url: string, body: unknown, headers: Record<string, string> = {}) {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...MCP_HEADERS, ...headers },
    body: JSON.stringify(body),
  });
  const text = await response.text();
  const { result, error } = JSON.parse(/^data: (.*)$/m.exec(text)?.[1] ?? text);
  if (error || result.isError) throw new Error(`${url}: ${text}`);
  return result;
}

/** What a model is given for a tool call. */
export async function toolText(url: string, body: unknown): Promise<string> {
  const { content } = await mcpResult(url, body);
  return content.map((part: any) => part.text).join('\n');
}

async function start(program: string, args: string[], port: number, env: object) {
  const child = spawn(program, args, {
    cwd: scratchFolder(),
    env: { ...process.env, ...env },
    stdio: 'ignore',
  });
  const closed = once(child, 'close');
  const stop = () => (child.kill('SIGKILL'), closed);
  onCleanUp(stop);
  const url = `http://127.0.0.1:${port}/mcp`;
  await eventually(() => mcpResult(url, rpcBody('tools/list', {})));
  return { url, pid: child.pid!, stop, query: (sql: string) => toolBody('execute_sql', { sql }) };
}

const sample = (table: string) => `SELECT * FROM ${table} LIMIT 3`;
/** Hintgate samples no more tables than this for a question, so a peer need not either. */
const SAMPLED = 3;

export async function startToolbox(database: PeerDatabase) {
  const port = await freePort();
  const url = 'postgres' in database ? new URL(database.postgres) : undefined;
  const env = url
    ? {
        POSTGRES_HOST: url.hostname,
        POSTGRES_PORT: url.port,
        POSTGRES_DATABASE: url.pathname.slice(1),
        POSTGRES_USER: url.username,
        POSTGRES_PASSWORD: decodeURIComponent(url.password),
      }
    : { SQLITE_DATABASE: 'sqlite' in database && database.sqlite };
  const flags = `--prebuilt ${url ? 'postgres' : 'sqlite'} --address 127.0.0.1 --port ${port} --disable-version-check --log-level WARN`;
  const program = installed(`@toolbox-sdk/server-${process.platform}-${process.arch}/bin/toolbox`);
  const peer = await start(program, flags.split(' '), port, env);
  return {
    ...peer,
    /** The fewest calls that list the tables, describe these and sample them. */
    contextTask: (tables: string[]) => [
      toolBody('list_tables', { output_format: 'simple' }),
      toolBody('list_tables', { table_names: tables.join(','), output_format: 'detailed' }),
      ...tables.slice(0, SAMPLED).map((table) => peer.query(sample(table))),
    ],
  };
}

export async function startDbhub(database: PeerDatabase) {
  const port = await freePort();
  const config = join(scratchFolder(), 'dbhub.toml');
  const dsn =
    'sqlite' in database ? `sqlite://${database.sqlite}` : `${database.postgres}?sslmode=disable`;
  writeFileSync(
    config,
    `[[sources]]\nid = "db"\ndsn = ${JSON.stringify(dsn)}\n` +
      '[[tools]]\nname = "execute_sql"\nsource = "db"\nreadonly = true\nmax_rows = 1000\n' +
      '[[tools]]\nname = "search_objects"\nsource = "db"\n',
  );
  const flags = `--transport http --host 127.0.0.1 --port ${port} --config`.split(' ');
  const peer = await start(
    peerNode(),
    [installed('@bytebase/dbhub/dist/index.js'), ...flags, config],
    port,
    {},
  );
  return {
    ...peer,
    contextTask: (tables: string[]) => [
      toolBody('search_objects', { object_type: 'table', detail_level: 'names' }),
      ...tables.map((pattern) =>
        toolBody('search_objects', { object_type: 'table', pattern, detail_level: 'full' }),
      ),
      peer.query(tables.slice(0, SAMPLED).map(sample).join('; ')),
    ],
  };
}

export async function startEmptyRoute() {
  const port = await freePort();
  return start(process.execPath, [resolve('test/bench/empty-route.js'), String(port)], port, {});
}
