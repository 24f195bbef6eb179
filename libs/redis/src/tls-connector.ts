import { isIP } from 'node:net';
import { connect, type ConnectionOptions, type TLSSocket } from 'node:tls';
import { AbstractConnector, type RedisOptions } from 'ioredis';

/**
 * The client's own connector sends no host name, by which hosted servers route. It also hears only
 * a socket's first error, and a handshake that is cut short has a second, which would end the process.
 */
export class TlsConnector extends AbstractConnector {
  constructor(private readonly options: RedisOptions) {
    super(options.disconnectTimeout ?? 0);
  }

  async connect(): Promise<TLSSocket> {
    const { host = 'localhost', port, family, tls } = this.options;
    const address = { host, port, family, servername: isIP(host) === 0 ? host : undefined };
    const socket = connect({ ...address, ...(tls as ConnectionOptions) });
    this.stream = socket;
    return socket.on('error', (error: Error) => (this.firstError = error));
  }
}
