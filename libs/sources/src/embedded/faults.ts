import { HintgateError, invalidParams } from '@hintgate/protocol';

export const OVER_LIMIT = 'over_limit';

export function overLimit(): HintgateError {
  return new HintgateError('timeout', OVER_LIMIT, 'It ran for longer than its limit.');
}

export function sourceClosed(): HintgateError {
  return new HintgateError('unavailable', 'source_closed', 'The source is shutting down.');
}

export function outOfMemory(limitMb: number): HintgateError {
  return invalidParams(
    'memory_limit',
    `The statement needed more than ${limitMb} MB of memory, and was stopped. Build smaller values, or read fewer rows.`,
  );
}

export function readerLost(stderr: string): HintgateError {
  const cause = /^\w*Error.*|^spawn .*/m.exec(stderr)?.[0] ?? 'It was killed or crashed.';
  return new HintgateError(
    'failed',
    'reader_lost',
    `The process that reads the database ended. ${cause}`,
  );
}
