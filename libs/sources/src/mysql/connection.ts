import type { Socket } from 'node:net';
import { CONNECT_TIMEOUT_MS, isLocal, isSocket } from '@hintgate/connect/address';
import type { MysqlAddress } from '@hintgate/connect/mysql/address';
import type { NextTry, Route } from '@hintgate/connect/routes';
import { tlsOptions } from '@hintgate/connect/tls';
import mysql from 'mysql2';

const NEEDS_TLS =
  'Without TLS, its login would trust a key sent over the network. Set "tls", or on a network that you trust add ?allowPublicKeyRetrieval=true to the url.';

export function nextTry(error: Error): NextTry {
  const { code, sqlState = '08' } = error as mysql.QueryError;
  if (code === 'HANDSHAKE_NO_SSL_SUPPORT' || code === 'HANDSHAKE_SSL_ERROR')
    return 'other_encryption';
  return sqlState.startsWith('08') ? 'other_host' : 'nothing';
}

export function connectionOptions(
  { user, password, database, tls, allowsKeyRetrieval }: MysqlAddress,
  { host, port, encrypted }: Route,
  folder: string,
): mysql.ConnectionOptions {
  return {
    ...(isSocket(host) ? { socketPath: host } : { host, port }),
    ...(encrypted && {
      ssl: { ...tlsOptions(tls, folder), verifyIdentity: tls.verify === 'host' },
    }),
    user,
    password,
    database,
    allowPublicKeyRetrieval: allowsKeyRetrieval || isLocal(host),
    // By default the driver asks for IGNORE_SPACE, a mode that the server's other clients lack.
    flags: ['-LOCAL_FILES', '-IGNORE_SPACE'],
    connectTimeout: CONNECT_TIMEOUT_MS,
    connectAttributes: { program_name: 'hintgate' },
    keepAliveInitialDelay: 30_000,
    // Otherwise the driver compiles a parser for each new shape of reply, and takes a stack trace.
    disableEval: true,
    trace: false,
  };
}

export function socketOf(connection: mysql.Connection): Socket {
  return (connection as unknown as { stream: Socket }).stream;
}

export function openConnection(options: mysql.ConnectionOptions): Promise<mysql.Connection> {
  return new Promise((resolve, reject) => {
    const connection = mysql.createConnection(options);
    // The driver gives TLS no IP address, and Node would then check the certificate for localhost.
    Object.assign(socketOf(connection), { _host: options.host });
    connection.on('error', reject).connect((error) => {
      if (!error) return resolve(connection);
      connection.destroy();
      reject(/RSA public key/.test(error.message) ? new Error(NEEDS_TLS) : error);
    });
  });
}

/** It never fails: a server that cannot be told still has its own limit on the statement's time. */
export async function killQuery(options: mysql.ConnectionOptions, thread: number): Promise<void> {
  const connection = await openConnection(options).catch(() => undefined);
  if (!connection) return;
  await new Promise((resolve) => {
    connection.query({ sql: `KILL QUERY ${thread}`, timeout: CONNECT_TIMEOUT_MS }, resolve);
  });
  connection.end(() => connection.destroy());
}
