import { HintgateError, messageOf, WRITE_OUTCOMES, type WriteOutcome } from '@hintgate/protocol';

const FULL = /^(SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE)|ENOSPC|EDQUOT|EFBIG|53100)$/;
const UNREACHABLE =
  /^(SQLITE_(BUSY|IOERR|CANTOPEN|READONLY|CORRUPT|NOTADB).*|E[A-Z_]+|(08|28|53|57|3D)...|55P03|25P03)$/;
const LOST_CONNECTION = /connection|timeout|not queryable/i;

export const isDiskFull = (error: unknown): boolean =>
  FULL.test((error as { code?: string }).code ?? '');

/**
 * Turns a driver's error into one that says what happened to the store and, if it was a write that
 * failed, to that write. Other errors pass unchanged.
 */
export function storeFault(error: unknown, outcome?: WriteOutcome): never {
  if (error instanceof HintgateError) throw error;
  if (isDiskFull(error)) {
    throw new HintgateError(
      'unavailable',
      'store_full',
      "The store's disk is full or takes no writes, so nothing was written. Free some space and try again.",
      { outcome: 'not_written' },
    );
  }
  const { code } = error as { code?: string };
  if (code === undefined ? LOST_CONNECTION.test(messageOf(error)) : UNREACHABLE.test(code)) {
    const message = `The store cannot be used (${code ?? messageOf(error)}). Run "hintgate doctor" to learn why.`;
    throw new HintgateError(
      'unavailable',
      'store_unavailable',
      outcome ? `${message} ${WRITE_OUTCOMES[outcome]}` : message,
      outcome && { outcome },
    );
  }
  throw error;
}

/** For a failure after the first of a request's transactions, when "nothing was written" is untrue. */
export function partlyWritten(whatRemains: string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof HintgateError)) throw error;
    const message = `The store failed partway (${error.reason}). ${whatRemains}`;
    throw new HintgateError(error.kind, error.reason, message, { outcome: 'unknown' });
  };
}
