import { messageOf } from '@hintgate/protocol';
import { connect, PREFIX, type RedisAddress } from './connection';

const WAIT_MS = 3000;

/**
 * Logs in afresh and waits on an empty queue, as only workers do. Returns what went wrong in the
 * words of the server or of the network, which never hold the password.
 */
export async function redisFault(address: RedisAddress): Promise<string | undefined> {
  const redis = connect(address, {
    enableOfflineQueue: true,
    retryStrategy: () => null,
    commandTimeout: WAIT_MS,
  });
  // A command is told only that the connection closed.
  let cause: unknown;
  redis.on('error', (error) => (cause ??= error));
  try {
    await redis.bzpopmin(`${PREFIX}:doctor`, 0.01);
    return undefined;
  } catch (error) {
    return messageOf(cause ?? error) || 'The connection was refused';
  } finally {
    redis.disconnect();
  }
}
