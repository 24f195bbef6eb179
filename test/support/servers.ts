import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findProgram } from './programs';
import { freePort, onCleanUp, scratchFolder } from './scratch';
import { fromTemplate } from './templates';

export const REDIS_PROGRAMS = ['redis-server'];
export const POSTGRES_PROGRAMS = ['initdb', 'postgres'];
export const MARIADB_PROGRAMS = ['mariadb-install-db', 'mariadbd'];

const run = promisify(execFile);

/** PostgreSQL and MariaDB refuse to run as root, so root runs them as `nobody`. */
export const account = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;

function program(name: string) {
  const path = findProgram(name);
  if (!path) throw new Error(`${name} is not installed.`);
  return path;
}

function serverFolder() {
  const folder = scratchFolder();
  if (account) chownSync(folder, account.uid, account.gid);
  return folder;
}

interface Launch {
  name: string;
  args: string[];
  folder: string;
  port: number;
  /** What the server prints once it accepts connections. */
  ready: RegExp;
  /** A clean shutdown that does not wait for clients. */
  stopSignal: NodeJS.Signals;
}

async function launch({ name, args, folder, port, ready, stopSignal }: Launch) {
  let child: ChildProcess;
  const running = () => child.exitCode === null && child.signalCode === null;
  const server = {
    port,
    folder,
    pid: 0,
    /** Starts it again, on the same port and data. */
    async start() {
      if (server.pid && running()) return;
      child = spawn(program(name), args, { ...account, cwd: folder });
      server.pid = child.pid!;
      await new Promise<void>((resolve, reject) => {
        let output = '';
        const read = (chunk: Buffer) => {
          output = output.slice(-4000) + chunk.toString();
          if (ready.test(output)) resolve();
        };
        child.stdout!.on('data', read);
        child.stderr!.on('data', read);
        child.once('error', reject);
        child.once('close', () => reject(new Error(`${name} did not start:\n${output}`)));
      });
    },
    async stop(signal = stopSignal) {
      if (!running()) return;
      const closed = once(child, 'close');
      child.kill(signal);
      // A test may have frozen it with SIGSTOP.
      child.kill('SIGCONT');
      await closed;
    },
  };
  onCleanUp(() => server.stop());
  await server.start();
  return server;
}

/** Keeps nothing across a restart, unless `extraArgs` has `--appendonly yes`. */
export async function startRedis(extraArgs: string[] = []) {
  const port = await freePort();
  const server = await launch({
    name: 'redis-server',
    args: ['--bind', '127.0.0.1', '--port', String(port), '--save', '', ...extraArgs],
    folder: serverFolder(),
    port,
    ready: /Ready to accept connections/,
    stopSignal: 'SIGTERM',
  });
  return Object.assign(server, { url: `redis://127.0.0.1:${port}` });
}

type Admin = (statements: string, database?: string) => Promise<any[]>;

function databasesOf(origin: string, first: string, sql: Admin) {
  let made = 0;
  return {
    /** Connects as the administrator, who has no password. */
    url: `${origin}/${first}`,
    /** Runs statements as the administrator, and returns the rows of the last one. */
    sql,
    async createDatabase(name = `test_${++made}`) {
      await sql(`CREATE DATABASE ${name}`);
      return { name, url: `${origin}/${name}`, sql: (statements: string) => sql(statements, name) };
    },
  };
}

/** Roles other than `postgres` need their password. `extraArgs` are such as `--ssl=on`. */
export async function startPostgres(extraArgs: string[] = []) {
  const folder = serverFolder();
  const data = join(folder, 'data');
  const setUp = ['-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'];
  await fromTemplate(data, { program: program('postgres'), settings: setUp }, () =>
    run(program('initdb'), ['-D', data, ...setUp], { ...account, cwd: folder }),
  );
  const rules = join(folder, 'hba.conf');
  writeFileSync(
    rules,
    'host all,replication postgres 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n',
  );
  const port = await freePort();
  const server = await launch({
    name: 'postgres',
    args: [
      `-D${data}`,
      `--port=${port}`,
      `--hba_file=${rules}`,
      '--listen_addresses=127.0.0.1',
      '--unix_socket_directories=',
      '--fsync=off',
      '--full_page_writes=off',
      '--shared_buffers=32MB',
      '--max_connections=200',
      ...extraArgs,
    ],
    folder,
    port,
    ready: /ready to accept connections/,
    stopSignal: 'SIGINT',
  });
  const sql: Admin = async (statements, database = 'postgres') => {
    const { default: pg } = await import('pg');
    const client = new pg.Client({ host: '127.0.0.1', port, user: 'postgres', database });
    await client.connect();
    try {
      return [await client.query(statements)].flat().at(-1)!.rows;
    } finally {
      await client.end();
    }
  };
  const origin = `postgres://postgres@127.0.0.1:${port}`;
  return Object.assign(server, databasesOf(origin, 'postgres', sql));
}

/** In transaction mode, with fewer connections to the server than it has clients. */
export async function startPgbouncer(
  serverPort: number,
  passwords: Record<string, string>,
  more = '',
) {
  const folder = serverFolder();
  const port = await freePort();
  const users = Object.entries(passwords).map(([user, password]) => `"${user}" "${password}"\n`);
  writeFileSync(join(folder, 'users.txt'), users.join(''));
  const settings = `[databases]
* = host=127.0.0.1 port=${serverPort}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users.txt
pool_mode = transaction
default_pool_size = 3
${more}
`;
  writeFileSync(join(folder, 'pgbouncer.ini'), settings);
  const args = ['pgbouncer.ini'];
  return launch({
    name: 'pgbouncer',
    args,
    folder,
    port,
    ready: /process up/,
    stopSignal: 'SIGKILL',
  });
}

export async function startMariadb(extraArgs: string[] = []) {
  const folder = serverFolder();
  const data = join(folder, 'data');
  const tuning = [
    '--skip-name-resolve',
    '--innodb-log-file-size=8M',
    '--innodb-buffer-pool-size=32M',
    '--innodb-flush-log-at-trx-commit=0',
    '--innodb-doublewrite=0',
    '--innodb-use-native-aio=0',
    '--debug-no-sync',
  ];
  const settings = ['--no-defaults', `--datadir=${data}`, `--tmpdir=${folder}`, ...tuning];
  const setUp = ['--auth-root-authentication-method=normal', '--skip-test-db'];
  await fromTemplate(data, { program: program('mariadbd'), settings: [...tuning, ...setUp] }, () =>
    run(program('mariadb-install-db'), [...settings, ...setUp], { ...account, cwd: folder }),
  );
  const port = await freePort();
  const server = await launch({
    name: 'mariadbd',
    args: [
      ...settings,
      `--port=${port}`,
      `--socket=${join(folder, 'socket')}`,
      '--bind-address=127.0.0.1',
      '--character-set-server=utf8mb4',
      ...extraArgs,
    ],
    folder,
    port,
    ready: /ready for connections/,
    stopSignal: 'SIGTERM',
  });
  const sql: Admin = async (statements, database) => {
    const address = { host: '127.0.0.1', port, user: 'root', ...(database && { database }) };
    const { default: mysql } = await import('mysql2/promise');
    const connection = await mysql.createConnection({ ...address, multipleStatements: true });
    try {
      // With a second statement, the driver always answers with a list of results.
      const [results] = await connection.query(`DO 0; ${statements}`);
      const last = (results as unknown[]).at(-1);
      return Array.isArray(last) ? last : [];
    } finally {
      await connection.end();
    }
  };
  return Object.assign(server, databasesOf(`mysql://root@127.0.0.1:${port}`, 'mysql', sql));
}

export type RedisServer = Awaited<ReturnType<typeof startRedis>>;
export type DatabaseServer = Awaited<ReturnType<typeof startPostgres>>;
