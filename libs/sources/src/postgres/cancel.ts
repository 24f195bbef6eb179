import { CONNECT_TIMEOUT_MS } from '@hintgate/connect/address';
import pg from 'pg';

/** Parts of the driver that its type declarations leave out. */
interface Backend {
  processID: number;
  secretKey: number;
  sslNegotiation: 'postgres' | 'direct';
}

interface Wire extends pg.Connection {
  connect(portOrPath: number | string, host?: string): void;
  requestSsl(): void;
  cancel(processId: number, secretKey: number): void;
}

/** The protocol's own cancel, which needs no login and no free connection slot. It never fails. */
export function cancelRequest(client: pg.Client): Promise<void> {
  const { host, port, ssl, sslNegotiation, processID, secretKey } = client as pg.Client & Backend;
  const wire = new pg.Connection({ ssl, sslNegotiation } as pg.ConnectionConfig) as Wire;
  const send = (): void => wire.cancel(processID, secretKey);
  const giveUp = (): void => void wire.stream.destroy();
  const timer = setTimeout(giveUp, CONNECT_TIMEOUT_MS);
  if (sslNegotiation !== 'direct') wire.on('connect', ssl ? () => wire.requestSsl() : send);
  wire.on('sslconnect', send).on('error', giveUp);
  if (host.startsWith('/')) wire.connect(`${host}/.s.PGSQL.${port}`);
  else wire.connect(port, host);
  return new Promise((resolve) => {
    wire.once('end', () => {
      clearTimeout(timer);
      resolve();
    });
  });
}
