import { HintgateError } from '@hintgate/protocol';

/** The result of reading a chain that was just listed, or nothing if it was deleted in between. */
export function unlessDeleted<T>(reading: Promise<T>): Promise<T | undefined> {
  return reading.catch((error: unknown) => {
    if (error instanceof HintgateError && error.reason === 'chain_not_found') return undefined;
    throw error;
  });
}
