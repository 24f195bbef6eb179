import { createRequire } from 'node:module';
import type { Logger } from '@hintgate/protocol';
import { pino } from 'pino';
import type pretty from 'pino-pretty';

/** Logs go to standard error, which leaves standard output to answers and to MCP. */
export function createLogger(level = 'info'): Logger {
  const stream = process.stderr.isTTY
    ? (createRequire(import.meta.url)('pino-pretty') as typeof pretty)({
        destination: 2,
        sync: true,
        singleLine: true,
        translateTime: 'SYS:HH:MM:ss',
      })
    : pino.destination(2);
  return pino(
    {
      level: process.env.HINTGATE_LOG_LEVEL || level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    stream,
  );
}
