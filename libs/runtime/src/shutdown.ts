import { messageOf, type Logger } from '@hintgate/protocol';

/** Longer than a request's default deadline, and shorter than orchestrators usually wait. */
const SHUTDOWN_MS = 20_000;

/** On SIGINT or SIGTERM, runs `close` under a time limit and exits. A second signal exits at once. */
export function closeOnSignal(log: Logger, close: () => Promise<void>): void {
  let closing = false;
  const stop = (signal: string): void => {
    if (closing) process.exit(1);
    closing = true;
    log.info({ signal }, 'Shutting down');
    setTimeout(() => {
      log.error({}, 'Shutting down took too long');
      process.exit(1);
    }, SHUTDOWN_MS).unref();
    close().then(
      () => process.exit(0),
      (error: unknown) => {
        log.error({ error: messageOf(error) }, 'Shutting down failed');
        process.exit(1);
      },
    );
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
}
