import { HintgateError, messageOf } from '@hintgate/protocol';

const FULL = /^(SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE)|ENOSPC|EDQUOT|EFBIG|53100)$/;
const UNREACHABLE =
  /^(SQLITE_(BUSY|IOERR|CANTOPEN|READONLY|CORRUPT|NOTADB).*|E[A-Z_]+|(08|28|53|57|3D)...|55P03|25P03)$/;
const LOST_CONNECTION = /connection|timeout|not queryable/i;

/** Turns a driver's error into one that says what happened to the store. Others pass unchanged. */
export function storeFault(error: unknown): never {
  if (error instanceof HintgateError) throw error;
  const { code } = error as { code?: string };
  if (FULL.test(code ?? '')) {
    throw new HintgateError(
      'unavailable',
      'store_full',
      "The store's disk is full or takes no writes, so nothing was written. Free some space and try again.",
    );
  }
  if (code === undefined ? LOST_CONNECTION.test(messageOf(error)) : UNREACHABLE.test(code)) {
    throw new HintgateError(
      'unavailable',
      'store_unavailable',
      `The store cannot be used (${code ?? messageOf(error)}). Run "hintgate doctor" to learn why.`,
    );
  }
  throw error;
}
